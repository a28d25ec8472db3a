#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "veld/agent_id.hpp"
#include "veld/vec3.hpp"

namespace veld {

/// Why one agent did what it did in one step. Its `string_view`s last as long as the world.
struct Explanation {
  struct Number {
    std::string name{};
    float value = 0;
  };

  /// A sense works out only what the brain reads, and the rest is absent.
  struct Sensed {
    std::string_view name{};
    std::optional<float> count{};
    std::optional<Vec3> target{};  ///< Where it is, or was last found.
    float distance = 0;
    AgentId agent{};  ///< Nobody for a noise or a memory.
    bool remembered = false;
    bool hesitates = false;  ///< It has someone in view, and its `reaction` is not over.
  };

  /// How the places of a spot stood in that step, whether or not the agent chose in it.
  struct Spot {
    enum class Verdict {
      scored,
      ruled_out,  ///< By `where`.
      taken,      ///< It is within `apart` of another agent's.
      no_way,
    };
    struct Candidate {
      Vec3 position{};
      Verdict verdict = Verdict::scored;
      float score = 0;  ///< This and the next are 0 unless it is scored.
      float walk = 0;
    };

    std::string_view name{};
    float spacing = 1;
    std::optional<Vec3> chosen{};  ///< As the step ended.
    /// The scored ones are first, the best first. None if its `around` is unknown, or a term of its
    /// `where` is false for every place.
    std::vector<Candidate> candidates{};
  };

  struct Received {
    std::string_view signal{};
    AgentId sender{};
    float value = 0;
  };

  struct Thought {
    std::string_view network{};
    std::vector<Number> inputs{};  ///< None if it kept its outputs from an earlier step.
    std::vector<Number> outputs{};
  };

  /// A condition or a score that was worked out.
  struct Check {
    std::string_view state{};  ///< That holds it; empty for the brain.
    std::string purpose{};     ///< "go to flee", "signal bite", "enter", "score", ...
    std::string formula{};
    std::vector<Number> terms{};
    float value = 0;
  };

  /// One behaviour's part in the steering.
  struct Pull {
    std::string behaviour{};
    std::string_view target{};
    float weight = 0;  ///< 0 if it had nothing to say, or only changed what the others asked.
    Vec3 change{};     ///< The change of velocity that it asked for, times its weight.
    float share = 0;   ///< The length of that, over the lengths of all.
  };

  /// A place that it holds, or asked for.
  struct Claim {
    std::string_view pool{};  ///< The name that `offers` gives it, or else the state's.
    AgentId target{};
    std::uint32_t places = 0;
    std::vector<AgentId> holders{};  ///< As the step began.
    bool holds = false;
  };

  /// A state with `choose="plan"` that it is in, or tried to enter.
  struct Plan {
    std::string_view state{};
    std::string goal{};
    std::vector<std::string_view> steps{};  ///< Of a long plan, 16 at a time.
    std::size_t begun = 0;                  ///< How many of those it has begun.
    float cost = 0;
    /// Why it has no plan: a sentence for each obstacle. Empty if it has one.
    std::vector<std::string> obstacles{};
  };

  /// A state that it is in, and the routine that this uses.
  struct Use {
    std::string_view state{};
    std::string_view routine{};
  };

  AgentId agent{};
  std::uint64_t step = 0;  ///< The value of `World::steps` after it.
  std::string_view species{};
  /// These two go from the outermost state to the innermost.
  std::vector<std::string_view> states_before{};
  std::vector<std::string_view> states_after{};
  /// These three are as the step began.
  Vec3 position{};
  Vec3 velocity{};
  std::vector<Number> vars{};

  std::vector<Sensed> senses{};
  std::vector<Received> signals{};
  std::vector<Thought> thoughts{};
  std::vector<Check> checks{};         ///< In the order they were tried.
  std::vector<std::string> actions{};  ///< Those that ran.
  std::vector<Pull> pulls{};
  Vec3 acceleration{};  ///< What came of it, within the body's limits.
  std::vector<Spot> spots{};

  std::vector<Claim> claims{};
  std::vector<Plan> plans{};
  /// These two are as the step ended. Each list goes from the outermost state to the innermost.
  std::vector<std::vector<std::string_view>> parallel_states{};
  std::vector<Use> routines{};
};

}  // namespace veld
