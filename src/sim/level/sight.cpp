#include "sim/level/sight.hpp"

#include "space/obstacles/occlusion.hpp"

namespace veld {

bool LinesOfSight::hide(std::uint32_t index, Point offset) {
  return !around_->sees(position_, eye_, position_ + offset,
                        open_ground_ != nullptr ? around_->eyes.of(index) : eye_);
}

/// A little, so that no rounding puts a member outside it.
Bounds LinesOfSight::widened(Bounds box) const {
  for (int axis = 0; axis < block_->herd.dimensions; ++axis) {
    const float margin = 0.01F + max(abs(box.low[axis]), abs(box.high[axis])) * 1e-5F;
    box.low[axis] -= margin;
    box.high[axis] += margin;
  }
  return box;
}

Bounds LinesOfSight::eyes_in(const Bounds& box) const {
  const Point up = unit_along(block_->up());
  return widened({position_ + box.low + up * around_->eyes.lowest(),
                  position_ + box.high + up * around_->eyes.highest()});
}

bool LinesOfSight::hide_all(const Bounds& box, const KdTree::Node& node) {
  if (around_->ray_cast) return false;
  const Bounds shape = eyes_in(box);
  return around_->level.unfiltered().hides_all(eye(), shape, node.count()) ||
         (!around_->obstacles.empty() &&
          is_behind_an_obstacle(around_->obstacles, eye(), shape, around_->found));
}

bool LinesOfSight::hide_none(const Bounds& box, const KdTree::Node& node) {
  if (around_->ray_cast || around_->ground.exists()) return false;
  Bounds between = eyes_in(box);
  between.include(widened({eye(), eye()}));
  const auto is_open = [&](const Bounds& area) {
    if (!around_->level.unfiltered().hides_none(area, node.count())) return false;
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
