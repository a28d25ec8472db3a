#include "files/drafts.hpp"

#include <fmt/format.h>

#include <utility>

#include "files/page_text.hpp"
#include "veld/tools/files.hpp"
#include "veld/tools/map_text.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {

namespace fs = std::filesystem;

Drafts::Drafts(Folder folder, const fs::path& file, std::vector<CustomBehaviour> customs)
    : folder_(std::move(folder)), name_(folder_.name_of(file)), customs_(std::move(customs)) {}

std::vector<std::string> Drafts::names() const {
  std::vector<std::string> all = {name_};
  for (const auto& [name, draft] : drafts_) {
    if (name != name_ && used_.contains(name)) all.push_back(name);
  }
  return all;
}

/// Those, and any with edits that the scene no longer includes.
std::vector<std::string> Drafts::shown() const {
  std::vector<std::string> all = names();
  for (const auto& [name, draft] : drafts_) {
    if (draft.edited() && !used_.contains(name)) all.push_back(name);
  }
  return all;
}

const Draft& Drafts::at(const std::string& name) const {
  const auto found = drafts_.find(name);
  if (found == drafts_.end()) {
    throw Error(
        fmt::format("{} is not the scene's file, nor one that it includes", in_quotes(name)));
  }
  return found->second;
}

Draft& Drafts::at(const std::string& name) {
  static_cast<void>(std::as_const(*this).at(name));
  return drafts_.at(name);
}

Draft& Drafts::open(const std::string& name) {
  if (const auto found = drafts_.find(name); found != drafts_.end()) return found->second;
  const fs::path file = folder_.find(path_from(name));
  stamps_[name] = stamp_of(name);
  const std::optional<std::string> kept = Recovery::bytes_of_deleted(file);
  Draft draft(FileText::from_bytes(kept ? *kept : read_file(file), path_text(file)));
  if (kept && !kept->empty()) draft.see_deleted();
  return drafts_.emplace(name, std::move(draft)).first->second;
}

/// Neither the disk nor the studio has any text of it.
bool Drafts::is_absent(const std::string& name) const {
  const fs::path file = folder_.find(path_from(name));
  std::error_code ignored;
  if (fs::status(file, ignored).type() != fs::file_type::not_found) return false;
  return drafts_.contains(name) ? text(name).empty() : !Recovery::bytes_of_deleted(file);
}

/// A map in plain text is edited as the scene is, unless it is too large for that.
bool Drafts::is_paintable(const std::string& name) const try {
  constexpr std::size_t most_bytes = std::size_t{1} << 20U;
  if (drafts_.contains(name)) return true;
  const std::string bytes = read_file(folder_.find(path_from(name)), {}, {most_bytes, "a map"});
  return map_format(FileText::from_bytes(bytes, name).text) == MapFormat::ascii;
} catch (const Error&) {
  return false;  // the map's reader tells what is wrong, if anything is
}

Draft& Drafts::open_or_create(const std::string& name) {
  if (!is_absent(name)) return open(name);
  stamps_[name] = stamp_of(name);
  return drafts_.try_emplace(name, FileText{}).first->second;
}

void Drafts::set_texts(const Texts& texts) {
  for (const auto& [name, text] : texts) {
    at(name).set_text(text);
    if (at(name).conflict()) stamps_[name].reset();  // the new text may merge
  }
}

UnsavedEdits Drafts::unsaved() const {
  UnsavedEdits all;
  for (const std::string& name : shown()) {
    const Draft& draft = at(name);
    if (draft.unsaved())
      all[folder_.path() / path_from(name)] = {draft.saved().bytes, draft.text()};
  }
  return all;
}

Drafts::FileStamp Drafts::stamp_of(const std::string& name) const {
  const fs::path file = folder_.path() / path_from(name);
  std::error_code ignored;
  return {fs::last_write_time(file, ignored), fs::file_size(file, ignored)};
}

Scene Drafts::load(std::vector<Diagnostic>* warnings) {
  std::set<std::string> read;
  missing_.clear();
  Scene scene = [&] {
    const ReadGuard guard([&](const fs::path& file, SizeLimit limit) -> std::optional<std::string> {
      // Tiled's project is most often above the scene. It is read, and never shown or written.
      if (file.extension() == ".tiled-project" &&
          !real_path_within(folder_.path(), fs::absolute(file))) {
        return std::nullopt;
      }
      const std::string name = folder_.name_of(fs::absolute(file));
      read.insert(name);
      used_.insert(name);  // so that a file that stops this load is shown, to be mended
      stamps_.try_emplace(name, stamp_of(name));
      if (limit.subject == "a map" && is_paintable(name)) return open(name).bytes();
      if (limit.subject != SizeLimit{}.subject) return std::nullopt;
      if (name == name_ || !is_absent(name)) return open(name).bytes();
      missing_.insert(name);
      return std::nullopt;  // so that the error is placed at the include
    });
    return load_scene(folder_.path() / path_from(name_), customs_, warnings);
  }();
  used_ = std::move(read);
  std::erase_if(stamps_, [&](const auto& named) {
    return !used_.contains(named.first) && !drafts_.contains(named.first);
  });
  return scene;
}

std::optional<DiskChanges> Drafts::look_at_disk() {
  DiskChanges changes;
  bool changed = false;
  for (auto& [name, stamp] : stamps_) {
    if (const FileStamp now = stamp_of(name); std::exchange(stamp, now) == now) continue;
    if (!drafts_.contains(name)) {
      changed = true;
      continue;
    }
    const auto state = [&draft = at(name)] { return std::pair(draft.conflict(), draft.deleted()); };
    const auto before = state();
    if (std::optional<DiskChange> change = read_again(name)) changes[name] = std::move(*change);
    changed = changed || state() != before;
  }
  if (!changed && changes.empty()) return std::nullopt;
  return changes;
}

std::optional<DiskChange> Drafts::read_again(const std::string& name) {
  Draft& draft = at(name);
  try {
    const fs::path file = folder_.find(path_from(name));
    // An editor empties a file before it writes it, which is no change to merge.
    std::string bytes = is_missing(file, {}, {}) ? "" : read_file(file);
    if (!bytes.empty() || draft.saved().bytes.empty()) {
      return draft.see(FileText::from_bytes(std::move(bytes), name));
    }
    draft.see_deleted();
  } catch (const Error& error) {
    draft.see_unreadable(error.diagnostics().front().message);
  }
  return std::nullopt;
}

void Drafts::forget_stamps() {
  for (const auto& [name, draft] : drafts_) stamps_[name].reset();
}

void Drafts::save() {
  const std::vector<std::string> all = shown();
  for (const std::string& name : all) {
    if (!at(name).conflict()) continue;
    throw Error(
        fmt::format("{} has changed on disk; take that text, or overwrite it", in_quotes(name)));
  }
  for (const std::string& name : all) {
    if (at(name).unsaved()) write(name);
  }
}

void Drafts::write(const std::string& name) {
  const fs::path file = folder_.find(path_from(name));
  std::error_code told_by_the_write;
  fs::create_directories(file.parent_path(), told_by_the_write);
  write_file(file, at(name).bytes());
  at(name).mark_saved();
}

Json Drafts::json() const {
  Json all = Json::array();
  for (const std::string& name : shown()) {
    const Draft& draft = at(name);
    all.push_back({{"file", name},
                   {"text", for_page(draft.text())},
                   {"unsaved", draft.unsaved()},
                   {"conflict", draft.conflict()},
                   {"disk_lines", draft.their_lines()},
                   {"deleted", draft.deleted()},
                   {"unreadable", draft.read_error() ? Json(*draft.read_error()) : Json()}});
  }
  return all;
}

}  // namespace veld::studio
