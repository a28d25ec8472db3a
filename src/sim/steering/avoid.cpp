// Runs `avoid-agents`, which has the last word on what an agent asks for.
#include "behaviours/avoid_agents.hpp"
#include "behaviours/navigate.hpp"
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

/// One that has arrived, and has stood since, rests at that goal in whatever state. Those who come
/// later stop against it.
template <int N>
void keep_resting(const SteerJob& job, std::uint32_t key, std::uint32_t state) {
  using behaviours::flags_key;
  const std::span goals = std::span(job.herd.blackboard)
                              .subspan(job.species.errand_key.value_or(0) + behaviours::goal_key);
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    float* const flags = job.blackboard(job.species.way_key.value_or(0) + flags_key) + at;
    const WordLanes bits = to_word(load(flags));
    const Mask arrived = both(in_state(job, at, state),
                              to_real(bits & std::uint32_t{behaviours::has_arrived}) > 0.0F);
    if (!any(arrived)) continue;
    const Mask stays =
        both(load(&job.steering.goal_weight[at]) == 0.0F,
             either(load(&job.steering.speed[at]) == 0.0F,
                    job.species.steering(state).behaviours.empty() ? arrived : !arrived));
    const Vecs<N> offset = offset_between(load<N>(job.herd.position, job.first + at),
                                          load<N>(goals, job.first + at), job.settings.space);
    store_where(both(arrived, stays), length(level(offset, job.level_axis())) + 1.0F,
                job.blackboard(key + rest_key) + at);
    store_where(both(arrived, !stays), to_real(bits & ~std::uint32_t{behaviours::has_arrived}),
                flags);
  }
}

template <int N>
void avoid(const SteerJob& job, std::uint32_t key) {
  Channel gives{};
  for (std::uint32_t state = 0; state < job.species.steering_states(); ++state) {
    const std::vector<CompiledBehaviour>& constraints = job.species.steering(state).constraints;
    // To the others, one that cannot move is one that makes no way.
    if (constraints.empty() || !constraints.back().is<AvoidAgents>() || job.body.speed == 0 ||
        job.species.steering(state).holds_ground)
      continue;
    Agents<N> agents(job, constraints.back(), state);
    avoid_each(agents, key, gives);
    job.notify(&Observer::on_behaviour, job, state, constraints.back());
  }
  // The others start afresh when they next avoid.
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    const Mask idle = load(&gives[at]) == 0.0F;
    for (std::uint32_t which = give_key; which <= blocked_key && any(idle); ++which) {
      store_where(idle, 0.0F, job.blackboard(key + which) + at);
    }
  }
  for (std::uint32_t state = 0; state < job.species.steering_states() && job.species.errand_key;
       ++state) {
    if (behaviours::navigate_of(job.species.steering(state)) == nullptr)
      keep_resting<N>(job, key, state);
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
