#pragma once

#include <optional>

#include "json.hpp"
#include "veld/world.hpp"

namespace veld::studio {

/// Keeps the last step of the selected agent, so that the page can tell why it died.
class DeathWatch {
 public:
  /// Called whenever the world has moved, and `agent` is the one that it explains.
  void look(const World& world, AgentId agent);
  /// For a future that will not happen.
  void forget_after(std::uint64_t step);
  /// Sets the `death` and the `explanation` of a status, if that agent has died by now.
  void add_to(Json& status, const World& world, AgentId agent) const;

 private:
  AgentId dead_;
  std::uint64_t step_ = 0;
  Json cause_;
  Json last_step_;
};

}  // namespace veld::studio
