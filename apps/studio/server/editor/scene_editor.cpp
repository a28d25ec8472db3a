#include "editor/scene_editor.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "editor/diagnostics.hpp"
#include "editor/scene_changes.hpp"
#include "editor/world_edits.hpp"
#include "veld/tools/text.hpp"
#include "world/session.hpp"

namespace veld::studio {

SceneEditor::SceneEditor(CallQueue& calls, bool attached, std::optional<Drafts> drafts,
                         LoadedScene loaded)
    : calls_(calls),
      attached_(attached),
      drafts_(std::move(drafts)),
      rules_(std::move(loaded.rules)),
      diagnostics_(std::move(loaded.diagnostics)),
      started_(loaded.started) {}

Drafts& SceneEditor::drafts() {
  if (!drafts_) throw Error("this needs the scene's file, and the game has not named it");
  return *drafts_;
}

Json SceneEditor::diagnostics() const {
  // A scene that is yet to be begun has made no mistake.
  if (!started_ && drafts_->text(drafts_->name()).empty()) return Json::array();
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
  Json terrain = Json::array();
  for (const auto& [mark, name] : files.terrain())
    terrain.push_back({{"mark", mark}, {"name", name}});
  Json notices = Json::array();
  for (const auto& [id, text] : notices_) notices.push_back({{"id", id}, {"text", text}});
  const auto label = [](const Change* change) { return change ? Json(change->label) : Json(); };
  return {{"version", version()},
          {"files", drafts_ ? drafts_->json() : Json::array()},
          {"diagnostics", diagnostics()},
          {"sliders", std::move(sliders)},
          {"level", files.level()},
          {"terrain", std::move(terrain)},
          {"notices", std::move(notices)},
          {"missing", drafts_ ? Json(drafts_->missing()) : Json::array()},
          {"started", started_},
          {"needs_restart", needs_restart_},
          {"rewinds", history_.to_undo() != nullptr && history_.to_undo()->branch},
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
  dropped_.reset();
  edit_world(edit);
  set_slider(rules_, *slider, value);
  if (change.after.texts.empty()) {
    change.before.edits = {slide_edit(sliders, *slider, *slider->value)};
    change.after.edits = {edit};
  } else {
    change.before.texts = texts_like(change.after.texts);
    drafts_->set_texts(change.after.texts);
  }
  record(std::move(change));
  ++version_;
}

void SceneEditor::create(const std::string& file) {
  if (!drafts().missing().contains(file))
    throw Error(in_quotes(file) + " is not a missing include of the scene");
  drafts().open_or_create(file);
  make({.label = "creating " + file, .after = {{{file, "<scene version=\"1\">\n</scene>\n"}}}},
       OnError::shown);
}

void SceneEditor::change_agents(const std::string& gesture,
                                const std::function<std::string(Session&)>& change) {
  Change made{.gesture = gesture, .of_agents = true};
  calls_.call([&](Session& session) {
    made.branch = session.branch();
    made.label = change(session);
  });
  if (made.label.empty()) return;
  history_.add(std::move(made));
  ++version_;
}

void SceneEditor::reshape(const std::string& id, const Attributes& attributes) {
  make({.label = "a change to the level",
        .after = {rewriter_without_errors().reshape(id, attributes)}},
       OnError::refused);
}

void SceneEditor::remove(const std::string& id) {
  make({.label = "a deletion from the level", .after = {rewriter_without_errors().remove(id)}},
       OnError::refused);
}

void SceneEditor::add(const Obstacle& obstacle) {
  make({.label = "a wall", .after = {rewriter_without_errors().add(obstacle)}}, OnError::refused);
}

void SceneEditor::add(const Path& path) {
  make({.label = "the path " + path.name.text, .after = {rewriter_without_errors().add(path)}},
       OnError::refused);
}

// A text that is put drops any future. So it comes before the switch to a branch that has one.
std::string SceneEditor::undo() {
  if (history_.to_undo() == nullptr) return "";
  const Change& change = *history_.to_undo();
  std::string label = change.label;
  keep_overwritten(change.before.texts);
  put(change.before, OnError::shown);
  if (!switch_branch(change, Timeline::Arrival::at_the_fork) && change.of_agents) {
    history_.forget_next_undo();
    throw Error(label + (attached_ ? " cannot be undone, as a game's world has no timeline"
                                   : " cannot be undone, as the timeline no longer has that step"));
  }
  history_.undone();
  return label;
}

std::string SceneEditor::redo() {
  if (history_.to_redo() == nullptr) return "";
  const Change& change = *history_.to_redo();
  std::string label = change.label;
  keep_overwritten(change.after.texts);
  if (!switch_branch(change, Timeline::Arrival::where_it_was_left) && change.of_agents) {
    history_.forget_redos();
    ++version_;
    throw Error(label + " cannot be redone, as the timeline no longer has that step");
  }
  put(change.after, OnError::shown);
  history_.redone();
  return label;
}

bool SceneEditor::switch_branch(const Change& change, Timeline::Arrival arrival) {
  bool switched = false;
  if (change.branch)
    calls_.call([&](Session& session) { switched = session.switch_to(*change.branch, arrival); });
  return switched;
}

void SceneEditor::restart() {
  start_world(load_world(drafts()), drafts().name(), true);
  history_.forget_branches();
}

void SceneEditor::open(const std::string& file, bool discard) {
  if (!drafts().unsaved().empty() && !discard) throw Error("the scene has unsaved changes");
  Drafts other(drafts().folder(), path_from(file));
  const bool is_a_scene = looks_like_a_scene(other.open(other.name()).text());
  start_world(is_a_scene ? load_or_stand_in(other) : load_world(other), other.name(), false);
  drafts_ = std::move(other);
  history_ = {};
  ranges_.clear();
  restored_.clear();
  covered_.clear();
}

void SceneEditor::start_world(NewWorld fresh, const std::string& title, bool restarting) {
  calls_.call([&](Session& session) { session.start(std::move(fresh.world), title, restarting); });
  rules_ = std::move(fresh.scene.rules);
  diagnostics_ = std::move(fresh.scene.diagnostics);
  started_ = fresh.scene.started;
  needs_restart_ = held_back_ = false;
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
  dropped_.reset();
  put(change.after, on_error);
  record(std::move(change));
}

void SceneEditor::record(Change change) {
  change.branch = std::move(dropped_);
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
    if (session.in_the_past()) dropped_ = session.branch();
    for (const Edit& edit : side.edits) session.edit(edit);
    rules_ = session.world().scene();
  });
}

void SceneEditor::reload() {
  held_back_ = false;
  if (!started_) return start_world(load_world(drafts()), drafts().name(), true);
  std::vector<Diagnostic> warnings;
  Scene scene = drafts_->load(&warnings);
  if (unfinished_ && shrinks(rules_.world, scene.world)) {
    const Place& size = scene.world.size.empty() ? scene.world.place : scene.world.size.place;
    warnings.push_back({Severity::warning, size, "the world shrinks once you leave this tag"});
    diagnostics_ = std::move(warnings);
    held_back_ = true;
    return;
  }
  std::vector<std::string> absent;
  if (!attached_) absent = absent_with_new_spawns(scene);
  edit_world(reload_edit(scene));
  rules_ = std::move(scene);
  diagnostics_ = std::move(warnings);
  for (const std::string& species : absent) edit_world(spawns_edit(species));
}

/// A reload spawns only the species that are new to the world. Those with nobody alive need not
/// wait for a restart either.
std::vector<std::string> SceneEditor::absent_with_new_spawns(const Scene& scene) {
  needs_restart_ = needs_restart_ || scene.world.seed.text != rules_.world.seed.text;
  const std::vector<std::string> changed = with_other_spawns(rules_, scene);
  std::vector<std::string> absent;
  if (changed.empty()) return absent;
  calls_.call([&](Session& session) {
    for (const SpeciesInfo& species : session.world().species()) {
      if (std::ranges::find(changed, species.name) == changed.end()) continue;
      if (session.world().agents(species.name).empty()) {
        absent.emplace_back(species.name);
      } else {
        needs_restart_ = true;
      }
    }
  });
  return absent;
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
  calls_.call([&](Session& session) {
    if (session.in_the_past()) dropped_ = session.branch();
    session.edit(edit);
  });
}

}  // namespace veld::studio
