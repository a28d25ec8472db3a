#pragma once

#include <span>

#include "scene/compiled/scene.hpp"
#include "sim/state/herd.hpp"

namespace veld {

/// How far above its position each agent sees and is seen, as it stood at the start of the step.
class Eyes {
 public:
  /// Every index of an id is below `indices`.
  void update(const CompiledScene& scene, std::span<const Herd> herds, std::size_t indices,
              const Ground& ground);

  [[nodiscard]] float of(std::uint32_t index) const {
    return index < heights_.size() ? heights_[index] : 0;
  }
  [[nodiscard]] float lowest() const { return lowest_; }
  [[nodiscard]] float highest() const { return highest_; }

 private:
  Array<float> heights_;  // by index
  float lowest_ = 0;
  float highest_ = 0;
};

[[nodiscard]] bool takes_lines_of_sight(const CompiledSpecies& species);

}  // namespace veld
