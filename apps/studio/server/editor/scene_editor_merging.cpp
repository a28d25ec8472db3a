// How a editor takes in the work of others: another program, another tab, and a studio that has
// ended.
#include <fmt/format.h>

#include <utility>

#include "editor/scene_editor.hpp"

namespace veld::studio {

void SceneEditor::look_at_disk() {
  if (!drafts_) return;
  merge_disk();
  restore_unsaved();
  reload_if_pending();
}

void SceneEditor::merge_disk() {
  const std::optional<DiskChanges> changes = drafts().look_at_disk();
  if (!changes) return;
  for (const auto& [file, change] : *changes) history_.rebase(file, change);
  reload_pending_ = true;  // for a map, a mesh or a network too
  ++version_;
}

void SceneEditor::reload_if_pending() {
  if (!reload_pending_) return;
  reload_or_show_why_not();
  ++version_;
}

void SceneEditor::type(const std::string& file, const std::string& text,
                       const std::optional<std::string>& base, const std::string& gesture,
                       bool unfinished) {
  if (opened_.contains(file)) drafts().open(file);  // another tab may have opened another scene
  unfinished_ = unfinished;
  try {
    merge_edit({.label = "typing", .gesture = gesture}, file, base.value_or(drafts().text(file)),
               text);
  } catch (...) {
    unfinished_ = false;
    throw;
  }
  unfinished_ = false;
  if (unfinished || !held_back_) return;
  reload_or_show_why_not();
  ++version_;
}

/// Makes a change of `text`, which was made from `base`. Returns whether the file lacked any of it.
bool SceneEditor::merge_edit(Change change, const std::string& file, const std::string& base,
                             const std::string& text) {
  Draft& draft = drafts().at(file);
  Merged merged = merge(base, text, draft.text(), Winner::ours);
  if (merged.text == draft.text()) return false;
  if (merged.conflict && draft.unsaved()) {
    keep_copy(file, draft.bytes(),
              "Two edits changed the same lines, and the later one stands. The earlier");
  } else if (merged.conflict) {
    draft.rewind_to(base);
  }
  change.after.texts[file] = std::move(merged.text);
  make(std::move(change), OnError::shown);
  return true;
}

void SceneEditor::save(const std::string& overwrite) {
  ++version_;
  drafts().forget_stamps();
  merge_disk();
  if (!overwrite.empty() && drafts().at(overwrite).conflict()) settle(overwrite, Winner::ours);
  drafts().save();
  reload_if_pending();  // only now, so that the files have no time to change between the look and
                        // the write
}

void SceneEditor::revert(const std::string& file) {
  drafts().forget_stamps();
  merge_disk();
  const Draft& draft = drafts().at(file);
  if (draft.read_error() != nullptr) throw Error(*draft.read_error());
  if (draft.conflict()) {
    settle(file, Winner::theirs);
  } else if (draft.edited()) {
    make({.label = "taking the text on disk", .after = {{{file, draft.saved().text}}}},
         OnError::shown);
  }
  reload_if_pending();
}

/// Ends a conflict, once the loser has its copy. The changes that do not conflict all stay.
void SceneEditor::settle(const std::string& file, Winner winner) {
  Draft& draft = drafts().at(file);
  if (winner == Winner::ours) {
    const std::string bytes = draft.theirs() != nullptr
                                  ? draft.theirs()->bytes
                                  : read_file(drafts().folder().find(path_from(file)));
    keep_copy(file, bytes, "The disk's");
  } else {
    keep_copy(file, draft.bytes(), "Your");
  }
  if (draft.theirs() == nullptr) return drafts().write(file);  // there is no text to merge

  const std::string text =
      merge(draft.saved().text, draft.text(), draft.theirs()->text, winner).text;
  history_.rebase(file, draft.take(*draft.theirs()));
  if (text != draft.text()) {
    history_.add({"keeping your lines", "", {{{file, draft.text()}}}, {{{file, text}}}});
    draft.set_text(text);
  }
  reload_pending_ = true;
  ++version_;
}

/// An undo that ends a conflict lets the disk win, and no redo can bring the loser back.
void SceneEditor::keep_overwritten(const Texts& next) {
  for (const auto& [file, text] : next) {
    const Draft& draft = drafts().at(file);
    if (draft.theirs() == nullptr) continue;
    if (merge(draft.saved().text, text, draft.theirs()->text, Winner::theirs).conflict) continue;
    keep_copy(file, draft.bytes(), "Your");
  }
}

void SceneEditor::keep_copy(const std::string& file, const std::string& bytes,
                            std::string_view whose) {
  const std::filesystem::path copy = drafts().folder().write_copy(path_from(file), bytes);
  tell(fmt::format("{} version of {} is kept as {}", whose, file, path_text(copy)));
}

void SceneEditor::restore_unsaved() {
  // An edit that is restored may include another file that has one.
  for (bool found = true; found;) {
    found = false;
    for (const std::string& file : drafts().names()) {
      if (!restored_.insert(file).second) continue;
      found = true;
      opened_.insert(file);
      restore_unsaved(file);
    }
  }
}

void SceneEditor::restore_unsaved(const std::string& file) try {
  for (Recovery::Record& record : Recovery::abandoned(drafts().folder().path() / path_from(file))) {
    const std::string base = FileText::from_bytes(record.edit.saved_bytes, file).text;
    if (merge_edit({.label = "restoring the unsaved edits"}, file, base, record.edit.text)) {
      tell(fmt::format("Your unsaved edits to {} are back from last time.", file));
    }
    recovery_.adopt(std::move(record));
    ++version_;
  }
} catch (const Error& error) {
  tell(fmt::format("The unsaved edits to {} from last time cannot be restored now: {}", file,
                   error.diagnostics().front().message));
}

void SceneEditor::keep_unsaved() {
  if (!drafts_ || kept_version_ == version_) return;
  try {
    recovery_.keep(drafts_->unsaved());
    keeping_fails_ = false;
  } catch (const Error& error) {
    if (!std::exchange(keeping_fails_, true)) {
      tell("Save before you end the studio, as it cannot keep unsaved edits for its next start: " +
           error.diagnostics().front().message);
    }
  }
  kept_version_ = version_;
}

void SceneEditor::tell(std::string text) { notices_[++version_] = std::move(text); }

void SceneEditor::dismiss(std::uint64_t notice) {
  notices_.erase(notice);
  ++version_;
}

}  // namespace veld::studio
