// One plan of a level, drawn as tiles, as a navmesh or as obstacles.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/navigation/levels.hpp"
#include "veld/navmesh_build.hpp"

namespace veld::worlds {

/// A rectangle in plan. With a `top` above its `foot` it is a box, and else a floor.
struct Block {
  float left = 0;
  float front = 0;
  float right = 0;
  float back = 0;
  float top = 0;
  float foot = 0;

  [[nodiscard]] float gap_to(Vec3 point) const {
    return std::hypot(std::max({left - point.x, point.x - right, 0.0F}),
                      std::max({front - point.y, point.y - back, 0.0F}));
  }
};
using Blocks = std::vector<Block>;

inline Scene on_blocks(const Blocks& blocks, const std::string& cast,
                       const MeshSettings& settings = {}) {
  Level level;
  const auto add_face = [&](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    level.triangles.insert(level.triangles.end(), {{{a, b, c}}, {{a, c, d}}});
  };
  for (const auto& [left, front, right, back, top, foot] : blocks) {
    const std::array<Vec3, 4> ring{
        {{left, top, front}, {left, top, back}, {right, top, back}, {right, top, front}}};
    add_face(ring[0], ring[1], ring[2], ring[3]);
    for (std::size_t i = 0; i < ring.size() && top > foot; ++i) {
      const Vec3 drop{0, top - foot, 0};
      add_face(ring[i] - drop, ring[(i + 1) % 4] - drop, ring[(i + 1) % 4], ring[i]);
    }
  }
  Scene scene = parse_scene("<scene version='1'><world space='3d' rate='20'/>" + cast + "</scene>");
  scene.world.navmesh = {.data = std::make_shared<const MeshData>(build_navmesh(level, settings))};
  return scene;
}

/// How many events there were of each kind.
struct Tally {
  int arrived = 0;
  int no_way = 0;
  int stuck = 0;

  friend bool operator==(const Tally&, const Tally&) = default;
  friend void PrintTo(const Tally& tally, std::ostream* out) {
    *out << tally.arrived << " arrived, " << tally.no_way << " no way, " << tally.stuck << " stuck";
  }
};

inline Tally run_for(World& world, int seconds) {
  Tally tally;
  for (int step = 0; step < 20 * seconds; ++step) {
    world.step();
    for (const Event& event : world.events()) {
      tally.arrived += event.kind == EventKind::arrived ? 1 : 0;
      tally.no_way += event.kind == EventKind::no_way ? 1 : 0;
      tally.stuck += event.kind == EventKind::stuck ? 1 : 0;
    }
  }
  return tally;
}

/// A test's parameter is "tiles", "mesh" or "obstacles". In "tiles+" and "mesh+", every other wall
/// is an obstacle.
class OnEachDrawing : public testing::TestWithParam<std::string> {
 protected:
  static bool on_mesh() { return GetParam().starts_with("mesh"); }
  static bool on_tiles() { return GetParam().starts_with("tiles"); }

  static Vec3 point(float x, float y) { return on_mesh() ? Vec3{x, 0, y} : Vec3{x, y}; }
  static Vec3 in_plan(Vec3 place) { return {place.x, on_mesh() ? place.z : place.y}; }
  static std::string at(float x, float y) { return Value(point(x, y)).text; }
  static std::string body(const std::string& rest = "speed='3' radius='0.4'") {
    return std::string("<body ") + (on_mesh() ? "walks='true' " : "") + rest + "/>";
  }

  /// The walls' sides are whole numbers.
  static Scene draw(int width, int depth, const Blocks& walls, const std::string& cast) {
    Blocks own;
    std::string rest = cast;
    for (std::size_t i = 0; i < walls.size(); ++i) {
      const Block& wall = walls[i];
      if (GetParam() != "obstacles" && !(GetParam().ends_with('+') && i % 2 == 0)) {
        own.push_back({wall.left, wall.front, wall.right, wall.back, 3});
        continue;
      }
      const Vec3 size = point(wall.right - wall.left, wall.back - wall.front) +
                        Vec3{0, on_mesh() ? 4.0F : 0.0F, 0};
      rest += "<obstacle at='" + at((wall.left + wall.right) / 2, (wall.front + wall.back) / 2) +
              "' size='" + Value(size).text + "'/>";
    }
    if (on_mesh()) {
      own.push_back({0, 0, static_cast<float>(width), static_cast<float>(depth)});
      return on_blocks(own, rest);
    }
    std::string world = "<world rate='20' edges='wall' size='" + std::to_string(width) + " " +
                        std::to_string(depth) + "'/>";
    if (on_tiles()) {
      world = "<world rate='20'><map>";
      for (int i = 0; i < width * depth; ++i) {
        const auto covers = [&](const Block& wall) {
          return wall.gap_to(centre_of({i % width, i / width})) == 0;
        };
        world += std::string(i % width == 0 ? "\n" : "") +
                 (std::ranges::any_of(own, covers) ? '#' : '.');
      }
      world += "\n</map></world>";
    }
    return parse_scene("<scene version='1'>" + world + rest + "</scene>");
  }
};

inline auto each_drawing() {
  return testing::Values("tiles", "mesh", "obstacles", "tiles+", "mesh+");
}

inline std::string name_of_drawing(const testing::TestParamInfo<std::string>& drawing) {
  return drawing.param.ends_with('+')
             ? drawing.param.substr(0, drawing.param.size() - 1) + "_and_obstacles"
             : drawing.param;
}

}  // namespace veld::worlds
