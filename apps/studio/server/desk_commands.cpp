#include "desk_commands.hpp"

#include <map>

#include "expr/spelling.hpp"
#include "text/completion.hpp"

namespace veld::studio {
namespace {

int dimensions_of(const Desk& desk) {
  return lower_case(desk.rules().world.space.text) == "3d" ? 3 : 2;
}

void slide(Desk& desk, const Arguments& given, Json&) {
  desk.slide(given.text("id"), given.number("value"), given.text_or_none("gesture"));
}

void paint(Desk& desk, const Arguments& given, Json& answer) {
  std::vector<Tile> tiles;
  for (const Vec3 point : given.points("tiles")) tiles.push_back(tile_at(point));
  answer["in_text"] = desk.paint(tiles, given.flag("wall", true), given.text_or_none("gesture"));
}

void wall(Desk& desk, const Arguments& given, Json&) {
  const int dimensions = dimensions_of(desk);
  Obstacle obstacle{.points = points_text({given.point("from"), given.point("to")}, dimensions)};
  if (given.has("radius")) obstacle.radius = given.number("radius");
  if (given.has("height") && dimensions == 3) obstacle.height = given.number("height");
  desk.add(obstacle);
}

void draw_path(Desk& desk, const Arguments& given, Json&) {
  Path path{.name = given.text("name"),
            .points = points_text(given.points("points"), dimensions_of(desk))};
  if (path.name.empty()) throw Error("a path needs a name");
  if (given.has("loop")) path.loop = given.flag("loop");
  desk.add(path);
}

void edit(Desk& desk, const Arguments& given, Json& answer) {
  const auto base = given.has("base") ? std::optional(given.text("base")) : std::nullopt;
  desk.type(given.text("file"), given.text("text"), base, given.text_or_none("gesture"));
  answer = {{"version", desk.version()}, {"diagnostics", desk.diagnostics()}};
}

void offer(Desk& desk, const Arguments& given, Json& answer) {
  answer = complete(given.text("text"), given.whole("at", 0, UINT32_MAX), desk.rules());
}

void undo(Desk& desk, const Arguments&, Json&) { desk.undo(); }
void redo(Desk& desk, const Arguments&, Json&) { desk.redo(); }
void save(Desk& desk, const Arguments& given, Json&) { desk.save(given.text_or_none("overwrite")); }
void revert(Desk& desk, const Arguments& given, Json&) { desk.revert(given.text("file")); }
void restart(Desk& desk, const Arguments&, Json&) { desk.restart(); }

void dismiss(Desk& desk, const Arguments& given, Json&) {
  desk.dismiss(given.whole("id", 0, UINT32_MAX));
}

void open_scene(Desk& desk, const Arguments& given, Json&) {
  desk.open(given.text("file"), given.flag("discard"));
}

}  // namespace

DeskCommand find_desk_command(std::string_view name) {
  static const std::map<std::string_view, DeskCommand> commands = {
      {"slide", slide},    {"paint", paint},    {"wall", wall},       {"path", draw_path},
      {"edit", edit},      {"complete", offer}, {"undo", undo},       {"redo", redo},
      {"save", save},      {"revert", revert},  {"restart", restart}, {"open", open_scene},
      {"dismiss", dismiss}};
  const auto found = commands.find(name);
  return found == commands.end() ? nullptr : found->second;
}

}  // namespace veld::studio
