#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "sim/goap/plan_search.hpp"
#include "sim/state/herd.hpp"

namespace veld {

/// The signal that the game gets from an agent whose search has passed `max_plan_nodes`.
inline constexpr std::string_view plan_limit_signal = "plan-limit";

/// The agents that want a plan. One that gets none in this step asks again.
struct PlanRequests {
  struct Request {
    std::uint32_t since = 0;  // a timestamp
    std::uint32_t index = 0;  // of the agent's id
    std::uint32_t plan = 0;   // among its species'
    Address address{};
    std::size_t first_value = 0;
    StepSet blocked = 0;
    StepSet failed = 0;
  };

  Array<Request> list;
  Array<float> values;

  /// Leaves the other empty.
  void take(PlanRequests& other);
  void clear() {
    list.clear();
    values.clear();
  }
};

/// Answers requests for plans, the oldest first, until the step's budget is spent. Agents in the
/// same situation share one search. What is kept from earlier steps only saves time: it is charged
/// to the budget as if it were searched again.
class ActionPlanner {
 public:
  PlanRequests requests;

  /// `rules` is a digest of the scene. Returns those whose search passed the limit.
  std::span<const Address> answer(const CompiledScene& scene, std::uint64_t rules,
                                  std::span<Herd> herds, std::uint64_t step);

 private:
  struct Search {
    std::size_t herd = 0;
    std::uint32_t plan = 0;
    std::size_t first_value = 0;
    Exclusions excluded{};
    FoundPlan result{};
    std::uint64_t charged_in = 0;  // which round
  };

  void answer(const PlanRequests::Request& request, const CompiledPlan& plan, Herd& herd,
              std::uint64_t step);
  /// Nothing if it would have to be charged, and `may_spend` is false.
  std::optional<FoundPlan> search(const PlanRequests::Request& request, const CompiledPlan& plan,
                                  std::span<const float> values, Exclusions excluded,
                                  bool may_spend);

  PlanSearch search_;
  Array<Search> searches_;
  Array<float> values_;
  HashIndex index_;
  std::uint64_t rules_ = 0;
  std::uint64_t round_ = 0;
  std::int64_t budget_ = 0;
  Array<Address> past_the_limit_;
};

}  // namespace veld
