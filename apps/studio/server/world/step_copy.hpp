#pragma once

#include <optional>
#include <span>
#include <string>

#include "veld/world.hpp"

namespace veld::studio {

/// Finds out what brains saw in the middle of a step, on a copy of the world from before it.
class StepCopy {
 public:
  /// Called before the step.
  void save(const World& world) { world.save(start_); }

  /// The world as some agents of a species had it: all as the step began, but for their own vars,
  /// which are as they last read them. `world` has taken the step, and some may have died in it.
  [[nodiscard]] const World& as_seen_by(std::span<const AgentId> agents,
                                        std::span<const std::string> vars,
                                        const std::string& species, const World& world);

 private:
  World& rewound(const World& world);
  std::optional<Explanation> last_step_of(AgentId dead, const World& world);

  Snapshot start_;
  std::optional<World> copy_;
};

}  // namespace veld::studio
