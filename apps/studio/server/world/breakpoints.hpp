#pragma once

#include <optional>
#include <string>
#include <vector>

#include "json.hpp"
#include "veld/world.hpp"
#include "world/step_copy.hpp"

namespace veld::studio {

struct Breakpoint {
  std::string species{};
  std::optional<std::string> when{};  // an expression; with none, it waits for `state`
  std::string state{};                // any, if empty
  AgentId agent{};                    // any, if nobody
};

/// Why the world paused by itself.
struct Stop {
  std::string why{};
  std::optional<int> breakpoint{};
  std::vector<AgentId> agents{};  // all who met one
};

class Breakpoints {
 public:
  /// Returns its id. Throws `Error` for a name or an expression that the world does not know.
  int add(Breakpoint breakpoint, const World& world);
  void remove(int id);

  [[nodiscard]] bool empty() const { return armed_.empty(); }
  /// For a world that starts anew, in which nothing has been true yet.
  void forget_agents();

  /// These two go round each step. An expression is true in the step in which a brain would find
  /// it so. One that the rules no longer allow stops the world once, and goes.
  void before_step(const World& world);
  std::optional<Stop> check(const World& world);

  [[nodiscard]] Json json() const;

 private:
  struct Armed : Breakpoint {
    int id = 0;
    std::vector<std::string> vars{};  // that the expression reads
    std::string error{};              // why it can no longer be worked out
    // These two are in order.
    std::vector<AgentId> true_at_start{};  // of this step
    std::vector<AgentId> true_of{};        // in the last step
  };

  std::vector<AgentId> newly_true(Armed& armed, const World& world);
  std::vector<AgentId> true_once_vars_changed(const Armed& armed, const World& world);

  std::vector<Armed> armed_;
  int last_id_ = 0;
  StepCopy copy_;
};

}  // namespace veld::studio
