#include "io/scenes/assets.hpp"

#include "io/maps/formats.hpp"
#include "io/scenes/scene_reader.hpp"
#include "io/xml/tree.hpp"
#include "scene/compiled/names.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace {

void give_up(Settings& world, const Error& error, Report& report) {
  for (Diagnostic diagnostic : error.diagnostics()) {
    if (!diagnostic.place.source) diagnostic.place = world.map.place;
    report.add(std::move(diagnostic));
  }
  world.map = world.blocks = world.costs = world.kinds = {};
  // Nothing may seem to be off a map whose size is not known.
  if (world.size.empty() && world.space.text != "3d") world.size = Vec3{max_map_side, max_map_side};
}

template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace

Settings read_world(const XmlElement& xml, Report& report) {
  Settings world = read_settings(xml);
  try {
    if (const XmlElement* drawn = child_of(xml, "map")) {
      if (!world.map.empty()) {
        throw_at(drawn->tag.place, "the world already names a map's file; keep one of the two");
      }
      world.tiles = std::make_shared<const TileMap>(maps::read_ascii(
          drawn->texts, drawn->tag.place, {world.blocks, world.costs, world.kinds}));
    } else if (const Value& given = !world.blocks.empty() ? world.blocks
                                    : world.costs.empty() ? world.kinds
                                                          : world.costs;
               !given.empty() && world.map.empty()) {
      throw_at(given.place, R"(this is about a map, and the world has none; give it map="FILE")");
    }
  } catch (const Error& error) {
    give_up(world, error, report);
  }
  return world;
}

void add_map_file(Scene& scene, Report& report) {
  Settings& world = scene.world;
  if (world.map.empty()) return;
  maps::MapFiles files(report);
  try {
    maps::Request request{world.blocks, world.costs, world.kinds, names_of(scene.species),
                          maps::starts_and_goals_of(scene)};
    if (request.blocks.empty()) request.blocks.place = world.map.place;  // where it is missed
    LoadedMap map = maps::read_map(files.open_named(world.map), request, files, report);
    world.tiles = std::make_shared<const TileMap>(std::move(map.tiles));
    append(scene.spawns, map.spawns);
    append(scene.paths, map.paths);
    append(scene.obstacles, map.obstacles);
  } catch (const Error& error) {
    give_up(world, error, report);
  }
}

}  // namespace veld
