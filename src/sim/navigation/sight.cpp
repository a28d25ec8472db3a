#include "sim/navigation/sight.hpp"

#include <algorithm>

#include "navmesh/graph.hpp"
#include "sim/navigation/footing.hpp"
#include "sim/navigation/navigator.hpp"
#include "space/shadow.hpp"
#include "space/tiles.hpp"

namespace veld {
namespace {

/// The navmesh, if its edges stop this species' sight.
const NavMesh* mesh_for_sight(const Block& block) {
  return block.navigator.ray_cast || !block.species.body.walks ? nullptr
                                                               : block.settings.mesh.get();
}

}  // namespace

bool Sightlines::clear(Point from, Point to, float radius) const {
  if (ray_cast) return ray_cast(to_vec3(from), to_vec3(to));
  if (settings.map && !is_clear_ray(settings.terrain(), from, to)) return false;
  if (obstacles.empty()) return true;
  const Point rim{{radius, radius, settings.space.dimensions == 3 ? radius : 0}};
  Bounds box{from - rim, from + rim};
  box.include({to - rim, to + rim});
  obstacles.find(box, found);
  return std::none_of(found.pieces.begin(), found.pieces.end(), [&](const Piece& piece) {
    return cast(piece, ball_beside(piece, from, radius), to - from).share < infinity;
  });
}

Sightlines sightlines_of(const Block& block) {
  return {block.settings, block.obstacles, block.navigator.ray_cast, block.scratch.found};
}

bool LinesOfSight::can_be_blocked(const Block& block) {
  return sightlines_of(block).know_walls() || mesh_for_sight(block) != nullptr;
}

const MeshSpot& LinesOfSight::own_spot() {
  if (!spot_) spot_ = spot_of(*block_, at_, eye_);
  return *spot_;
}

bool LinesOfSight::hide(std::uint32_t index, Point offset) {
  const Point other = eye_ + offset;
  if (const NavMesh* const mesh = mesh_for_sight(*block_)) {
    const float polygon = polygons_ != nullptr ? polygons_[index] : 0;
    const MeshSpot spot = polygon > 0 ? MeshSpot{to_vec3(other), to_word(polygon) - 1}
                                      : mesh->nearest(to_vec3(other));
    if (!mesh->visible(own_spot(), spot)) return true;
  }
  return !sightlines_of(*block_).clear(eye_, other);
}

/// A little larger, so that no rounding puts a member outside it.
Bounds LinesOfSight::in_world(const Bounds& box) const {
  Bounds result{eye_ + box.low, eye_ + box.high};
  for (int axis = 0; axis < block_->herd.dimensions; ++axis) {
    const float margin = 0.01F + max(abs(result.low[axis]), abs(result.high[axis])) * 1e-5F;
    result.low[axis] -= margin;
    result.high[axis] += margin;
  }
  return result;
}

bool LinesOfSight::hide_all(const Bounds& box, const KdTree::Node& node) {
  const Block& block = *block_;
  if (block.navigator.ray_cast) return false;
  const Bounds shape = in_world(box);
  // One who is off the mesh is taken for the nearest spot on it, which may be outside the box.
  const NavMesh* const mesh = mesh_for_sight(block);
  if (mesh != nullptr && polygons_ != nullptr && node.best.value == 0 &&
      navmesh::is_behind_an_edge(mesh->graph(), own_spot(), to_vec3(shape.low),
                                 to_vec3(shape.high))) {
    return true;
  }
  if (block.settings.map && is_behind_a_wall(block.settings.terrain(), eye_, shape, node.count()))
    return true;
  return !block.obstacles.empty() &&
         is_behind_an_obstacle(block.obstacles, eye_, shape, block.scratch.found);
}

bool LinesOfSight::hide_none(const Bounds& box, const KdTree::Node& node) {
  const Block& block = *block_;
  if (block.navigator.ray_cast || mesh_for_sight(block) != nullptr) return false;
  Bounds between = in_world(box);
  between.include(in_world({}));
  const auto is_open = [&](const Bounds& area) {
    if (block.settings.map && !has_no_walls(block.settings.terrain(), area, node.count()))
      return false;
    if (block.obstacles.empty()) return true;
    block.obstacles.find(area, block.scratch.found);
    return block.scratch.found.pieces.empty();
  };
  if (open_ground_ != nullptr && open_ground_->holds(between)) return true;
  if (!is_open(between)) return false;

  // The next watchers stand close by, and will ask for much the same.
  for (int axis = 0; axis < block.herd.dimensions && open_ground_ != nullptr; ++axis) {
    for (const float side : {-1.0F, 1.0F}) {
      Bounds wider = between;
      (side < 0 ? wider.low : wider.high)[axis] +=
          side * (between.high[axis] - between.low[axis]) / 4;
      if (is_open(wider)) between = wider;
    }
    *open_ground_ = between;
  }
  return true;
}

}  // namespace veld
