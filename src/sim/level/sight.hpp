
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/level/surroundings.hpp"
#include "space/neighbours/tree_search.hpp"

namespace veld {

/// What hides others, and noises, from one agent of a block.
class LinesOfSight final : public Occluders {
 public:
  /// `open_ground` is a box with nothing in it, which those who watch for agents share. Without it
  /// the lines are to noises, which are made at the height of the listener's own ears.
  LinesOfSight(const Block& block, const Surroundings& around, std::size_t at,
               Bounds* open_ground = nullptr)
      : block_(&block),
        around_(&around),
        position_(block.position(at)),
        eye_(around.eyes.of(block.herd.index[block.first + at])),
        open_ground_(open_ground) {}

  [[nodiscard]] bool hide(std::uint32_t index, Point offset) override;
  [[nodiscard]] bool hide_all(const Bounds& box, const KdTree::Node& node) override;
  [[nodiscard]] bool hide_none(const Bounds& box, const KdTree::Node& node) override;

 private:
  [[nodiscard]] Point eye() const { return position_ + unit_along(block_->up()) * eye_; }
  /// From a box of offsets to one of the eyes of those in it.
  [[nodiscard]] Bounds eyes_in(const Bounds& box) const;
  [[nodiscard]] Bounds widened(Bounds box) const;

  const Block* block_;
  const Surroundings* around_;
  Point position_;
  float eye_;
  Bounds* open_ground_;
};

}  // namespace veld
