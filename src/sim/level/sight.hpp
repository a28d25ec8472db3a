
#pragma once

#include <cstddef>
#include <cstdint>

#include <optional>

#include "sim/level/surroundings.hpp"
#include "space/neighbours/tree_search.hpp"

namespace veld {

/// What hides others, and noises, from one agent of a block.
class LinesOfSight final : public Occluders {
 public:
  /// `polygons` is as in `PublicFacts`. `open_ground` is a box with nothing in it, which watchers
  /// share.
  LinesOfSight(const Block& block, const Surroundings& around, std::size_t at,
               const float* polygons = nullptr, Bounds* open_ground = nullptr)
      : block_(&block),
        around_(&around),
        at_(at),
        eye_(block.position(at)),
        polygons_(polygons),
        open_ground_(open_ground) {}

  [[nodiscard]] bool hide(std::uint32_t index, Point offset) override;
  [[nodiscard]] bool hide_all(const Bounds& box, const KdTree::Node& node) override;
  [[nodiscard]] bool hide_none(const Bounds& box, const KdTree::Node& node) override;

 private:
  [[nodiscard]] const MeshSpot& own_spot();
  [[nodiscard]] Bounds in_world(const Bounds& box) const;

  const Block* block_;
  const Surroundings* around_;
  std::size_t at_;
  Point eye_;
  const float* polygons_;
  Bounds* open_ground_;
  std::optional<MeshSpot> spot_;
};

}  // namespace veld
