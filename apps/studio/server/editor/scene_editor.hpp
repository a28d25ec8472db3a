#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editor/history.hpp"
#include "editor/rewrite.hpp"
#include "world/call_queue.hpp"

namespace veld::studio {

/// Keeps a scene's text and its world in step, whichever the designer changes. It reads and writes
/// on its caller's thread, one at a time, so the world's gets only what is ready.
/// A call that throws has lost nothing, and has made no edit.
class SceneEditor {
 public:
  /// A game may have given no drafts. `rules` are what they make, with these warnings.
  SceneEditor(CallQueue& calls, std::optional<Drafts> drafts, Scene rules,
              std::vector<Diagnostic> warnings);

  /// It grows with all that `json` tells. Any thread may ask at any time.
  [[nodiscard]] std::uint64_t version() const { return version_; }
  [[nodiscard]] Json json();
  [[nodiscard]] Json diagnostics() const;
  [[nodiscard]] const Scene& rules() const { return rules_; }
  /// Throws `Error` if there are none.
  [[nodiscard]] Drafts& drafts();

  /// Takes the rules from a game's world, if they have changed there.
  void follow_game();
  /// Merges in what other programs have saved, and the edits that an earlier studio left unsaved.
  void look_at_disk();
  /// Stores the unsaved edits for the next start. If it cannot, a notice says so.
  void keep_unsaved();
  void dismiss(std::uint64_t notice);

  /// The text is kept even if it has errors. `base` is the one that it was typed into, and what has
  /// changed since then is merged.
  void type(const std::string& file, const std::string& text,
            const std::optional<std::string>& base, const std::string& gesture);
  void slide(const std::string& id, float value, const std::string& gesture);
  /// Returns whether the text holds the change.
  bool paint(std::vector<Tile> tiles, bool wall, const std::string& gesture);
  void add(const Obstacle& obstacle);
  void add(const Path& path);
  void undo();
  void redo();
  void save(const std::string& overwrite);
  void revert(const std::string& file);

  void restart();
  void open(const std::string& file, bool discard);

 private:
  enum class OnError { refused, shown };

  [[nodiscard]] Rewriter rewriter() const;
  [[nodiscard]] Rewriter rewriter_without_errors() const;
  [[nodiscard]] Texts texts_like(const Texts& texts) const;
  void make(Change change, OnError on_error);
  void put(const Change::Side& side, OnError on_error);
  void reload();
  void reload_or_show_why_not();
  void edit_world(const Edit& edit);
  void start_world(Drafts& drafts, bool restarting);

  // In scene_editor_merging.cpp.
  void merge_disk();
  void reload_if_pending();
  bool merge_edit(Change change, const std::string& file, const std::string& base,
                  const std::string& text);
  void settle(const std::string& file, Winner winner);
  void keep_overwritten(const Texts& next);
  void keep_copy(const std::string& file, const std::string& bytes, std::string_view whose);
  void restore_unsaved();
  void restore_unsaved(const std::string& file);
  void tell(std::string text);

  CallQueue& calls_;
  std::optional<Drafts> drafts_;
  Scene rules_;  // the last that had no error
  std::vector<Diagnostic> diagnostics_;
  History history_;
  std::map<std::string, std::pair<float, float>> ranges_;  // of the sliders, by id
  std::uint64_t game_revision_ = 0;
  bool reload_pending_ = false;  // the files are ahead of the world, as when a game is not stepping
  std::atomic<std::uint64_t> version_ = 1;
  std::map<std::uint64_t, std::string> notices_;  // by id
  std::set<std::string> opened_;                  // of every scene so far

  Recovery recovery_;
  std::set<std::string> restored_;  // files whose records have been looked for
  std::uint64_t kept_version_ = 0;
  bool keeping_fails_ = false;
};

}  // namespace veld::studio
