#include "nav/level.hpp"

namespace veld::nav {

bool Sightlines::know_walls() const {
  return ray_cast || level.blocks_sight() || !obstacles.empty();
}

bool Sightlines::clear(Point from, Point to, float radius) const {
  if (ray_cast) return ray_cast(to_vec3(from), to_vec3(to));
  return level.sees({to_vec3(from)}, {to_vec3(to)}) && clear_of_obstacles(from, to, radius);
}

bool Sightlines::clear_of_obstacles(Point from, Point to, float radius) const {
  if (obstacles.empty()) return true;
  const Point rim{{radius, radius, level.space().dimensions == 3 ? radius : 0}};
  Bounds box{from - rim, from + rim};
  box.include({to - rim, to + rim});
  obstacles.find(box, found);
  return std::none_of(found.pieces.begin(), found.pieces.end(), [&](const Piece& piece) {
    return cast(piece, ball_beside(piece, from, radius), to - from).share < infinity;
  });
}

void Level::add_walls(const Bounds& box, float radius, int level_axis, Array<Piece>& pieces) const {
  const Point size = to_point(space_.size);
  for (int axis = 0; axis < space_.dimensions && space_.edges == Edges::wall; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      if (axis == level_axis && axis != 0) continue;
      // A slab that lies beyond the edge, as thick as the world.
      const Piece slab{.centre = size * 0.5F + unit_along(axis) * (side * size[axis]),
                       .half = size * 0.5F,
                       .radius = -radius};
      if (bounds_of(slab).meets(box)) pieces.push_back(slab);
    }
  }
}

void Level::trace(const Plan& plan, const MeshSpot& from, float /*margin*/,
                  const WayTracer& line) const {
  Point last = to_point(from.position);
  if (plan.straight) return line(last, plan.goal);
  for (std::size_t i = plan.next; plan.known && i < plan.count; ++i) {
    line(std::exchange(last, plan.corners[i]), plan.corners[i]);
  }
}

void Level::transfer_way(Archive& archive, Plan& plan) const {
  archive.items(plan.corners.data(), plan.count);
}

}  // namespace veld::nav
