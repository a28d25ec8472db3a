// The `world` element, and its map.
#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"
#include "space/tiles.hpp"

namespace veld {
namespace {

void fit_to_map(const Settings& world, const TileMap& map, Space& space, Scope& scope) {
  const Vec3 size{static_cast<float>(map.width()), static_cast<float>(map.height())};
  if (space.dimensions != 2) {
    scope.error(world.space.place, "a map is for a 2D world; remove \"space\", or the map");
    return;
  }
  if (!world.size.empty() && space.size != size) {
    scope.error(world.size.place, "the map is " + std::to_string(map.width()) + " by " +
                                      std::to_string(map.height()) +
                                      " and sets the size; remove \"size\"");
  }
  if (!world.edges.empty() && space.edges == Edges::open) {
    scope.error(world.edges.place, R"(a map's edges are "wall" or "wrap")");
  }
  space.size = size;
  if (space.edges == Edges::open) space.edges = Edges::wall;
}

}  // namespace

CompiledSettings compile_world(const Scene& scene, NamePool& pool, Scope& scope) {
  constexpr float default_side = 100;
  const Settings& world = scene.world;
  const Attributes attributes(world, scope);
  CompiledSettings settings{.map = world.tiles};
  Space& space = settings.space;
  space.dimensions = 2 + attributes.choice<int>(&Settings::space);
  const Point default_size = {
      {default_side, default_side, space.dimensions == 3 ? default_side : 0}};
  space.size = to_vec3(attributes.point(&Settings::size, space.dimensions).value_or(default_size));
  space.edges = attributes.choice<Edges>(&Settings::edges);
  space.up = attributes.choice<Up>(&Settings::up);
  settings.rate = attributes.number(&Settings::rate).value_or(max_rate);
  settings.seed = attributes.whole(&Settings::seed).value_or(0);
  if (world.tiles) {
    fit_to_map(world, *world.tiles, space, scope);
  } else if (!world.map.empty()) {
    scope.error(world.map.place, "the map " + in_quotes(world.map.text) +
                                     " is not loaded; set `tiles` from load_map");
  }

  compile_scenery(scene, settings, pool, scope);
  check_customs(scene.custom_behaviours, scope);
  settings.customs = scene.custom_behaviours;
  return settings;
}

std::string why_unfit(Point point, const CompiledSettings& settings, bool walls_count) {
  const Tile tile = tile_at(point);
  const Terrain terrain = settings.terrain();
  if (!terrain.blocked(tile)) return "";
  const Tile last = terrain.size() - Tile{1, 1};
  const Tile inside = terrain.wrapped(tile);
  if (!terrain.bounded())
    return "is beyond the farthest tile, " + std::to_string(farthest_tile - 1);
  if (inside.x < 0 || inside.y < 0 || inside.x > last.x || inside.y > last.y) {
    return "is off the map, whose tiles run from 0,0 to " + tile_text(last);
  }
  if (!walls_count) return "";
  std::string why = "is in a wall, the tile " + tile_text(inside);
  constexpr std::int64_t most_tried = 40'000;
  for (std::int64_t turn = 1; turn < most_tried; ++turn) {
    const Tile other = inside + spiral(turn);
    if (!terrain.blocked(other))
      return why + "; the tile " + tile_text(terrain.wrapped(other)) + " is open";
  }
  return why;
}

}  // namespace veld
