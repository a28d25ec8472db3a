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

/// Null if nobody of the block avoids in that state. To the others, one that cannot move is one
/// that makes no way.
const CompiledBehaviour* avoidance_in(const SteerJob& job, std::uint32_t state) {
  const CompiledState& own = job.species.steering(state);
  const bool avoids = !own.constraints.empty() && own.constraints.back().is<AvoidAgents>() &&
                      job.body.speed > 0 && !own.holds_ground && is_anyone_in(job, state);
  return avoids ? &own.constraints.back() : nullptr;
}

bool avoid_alike(const CompiledBehaviour& a, const CompiledBehaviour& b) {
  const auto& first = a.as<AvoidAgents>();
  const auto& second = b.as<AvoidAgents>();
  return first.horizon == second.horizon && first.swerve == second.swerve && a.sense == b.sense &&
         a.priority == b.priority;
}

/// A vector holds agents of many states, so all the states that avoid alike share one pass. Returns
/// the state after the last of those.
template <int N>
std::uint32_t add_alike_states(const Agents<N>& agents) {
  const SteerJob& job = agents.job;
  std::uint32_t state = agents.state + 1;
  for (; state < job.species.steering_states(); ++state) {
    const CompiledBehaviour* const other = avoidance_in(job, state);
    if (other == nullptr) continue;
    if (!avoid_alike(agents.behaviour, *other)) break;
    const Channel& weights = job.evaluate(other->weight);
    for (std::size_t at = 0; at < job.count; at += lane_count) {
      const Lanes given = min(load(&weights[at]), rule::greatest_weight);
      store_where(has_weight(job, at, state, given), given, &job.buffers.weights[at]);
    }
  }
  return state;
}

template <int N>
void avoid(const SteerJob& job, std::uint32_t key) {
  Channel gives{};
  for (std::uint32_t state = 0, end = 0; state < job.species.steering_states(); ++state) {
    const CompiledBehaviour* const avoidance = avoidance_in(job, state);
    if (avoidance == nullptr) continue;
    if (state >= end) {
      Agents<N> agents(job, *avoidance, state);
      end = add_alike_states(agents);
      avoid_each(agents, key, gives);
    }
    job.notify(&Observer::on_behaviour, job, state, *avoidance);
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
