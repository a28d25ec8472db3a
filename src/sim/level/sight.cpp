#include "sim/level/sight.hpp"

#include "sim/level/mesh_spots.hpp"
#include "space/obstacles/occlusion.hpp"

namespace veld {

const MeshSpot& LinesOfSight::own_spot() {
  if (!spot_) spot_ = spot_of(around_->level, *block_, at_, eye_);
  return *spot_;
}

bool LinesOfSight::hide(std::uint32_t index, Point offset) {
  const Point other = eye_ + offset;
  if (around_->ray_cast) return !around_->ray_cast(to_vec3(eye_), to_vec3(other));
  const float polygon = polygons_ != nullptr ? polygons_[index] : 0;
  const MeshSpot spot{to_vec3(other), polygon > 0 ? to_word(polygon) - 1 : no_index};
  return !around_->level.sees(own_spot(), spot) || !around_->clear_of_obstacles(eye_, other);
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
  if (around_->ray_cast) return false;
  const Bounds shape = in_world(box);
  const bool on_polygons = polygons_ != nullptr && node.best.value == 0;
  return around_->level.hides_all(own_spot(), shape, node.count(), on_polygons) ||
         (!around_->obstacles.empty() &&
          is_behind_an_obstacle(around_->obstacles, eye_, shape, around_->found));
}

bool LinesOfSight::hide_none(const Bounds& box, const KdTree::Node& node) {
  if (around_->ray_cast) return false;
  Bounds between = in_world(box);
  between.include(in_world({}));
  const auto is_open = [&](const Bounds& area) {
    if (!around_->level.hides_none(area, node.count())) return false;
    if (around_->obstacles.empty()) return true;
    around_->obstacles.find(area, around_->found);
    return around_->found.pieces.empty();
  };
  if (open_ground_ != nullptr && open_ground_->holds(between)) return true;
  if (!is_open(between)) return false;

  // The next watchers stand close by, and will ask for much the same.
  for (int axis = 0; axis < block_->herd.dimensions && open_ground_ != nullptr; ++axis) {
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
