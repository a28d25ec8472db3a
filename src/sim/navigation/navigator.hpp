#pragma once

#include <span>
#include <vector>

#include "sim/navigation/level_changes.hpp"
#include "sim/navigation/planner.hpp"
#include "sim/navigation/shared_field.hpp"

namespace veld {

/// All that a world keeps of its level: how each species meets it, and the ways on it.
class Navigator {
 public:
  /// One for each species. They take over the levels and fields that still serve.
  [[nodiscard]] std::vector<SpeciesLevel> levels_for(const CompiledScene& scene) const;
  void adopt(std::vector<SpeciesLevel> levels) noexcept;
  [[nodiscard]] const SpeciesLevel& of(std::size_t herd) const { return levels_[herd]; }
  [[nodiscard]] std::span<const SpeciesLevel> levels() const { return levels_; }

  /// Shares the step's budget evenly among the planner and the fields that are being built.
  void plan(const CompiledScene& scene, std::span<const Herd> herds, std::uint64_t step,
            const Occlusion& occlusion);

  Planner planner;
  LevelChanges changes;

 private:
  void take_requests(const CompiledSpecies& species, const Herd& herd, const SpeciesLevel& own);

  std::vector<SpeciesLevel> levels_;
  Array<SharedField*> fields_;  // each once
};

/// Null if the state has none.
[[nodiscard]] const CompiledBehaviour* navigate_of(const CompiledState& state);

}  // namespace veld
