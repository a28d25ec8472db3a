// Small levels and meshes, and slow but plain answers about them.
#pragma once

#include <string>
#include <vector>

#include "io/support.hpp"
#include "nav/mesh/walker.hpp"
#include "veld/navmesh_build.hpp"

namespace veld::test {

/// A square of side 1 for each character, with x along a row and z down the rows. "#" is a wall and
/// "." is ground. "m" is the area "mud", of cost 5, and "d" the area "door".
class Plan {
 public:
  explicit Plan(std::vector<std::string> rows) : rows_(std::move(rows)) {}
  /// With blocks that never touch, so all the ground is joined.
  static Plan with_pillars(int side, std::uint64_t seed);

  /// Each run of like squares in a row is a polygon, so they meet in parts of edges.
  [[nodiscard]] MeshData data() const;
  [[nodiscard]] bool on_ground(Vec3 point, float slack = 1e-4F) const;
  /// Whether the line stays out of the walls, each grown by `swell`.
  [[nodiscard]] bool clear(Vec3 from, Vec3 to, float swell = -1e-4F) const;
  [[nodiscard]] float distance_to_wall(Vec3 point) const;
  /// By Dijkstra's algorithm over the corners of the walls.
  [[nodiscard]] float shortest(Vec3 from, Vec3 to) const;

 private:
  [[nodiscard]] char at(int x, int z) const;
  /// The low corner of each wall, with those all round.
  [[nodiscard]] std::vector<Vec3> walls() const;

  std::vector<std::string> rows_;
};

void add_quad(Level& level, std::array<Vec3, 4> corners, std::uint32_t part = no_index);
/// Level, facing up, at the height of `low`.
void add_floor(Level& level, Vec3 low, Vec3 high, const std::string& name = "");
void add_block(Level& level, Vec3 low, Vec3 high);

/// scenes/maps/keep.obj, with its door and mud.
[[nodiscard]] const Level& keep_level();
[[nodiscard]] const MeshData& keep_data();
/// A yard of 20 by 20. Stairs at z 0 to 2 climb along x to a balcony at x 14 to 20 and y 3.
[[nodiscard]] const MeshData& balcony_data();
/// Two rooms of 10 by 10. The wall at x 10 has a door from z 4.3 to 5.7.
[[nodiscard]] const MeshData& two_rooms_data();
/// Islands from x 0 to 8, 12 to 20 and 24 to 32. "bridge" joins the first two both ways, and "drop"
/// leads down to the third.
[[nodiscard]] const MeshData& islands_data();

[[nodiscard]] float length_of(const std::vector<Vec3>& points);
void finish(MeshField& field);

MATCHER_P2(is_near, point, slack, "") {  // NOLINT
  *result_listener << "it is " << arg.x << ' ' << arg.y << ' ' << arg.z;
  return size_of(arg - point) <= slack;
}

}  // namespace veld::test
