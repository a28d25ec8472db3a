#include "io/scenes/assets.hpp"

#include <memory>
#include <string>
#include <utility>

#include "io/maps/ascii.hpp"
#include "io/maps/reader.hpp"
#include "io/maps/starts_and_goals.hpp"
#include "io/scenes/scene_reader.hpp"
#include "scene/level_schema.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace {

void give_up(Settings& world, const Error& error, Report& report) {
  for (Diagnostic diagnostic : error.diagnostics()) {
    if (!diagnostic.place.source) diagnostic.place = world.map.place;
    report.add(std::move(diagnostic));
  }
  world.map = world.blocks = world.costs = {};
  // Nothing may seem to be off a map whose size is not known.
  if (world.size.empty() && world.space.text != "3d") world.size = Vec3{max_map_side, max_map_side};
}

template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace

Settings read_world(const XmlElement& xml, Report& report) {
  auto world = read_fields<Settings>(xml);
  const XmlElement* drawn = nullptr;
  for (const XmlElement& child : xml.children) {
    if (child.key == "map" && drawn == nullptr) drawn = &child;
    if (child.key == "navmesh") world.navmesh = read_navmesh(child);
    if (child.key == "waypoint") world.waypoints.push_back(read_fields<SceneWaypoint>(child));
  }
  try {
    if (drawn != nullptr) {
      const XmlElement& map = *drawn;
      if (!world.map.empty()) {
        throw_at(map.tag.place, "the world already names a map's file; keep one of the two");
      }
      world.tiles = std::make_shared<const TileMap>(
          maps::read_ascii(map.texts, map.tag.place, {world.blocks, world.costs}));
    } else if (const Value& given = world.blocks.empty() ? world.costs : world.blocks;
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
  std::vector<std::string> names;
  names.reserve(scene.species.size());
  for (const Species& species : scene.species) names.push_back(species.name.text);
  maps::MapFiles files(report);
  try {
    maps::Request request{world.blocks, world.costs, &names, maps::starts_and_goals_of(scene)};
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
