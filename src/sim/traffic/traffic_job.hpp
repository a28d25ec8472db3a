#pragma once

#include "sim/planning/walker.hpp"
#include "sim/state/id_pool.hpp"

namespace veld {

/// What the agents' turns are worked out from, between the planning and the blocks of a step.
struct TrafficJob {
  const CompiledScene& scene;
  std::span<Herd> herds;
  IdPool& ids;
  Navigator& navigator;
  const Occlusion& occlusion;
  std::uint64_t step;

  [[nodiscard]] Walker walker(Address address) const {
    return {scene, herds, navigator, occlusion, address};
  }
  /// Whether a herd finds its way over the ground, and avoids others.
  [[nodiscard]] bool may_jam(std::size_t herd) const {
    const CompiledSpecies& species = scene.species[herd];
    return species.avoidance_key && species.errand_key && !species.body.on_tiles &&
           (herds[herd].dimensions == 2 || species.body.walks);
  }
  [[nodiscard]] std::uint64_t steps_in(float seconds) const {
    return static_cast<std::uint64_t>(clamp(seconds * scene.settings.rate, 1.0F, 1e9F));
  }
};

}  // namespace veld
