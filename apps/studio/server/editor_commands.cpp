#include "editor_commands.hpp"

#include <map>

#include "brain_commands.hpp"
#include "editor/completion.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {
namespace {

int dimensions_of(const SceneEditor& editor) {
  return lower_case(editor.rules().world.space.text) == "3d" ? 3 : 2;
}

void slide(SceneEditor& editor, const Arguments& given, Json&) {
  editor.slide(given.text("id"), given.number("value"), given.text_or_none("gesture"));
}

void paint(SceneEditor& editor, const Arguments& given, Json& answer) {
  std::vector<Tile> tiles;
  for (const Vec3 point : given.points("tiles")) tiles.push_back(tile_at(point));
  std::string mark(given.flag("wall", true) ? wall_mark : "");
  if (given.has("terrain")) mark = given.text("terrain");
  const auto [in_text, gap] = editor.paint(tiles, mark, given.text_or_none("gesture"));
  answer = {{"in_text", in_text}, {"gap", gap}};
}

void wall(SceneEditor& editor, const Arguments& given, Json&) {
  const int dimensions = dimensions_of(editor);
  Obstacle obstacle{.points = points_text({given.point("from"), given.point("to")}, dimensions)};
  if (given.has("radius")) obstacle.radius = given.number("radius");
  if (given.has("height") && dimensions == 3) obstacle.height = given.number("height");
  editor.add(obstacle);
}

void reshape(SceneEditor& editor, const Arguments& given, Json&) {
  const int dimensions = dimensions_of(editor);
  Attributes attributes;
  for (const char* name : {"at", "from", "to", "size"}) {
    if (given.has(name)) attributes[name] = points_text({given.point(name)}, dimensions);
  }
  if (given.has("points")) attributes["points"] = points_text(given.points("points"), dimensions);
  if (given.has("radius")) attributes["radius"] = number_text(given.number("radius"));
  editor.reshape(given.text("id"), attributes);
}

void remove_element(SceneEditor& editor, const Arguments& given, Json&) {
  editor.remove(given.text("id"));
}

void draw_path(SceneEditor& editor, const Arguments& given, Json&) {
  Path path{.name = given.text("name"),
            .points = points_text(given.points("points"), dimensions_of(editor))};
  if (path.name.empty()) throw Error("a path needs a name");
  if (given.has("loop")) path.loop = given.flag("loop");
  editor.add(path);
}

void edit(SceneEditor& editor, const Arguments& given, Json& answer) {
  const auto base = given.has("base") ? std::optional(given.text("base")) : std::nullopt;
  editor.type(given.text("file"), given.text("text"), base, given.text_or_none("gesture"),
              given.flag("unfinished"));
  answer = {{"version", editor.version()},
            {"diagnostics", editor.diagnostics()},
            {"held_back", editor.holds_back()}};
}

void create(SceneEditor& editor, const Arguments& given, Json&) {
  editor.create(given.text("file"));
}

void offer(SceneEditor& editor, const Arguments& given, Json& answer) {
  answer = complete(given.text("text"), given.whole("at", 0, UINT32_MAX), editor.rules());
}

void undo(SceneEditor& editor, const Arguments&, Json& answer) { answer["label"] = editor.undo(); }
void redo(SceneEditor& editor, const Arguments&, Json& answer) { answer["label"] = editor.redo(); }
void save(SceneEditor& editor, const Arguments& given, Json&) {
  editor.save(given.text_or_none("overwrite"));
}
void revert(SceneEditor& editor, const Arguments& given, Json&) {
  editor.revert(given.text("file"));
}
void restart(SceneEditor& editor, const Arguments&, Json&) { editor.restart(); }

void dismiss(SceneEditor& editor, const Arguments& given, Json&) {
  editor.dismiss(given.whole("id", 0, UINT32_MAX));
}

void open_scene(SceneEditor& editor, const Arguments& given, Json&) {
  editor.open(given.text("file"), given.flag("discard"));
}

}  // namespace

EditorCommand find_editor_command(std::string_view name) {
  static const std::map<std::string_view, EditorCommand> commands = {
      {"slide", slide},     {"paint", paint},    {"wall", wall},       {"path", draw_path},
      {"edit", edit},       {"complete", offer}, {"undo", undo},       {"redo", redo},
      {"save", save},       {"revert", revert},  {"restart", restart}, {"open", open_scene},
      {"dismiss", dismiss}, {"create", create},  {"reshape", reshape}, {"remove", remove_element}};
  const auto found = commands.find(name);
  return found == commands.end() ? find_brain_command(name) : found->second;
}

}  // namespace veld::studio
