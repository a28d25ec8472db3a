// A navmesh of hand-made tiles, and a game that keeps changing it.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "sim/navigation/levels.hpp"

namespace veld::worlds {

inline constexpr float tile_side = 8;

inline MeshData streamed_mesh() {
  return {.areas = {{.name = "ground"}, {.name = "mud", .cost = 2}},
          .radius = 0.4F,
          .tiling = MeshTiling{tile_side, 7},
          .partial = true};
}

/// Three by three rectangles. With a seed, their borders differ from those of the next tile, some
/// are missing or are mud, and a drop may lead over the seam.
inline MeshTile tile_of(int column, int row, std::uint32_t seed = 0) {
  Random random(seed);
  const auto borders = [&](int index) {
    const float low = static_cast<float>(index) * tile_side;
    const float spread = seed == 0 ? 0 : 0.8F;
    return std::array{low, low + 2.5F + random.between(-spread, spread),
                      low + 5.5F + random.between(-spread, spread), low + tile_side};
  };
  const std::array xs = borders(column);
  const std::array zs = borders(row);
  MeshTile tile{.name = "town.tile", .bake = 7, .column = column, .row = row};
  for (std::size_t i = 0; i < 9; ++i) {
    if (seed != 0 && i != 4 && random.below(5) == 0) continue;
    const std::size_t x = i % 3;
    const std::size_t z = i / 3;
    MeshPolygon polygon{{{xs[x], 0, zs[z]},
                         {xs[x + 1], 0, zs[z]},
                         {xs[x + 1], 0, zs[z + 1]},
                         {xs[x], 0, zs[z + 1]}}};
    polygon.area = seed != 0 && random.below(8) == 0 ? 1 : 0;
    for (std::uint32_t other = 0; other < tile.polygons.size(); ++other)
      polygon.neighbours.push_back(other);
    tile.polygons.push_back(polygon);
  }
  const Vec3 middle{xs[0] + 4, 0, zs[0] + 4};
  if (seed != 0 && random.below(3) == 0) {
    tile.links.push_back({.name = "drop",
                          .from = middle,
                          .to = middle + Vec3{tile_side, 0, 0},
                          .both_ways = false,
                          .generated = true});
  }
  return tile;
}

inline std::vector<MeshTile> plain_tiles(int columns, int rows) {
  std::vector<MeshTile> tiles;
  tiles.reserve(static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows));
  for (int i = 0; i < columns * rows; ++i) tiles.push_back(tile_of(i % columns, i / columns));
  return tiles;
}

inline Scene scene_on(MeshData mesh, const std::string& cast, int budget = 2000) {
  // The floor stands in while the scene is read.
  Scene scene = parse_scene(
      "<scene version='1'><world space='3d' rate='10' budget='" + std::to_string(budget) +
      "'><navmesh file='" VELD_SOURCE_DIR "/tests/sim/navigation/plain.obj'/></world>" + cast +
      "</scene>");
  scene.world.navmesh = {.data = std::make_shared<const MeshData>(std::move(mesh))};
  return scene;
}

inline std::string errand_to(const std::string& goal, const std::string& way = "own") {
  return species("a", "<navigate way='" + way + "' at='" + goal + "'/>", walker_body);
}

inline Shape box_at(Vec3 centre, float width, float depth, float angle = 0) {
  return {.points = {centre}, .size = {width, 4, depth}, .angle = angle};
}

/// The kinds of level that the game builds on. Each is 24 by 24, in a world with y up.
enum class Site { open, one_polygon, in_tiles };

/// Walkers of two sizes, by ways of their own, by a field, and in flight.
inline World busy_site(Site site) {
  const std::string large = "<body walks='true' speed='3' force='12' radius='0.9'/>";
  const auto shuttle = [](const std::string& name, const std::string& body, const char* way) {
    const auto state = [&](const char* own, const char* goal, const char* next) {
      return std::string("<state name='") + own + "'><navigate way='" + way + "' at='" + goal +
             "'/><go to='" + next + "' when='timer above 4'/></state>";
    };
    return "<species name='" + name + "' roles='prey'>" + body + "<brain>" +
           state("out", "20 0 20", "back") + state("back", "4 0 4", "out") + "</brain></species>";
  };
  const std::string cast =
      shuttle("a", walker_body, "own") + shuttle("ogre", large, "own") +
      shuttle("horde", walker_body, "shared") +
      species("coward", site == Site::open ? "" : "<navigate target='prey' away='5'/>",
              walker_body + prey_sense);
  const MeshData square{.polygons = {{{{0, 0, 0}, {24, 0, 0}, {24, 0, 24}, {0, 0, 24}}}},
                        .radius = 0.4F};
  World world(site == Site::open
                  ? parse_scene("<scene version='1'><world space='3d' rate='10' budget='300' "
                                "size='24 9 24' edges='wall'/>" +
                                cast + "</scene>")
                  : scene_on(site == Site::in_tiles ? join_tiles(streamed_mesh(), plain_tiles(3, 3))
                                                    : square,
                             cast, 300));
  Random random(5);
  for (const char* name : {"a", "a", "a", "ogre", "horde", "horde", "coward"})
    world.spawn(name, {.position = {random.between(2, 22), 0, random.between(2, 22)}});
  return world;
}

/// One change at random, which follows from the seed and the step. Returns any tile that it gave,
/// and adds to `areas` what it did to those.
inline std::optional<MeshTile> change_site(
    World& world, Site site, std::uint32_t seed,
    std::vector<std::function<void(World&)>>* areas = nullptr) {
  Random random(seed * 1000 + static_cast<std::uint32_t>(world.steps()));
  const Vec3 place{random.between(1, 23), 0, random.between(1, 23)};
  const auto column = static_cast<int>(random.below(3));
  const auto row = static_cast<int>(random.below(3));
  const std::size_t kind = random.below(site == Site::in_tiles ? 12 : site == Site::open ? 5 : 7);
  std::function<void(World&)> of_areas;
  if (kind < 3) {
    const Vec3 size{random.between(0.5F, 6), random.between(0.5F, 2), random.between(0, 180)};
    world.add_obstacle(box_at(place, size.x, size.y, size.z));
  } else if (kind < 5) {
    try {
      world.remove_obstacle(static_cast<ObstacleId>(random.below(world.steps() / 3 + 1)));
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): that one is gone, or is yet to come
    }
  } else if (kind == 5 && random.below(2) == 0) {
    of_areas = [place, cost = random.one_of({1.0F, 3.0F})](World& any) {
      any.add_area("gate", place - Vec3{2, 1, 1}, place + Vec3{2, 1, 1}, cost);
    };
  } else if (kind == 6 && world.navmesh()->areas().back().name == "gate") {
    of_areas = [open = random.below(2) == 0](World& any) { any.set_open("gate", open); };
  } else if (kind == 7) {
    world.remove_mesh_tile(column, row);
  } else if (kind > 7) {
    MeshTile tile = tile_of(column, row, static_cast<std::uint32_t>(random.below(1000)));
    world.add_mesh_tile(tile);
    return tile;
  }
  if (of_areas) of_areas(world);
  if (of_areas && areas != nullptr) areas->push_back(of_areas);
  return std::nullopt;
}

}  // namespace veld::worlds
