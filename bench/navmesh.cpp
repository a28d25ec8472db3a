// Measures a large navmesh on one thread, in processor time: its build, a rebuild, long ways and
// fields. The level is rolling hills with houses strewn over them.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <exception>
#include <limits>
#include <string>

#include "veld/navmesh_streaming.hpp"
#include "veld/navmesh_way.hpp"
#include "veld/tools/math.hpp"

namespace veld::bench {
namespace {

constexpr std::size_t all_nodes = std::numeric_limits<std::size_t>::max();

template <class Work>
double seconds_of(const Work& work) {
  const std::clock_t before = std::clock();
  work();
  return static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
}

Vec3 on_hills(float x, float z) {
  return {x, 6 * std::sin(x / 47) * std::cos(z / 59) + std::sin(x / 11 + z / 13), z};
}

Level hills_with_houses(float side, int houses) {
  constexpr float grid = 8;
  Level level;
  const auto add_quad = [&](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    level.triangles.push_back({{a, b, c}});
    level.triangles.push_back({{a, c, d}});
  };
  const int cells = static_cast<int>(std::ceil(side / grid));
  for (int column = 0; column < cells; ++column) {
    for (int row = 0; row < cells; ++row) {
      const float x = static_cast<float>(column) * grid;
      const float z = static_cast<float>(row) * grid;
      add_quad(on_hills(x, z), on_hills(x, z + grid), on_hills(x + grid, z + grid),
               on_hills(x + grid, z));
    }
  }
  math::Random random(1);
  for (int i = 0; i < houses; ++i) {
    const float x = 10 + (side - 30) * random.uniform();
    const Vec3 low = on_hills(x, 10 + (side - 30) * random.uniform()) - Vec3{0, 3, 0};
    const Vec3 along{1 + 7 * random.uniform(), 0, 0};
    const Vec3 across{0, 0, 1 + 7 * random.uniform()};
    const Vec3 up{0, 8, 0};
    const std::array base{low, low + across, low + across + along, low + along};
    add_quad(base[0] + up, base[1] + up, base[2] + up, base[3] + up);
    for (std::size_t j = 0; j < 4; ++j)
      add_quad(base[j], base[(j + 1) % 4], base[(j + 1) % 4] + up, base[j] + up);
  }
  return level;
}

void measure_ways(const NavMesh& mesh, float side) {
  constexpr int ways = 50;
  math::Random random(2);
  MeshSearch search(mesh);
  std::size_t nodes = 0;
  const double searching = seconds_of([&] {
    for (int i = 0; i < ways; ++i) {
      const MeshSpot start = mesh.nearest(on_hills(4, side * random.uniform()));
      search.start(start, mesh.nearest(on_hills(side - 4, side * random.uniform())));
      nodes += search.advance(all_nodes);
    }
  });
  std::printf("a way from side to side: %zu nodes, %.3f ms\n", nodes / ways,
              1e3 * searching / ways);

  MeshField field(mesh);
  const MeshSpot goal = mesh.nearest(on_hills(4, side / 2));
  const MeshSpot follower = mesh.nearest(on_hills(4, side / 2 + 100));
  for (const std::size_t followers : {0U, 1U}) {
    field.seek({&goal, 1}, {&follower, followers});
    const double spreading = seconds_of([&] { nodes = field.advance(all_nodes); });
    std::printf("a field %s: %zu nodes, %.3f ms\n",
                followers == 0 ? "over all" : "for those within 100", nodes, 1e3 * spreading);
  }
}

void measure(float side, int houses) {
  const Level level = hills_with_houses(side, houses);
  MeshData data;
  const double building =
      seconds_of([&] { data = build_navmesh(level, {}, nullptr, {.threads = 1}); });
  std::size_t bytes = 0;
  const std::vector<MeshTile> tiles = split_into_tiles(data);
  for (const MeshTile& tile : tiles) bytes += tile_to_bytes(tile).size();
  std::printf("%zu triangles: %zu tiles of %zu polygons and %.1f MB in %.1f s\n",
              level.triangles.size(), tiles.size(), data.polygons.size(),
              static_cast<double>(bytes) / 1e6, building);

  const Vec3 house = level.triangles.back().corners[0];
  const MeshRegion needed = region_to_supply({}, Up::y, {house, house});
  Level part = level;
  std::erase_if(part.triangles, [&](const LevelTriangle& triangle) {
    const auto all = [&](auto holds) { return std::ranges::all_of(triangle.corners, holds); };
    return all([&](Vec3 p) { return p.x < needed[0].x; }) ||
           all([&](Vec3 p) { return p.x > needed[1].x; }) ||
           all([&](Vec3 p) { return p.z < needed[0].z; }) ||
           all([&](Vec3 p) { return p.z > needed[1].z; });
  });
  std::size_t rebuilt = 0;
  const double rebuilding = seconds_of([&] {
    rebuilt = build_tiles(part, {}, {house, house}, {.threads = 1}).size();
  });
  std::printf("rebuilding %zu round a house: %.1f ms\n", rebuilt, 1e3 * rebuilding);
  measure_ways(NavMesh(data), side);
}

}  // namespace
}  // namespace veld::bench

int main(int count, char** words) try {
  if (count != 3) {
    std::fputs("usage: veld_navmesh_bench SIDE HOUSES\n", stderr);
    return 2;
  }
  veld::bench::measure(std::stof(words[1]), std::stoi(words[2]));
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
