// Runs `avoid-agents`, which has the last word on what an agent asks for.
#include "behaviours/avoid_agents.hpp"
#include "sim/steering/steering.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/steering/avoid.cpp"
#include <hwy/foreach_target.h>

#include "sim/steering/agents-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

using behaviours::AvoidAgents;

/// Marks those who have avoided with their `give`, which is above 0.
template <int N>
HWY_NOINLINE VELD_FLATTEN void avoid_each(Agents<N>& agents, std::uint32_t key, Channel& gives) {
  const rule::OrcaRules rules = agents.behaviour.template as<AvoidAgents>().rules(agents);
  while (agents.next()) {
    AvoidAgents::avoid(agents, rules);
    store_where(agents.active, agents.recall(key + give_key), &gives[agents.at]);
  }
}

template <int N>
void avoid(const SteerJob& job, std::uint32_t key) {
  Channel gives{};
  for (std::uint32_t state = 0; state < job.species.states.size(); ++state) {
    const std::vector<CompiledBehaviour>& constraints = job.species.states[state].constraints;
    if (constraints.empty() || !constraints.back().is<AvoidAgents>()) continue;
    Agents<N> agents(job, constraints.back(), state);
    avoid_each(agents, key, gives);
    job.notify(&Observer::on_behaviour, job, state, constraints.back());
  }
  // The others start afresh when they next avoid.
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    const Mask idle = load(&gives[at]) == 0.0F;
    for (std::uint32_t which = give_key; which <= stalled_key && any(idle); ++which) {
      store_where(idle, 0.0F, job.blackboard(key + which) + at);
    }
  }
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::phase::avoid(const SteerJob& job) {
  if (const auto key = job.species.avoidance_key) VELD_DISPATCH_FOR(job, avoid)(job, *key);
}
#endif
