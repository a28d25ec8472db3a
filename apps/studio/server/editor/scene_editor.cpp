#include "editor/scene_editor.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "editor/diagnostics.hpp"
#include "editor/world_edits.hpp"
#include "veld/tools/text.hpp"
#include "world/session.hpp"

namespace veld::studio {

SceneEditor::SceneEditor(CallQueue& calls, std::optional<Drafts> drafts, Scene rules,
                         std::vector<Diagnostic> warnings)
    : calls_(calls),
      drafts_(std::move(drafts)),
      rules_(std::move(rules)),
      diagnostics_(std::move(warnings)) {}

Drafts& SceneEditor::drafts() {
  if (!drafts_) throw Error("this needs the scene's file, and the game has not named it");
  return *drafts_;
}

Json SceneEditor::diagnostics() const {
  return diagnostics_json(diagnostics_, drafts_ ? drafts_->folder().path() : "");
}

Json SceneEditor::json() {
  const Rewriter files = rewriter();
  Json sliders = Json::array();
  for (const Slider& slider : sliders_of(rules_)) {
    auto& range = ranges_.try_emplace(slider.id, range_round(slider)).first->second;
    if (slider.value < range.first || slider.value > range.second) range = range_round(slider);
    sliders.push_back({{"id", slider.id},
                       {"species", slider.species},
                       {"state", slider.state ? Json(*slider.state) : Json()},
                       {"name", slider.name},
                       {"text", slider.text},
                       {"value", slider.value ? Json(as_printed(*slider.value)) : Json()},
                       {"min", as_printed(range.first)},
                       {"max", as_printed(range.second)},
                       {"in_text", files.holds(slider)}});
  }
  Json notices = Json::array();
  for (const auto& [id, text] : notices_) notices.push_back({{"id", id}, {"text", text}});
  const auto label = [](const Change* change) { return change ? Json(change->label) : Json(); };
  return {{"version", version()},
          {"files", drafts_ ? drafts_->json() : Json::array()},
          {"diagnostics", diagnostics()},
          {"sliders", std::move(sliders)},
          {"notices", std::move(notices)},
          {"undo", label(history_.to_undo())},
          {"redo", label(history_.to_redo())}};
}

void SceneEditor::follow_game() {
  if (calls_.revision() == game_revision_) return;
  calls_.look([&](Session& session) {
    rules_ = session.world().scene();
    game_revision_ = session.world().revision();
  });
  ++version_;
}

void SceneEditor::slide(const std::string& id, float value, const std::string& gesture) {
  const std::vector<Slider> sliders = sliders_of(rules_);
  const auto slider =
      std::find_if(sliders.begin(), sliders.end(), [&](const Slider& one) { return one.id == id; });
  if (slider == sliders.end() || !slider->value) throw Error("no slider " + in_quotes(id));
  const Rewriter files = rewriter_without_errors();
  Change change{slider->species + " " + slider->name, gesture, {}, {files.slide(*slider, value)}};
  if (!change.after.texts.empty() && files.derives_from_params(slider->species)) {
    return make(std::move(change), OnError::refused);
  }

  // Reading the scene again may take seconds, so the world is told of this one number.
  const Edit edit = slide_edit(sliders, *slider, value);
  edit_world(edit);
  set_slider(rules_, *slider, value);
  if (change.after.texts.empty()) {
    change.before.edits = {slide_edit(sliders, *slider, *slider->value)};
    change.after.edits = {edit};
  } else {
    change.before.texts = texts_like(change.after.texts);
    drafts_->set_texts(change.after.texts);
  }
  history_.add(std::move(change));
  ++version_;
}

bool SceneEditor::paint(std::vector<Tile> tiles, bool wall, const std::string& gesture) {
  std::vector<float> costs;
  calls_.call([&](Session& session) {
    const TileMap* map = session.world().map();
    if (map == nullptr) throw Error("the world has no map to paint on; draw a wall instead");
    std::erase_if(tiles, [&](Tile tile) { return !map->contains(tile); });
    for (const Tile tile : tiles) costs.push_back(map->cost(tile));
  });
  // Opening leaves alone what is open already, and so keeps its cost.
  std::vector<Tile> in_text = tiles;
  const TileMap* drawn = rules_.world.tiles.get();
  std::erase_if(in_text, [&](Tile tile) {
    return drawn == nullptr || !drawn->contains(tile) || drawn->blocked(tile) == wall;
  });
  Change change{"painting", gesture, {}, {rewriter_without_errors().paint(in_text, wall)}};
  const bool held = !change.after.texts.empty();
  if (held && in_text.empty()) return true;
  if (!held) {
    change.before.edits = {tiles_edit(tiles, costs)};
    for (float& cost : costs) cost = wall ? TileMap::wall : cost == TileMap::wall ? 1 : cost;
    change.after.edits = {tiles_edit(tiles, costs)};
  }
  make(std::move(change), OnError::refused);
  return held;
}

void SceneEditor::add(const Obstacle& obstacle) {
  make({.label = "a wall", .after = {rewriter_without_errors().add(obstacle)}}, OnError::refused);
}

void SceneEditor::add(const Path& path) {
  make({.label = "the path " + path.name.text, .after = {rewriter_without_errors().add(path)}},
       OnError::refused);
}

void SceneEditor::undo() {
  if (history_.to_undo() == nullptr) return;
  keep_overwritten(history_.to_undo()->before.texts);
  put(history_.to_undo()->before, OnError::shown);
  history_.undone();
}

void SceneEditor::redo() {
  if (history_.to_redo() == nullptr) return;
  keep_overwritten(history_.to_redo()->after.texts);
  put(history_.to_redo()->after, OnError::shown);
  history_.redone();
}

void SceneEditor::restart() { start_world(drafts(), true); }

void SceneEditor::open(const std::string& file, bool discard) {
  if (!drafts().unsaved().empty() && !discard) throw Error("the scene has unsaved changes");
  Drafts other(drafts().folder(), path_from(file));
  start_world(other, false);
  drafts_ = std::move(other);
  history_ = {};
  ranges_.clear();
  restored_.clear();
}

void SceneEditor::start_world(Drafts& drafts, bool restarting) {
  std::vector<Diagnostic> warnings;
  Scene scene = drafts.load(&warnings);
  auto world = std::make_unique<World>(scene);
  calls_.call(
      [&](Session& session) { session.start(std::move(world), drafts.name(), restarting); });
  rules_ = std::move(scene);
  diagnostics_ = std::move(warnings);
  ++version_;
}

Rewriter SceneEditor::rewriter() const { return {drafts_ ? &*drafts_ : nullptr, rules_}; }

Rewriter SceneEditor::rewriter_without_errors() const {
  for (const Diagnostic& diagnostic : diagnostics_) {
    if (diagnostic.severity == Severity::error) throw Error("mend the scene's text first, or undo");
  }
  return rewriter();
}

/// Those files' texts as they now stand.
Texts SceneEditor::texts_like(const Texts& texts) const {
  Texts now;
  for (const auto& [name, text] : texts) now[name] = drafts_->text(name);
  return now;
}

void SceneEditor::make(Change change, OnError on_error) {
  change.before.texts = texts_like(change.after.texts);
  put(change.after, on_error);
  history_.add(std::move(change));
}

void SceneEditor::put(const Change::Side& side, OnError on_error) {
  const Texts before = texts_like(side.texts);
  try {
    if (!side.texts.empty()) {
      drafts_->set_texts(side.texts);
      on_error == OnError::shown ? reload_or_show_why_not() : reload();
    }
  } catch (...) {
    drafts_->set_texts(before);
    throw;
  }
  ++version_;
  if (side.edits.empty()) return;
  calls_.call([&](Session& session) {
    for (const Edit& edit : side.edits) session.edit(edit);
    rules_ = session.world().scene();
  });
}

void SceneEditor::reload() {
  std::vector<Diagnostic> warnings;
  Scene scene = drafts_->load(&warnings);
  edit_world(reload_edit(scene));
  rules_ = std::move(scene);
  diagnostics_ = std::move(warnings);
}

void SceneEditor::reload_or_show_why_not() {
  reload_pending_ = false;
  try {
    reload();
  } catch (const Error& error) {
    diagnostics_ = error.diagnostics();
  } catch (const CallTimedOut&) {
    reload_pending_ = true;
  }
}

void SceneEditor::edit_world(const Edit& edit) {
  calls_.call([&](Session& session) { session.edit(edit); });
}

}  // namespace veld::studio
