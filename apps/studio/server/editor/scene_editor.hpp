#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editor/history.hpp"
#include "editor/loaded_scene.hpp"
#include "editor/rewrite.hpp"
#include "world/call_queue.hpp"

namespace veld::studio {

/// Keeps a scene's text and its world in step, whichever the designer changes. It reads and writes
/// on its caller's thread, one at a time, so the world's gets only what is ready.
/// A call that throws has lost nothing, and has made no edit.
class SceneEditor {
 public:
  struct Painted {
    bool in_text = true;
    std::string gap{};  // why some tiles were left as they were
  };

  /// A game may have given no drafts. `loaded` is what they make.
  SceneEditor(CallQueue& calls, bool attached, std::optional<Drafts> drafts, LoadedScene loaded);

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
  /// changed since then is merged. An `unfinished` text does not shrink the world.
  void type(const std::string& file, const std::string& text,
            const std::optional<std::string>& base, const std::string& gesture,
            bool unfinished = false);
  /// Whether such a text waits to be typed again as finished.
  [[nodiscard]] bool holds_back() const { return held_back_; }
  /// Gives a missing include the text of an empty scene.
  void create(const std::string& file);
  /// `change` returns what there is to undo, or nothing.
  void change_agents(const std::string& gesture,
                     const std::function<std::string(Session&)>& change);
  void slide(const std::string& id, float value, const std::string& gesture);
  /// It leaves out the tiles that would break the scene, such as that of a spawn.
  /// `mark` is `wall_mark`, a character of the map's terrain, or empty to clear walls.
  Painted paint(std::vector<Tile> tiles, const std::string& mark, const std::string& gesture);
  void reshape(const std::string& id, const Attributes& attributes);
  void remove(const std::string& id);
  void add(const Obstacle& obstacle);
  void add(const Path& path);
  /// They are kept even if they have errors.
  void set_texts(std::string label, Texts texts) {
    make({.label = std::move(label), .after = {std::move(texts)}}, OnError::shown);
  }
  /// These two return the label of the change, if there was one.
  std::string undo();
  std::string redo();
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
  void record(Change change);
  bool switch_branch(const Change& change, Timeline::Arrival arrival);
  std::vector<std::string> absent_with_new_spawns(const Scene& scene);
  void start_world(NewWorld fresh, const std::string& title, bool restarting);

  // In scene_editor_painting.cpp.
  void paint_in_text(std::span<const Tile> tiles, const std::string& mark,
                     const std::string& gesture, Painted& painted);
  void paint_in_world(const std::vector<Tile>& tiles, std::vector<float> costs, bool wall,
                      const std::string& gesture);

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
  bool attached_;
  std::optional<Drafts> drafts_;
  Scene rules_;  // the last that had no error
  std::vector<Diagnostic> diagnostics_;
  bool started_;                // false while no text has made a world
  bool needs_restart_ = false;  // for a change to the seed, or to the spawns of the living
  bool unfinished_ = false;     // the text that is being put
  bool held_back_ = false;
  History history_;
  std::shared_ptr<SessionBranch> dropped_;  // by the change that is being made
  CoveredTiles covered_;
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
