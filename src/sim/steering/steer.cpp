// Combines what the behaviours of each agent's state ask for.

#include "behaviours/all.hpp"
#include "sim/steering/steering.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/steering/steer.cpp"
#include <hwy/foreach_target.h>

#include "sim/steering/agents-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

template <int N>
inline rule::Desired<Lanes, N> with_urgency(Vecs<N> velocity) {
  return {velocity, 1.0F};
}
template <int N>
inline rule::Desired<Lanes, N> with_urgency(rule::Desired<Lanes, N> desired) {
  return desired;
}

/// A loop for each behaviour, short enough for the processor to work on several vectors at once.
template <int N, class Kind>
HWY_NOINLINE void ask_each(Agents<N>& agents) {
  if constexpr (!Kind::description.constrains()) {
    const auto& behaviour = agents.behaviour.template as<Kind>();
    if constexpr (requires { behaviour.begin_block(agents); }) behaviour.begin_block(agents);
    SteerBuffers& buffers = agents.job.buffers;
    while (agents.next()) {
      rule::Desired<Lanes, N> asked = with_urgency(behaviour.ask(agents));
      store(asked.velocity, buffers.asked, agents.at);
      store(asked.urgency, &buffers.urgency[agents.at]);
    }
    agents.rewind();
  }
}

template <int N, class... Kinds>
void ask(Agents<N>& agents, TypeList<Kinds...> /*list*/) {
  static constexpr std::array loops{ask_each<N, Kinds>...};
  loops[agents.behaviour.type->number](agents);
}

/// What a behaviour asks, as far as the body can use it.
template <int N>
VELD_INLINE Vecs<N> asked_of_body(const Agents<N>& agents) {
  const CompiledBody& body = agents.body();
  const Aim aim = agents.behaviour.aim;
  Vecs<N> asked = load<N>(agents.job.buffers.asked, agents.at);
  if (aim == Aim::reach && agents.species().has_constraints)
    agents.set_goal(agents.to_target(), agents.active);
  if (aim == Aim::reach && (body.turn_rate > 0 || body.climb)) {
    asked = agents.within_body_limits(asked, agents.to_target(), agents.target_velocity());
  }
  if (aim != Aim::other && body.min_speed > 0)
    asked = rule::turn_back(asked, agents.heading(), agents.up());
  return agents.levelled(asked);
}

/// A threat is the more of a danger the nearer it is. A push is one as far as it would change
/// course.
template <int N>
HWY_NOINLINE void add_to_context(const Agents<N>& agents, Vecs<N> asked, Lanes weight,
                                 ContextChannels& input) {
  const CompiledBehaviour& behaviour = agents.behaviour;
  const bool repels = behaviour.gives == Gives::danger;
  const bool pushes =
      repels && (behaviour.reads == Reads::neighbours || behaviour.reads == Reads::bodies);
  auto [way, speed] = split(pushes ? asked - agents.cruise() : asked);
  if (pushes) {
    weight = weight * min(speed / max(agents.speed, tiny), 1.0F);
    speed = agents.speed;
  } else if (repels && behaviour.sense) {
    const float range = max(agents.sense().range, tiny);
    weight = weight * clamp<Lanes>(2.0F - length(agents.to_target()) * (2 / range), 0.0F, 1.0F);
  }
  const Mask counts = weight > 0.0F;
  store(select(counts, way, zero<Lanes, N>()), input.way, agents.at);
  store(select_or_zero(counts, speed), &input.speed[agents.at]);
  store(select_or_zero(counts, weight), &(repels ? input.danger : input.interest)[agents.at]);
}

/// Adds it to the demand, or else makes it an input of context steering.
template <int N>
void add_behaviour(const SteerJob& job, const CompiledBehaviour& behaviour, std::uint32_t state,
                   ContextChannels* input) {
  Agents<N> agents(job, behaviour, state);
  if (behaviour.aim == Aim::leave && has_more_walls(job))
    find_walls(job, job.around, job.buffers.weights, job.buffers.walls);
  ask(agents, behaviours::All{});
  DemandChannels& demand = job.steering.demand;
  while (agents.next()) {
    Vecs<N> asked = asked_of_body(agents);
    Lanes weight = agents.weight * load(&job.buffers.urgency[agents.at]);
    Mask counts = both(agents.active, weight >= rule::least_weight);
    if (input != nullptr) {
      add_to_context(agents, asked, select_or_zero(counts, weight), *input);
      continue;
    }
    const std::size_t at = agents.at;
    store_where(counts, load<N>(demand.pull, at) + (asked - agents.velocity()) * weight,
                demand.pull, at);
    store_where(counts, load(&demand.weight[at]) + weight, &demand.weight[at]);
  }
}

/// Adds the demand so far to the groups of higher priority. After the last, they are the demand.
template <int N>
void close_group(const SteerJob& job, std::uint32_t state, bool first, bool last) {
  const CompiledBody& body = job.body;
  DemandChannels& higher = job.buffers.higher;
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    rule::Demand<Lanes, N> all = load_demand<N>(job.steering.demand, at);
    if (!first)
      all = rule::add_lower(load_demand<N>(higher, at), all, body.gain, body.force * job.dt());
    store(all.pull, higher.pull, at);
    store(all.weight, &higher.weight[at]);
    store_where(in_state(job, at, state),
                last ? all : rule::Demand<Lanes, N>{zero<Lanes, N>(), 0.0F}, job.steering.demand,
                at);
  }
  job.notify(&Observer::on_priority_group, job, state);
}

template <int N>
struct ContextInputs {
  const SteerBuffers& buffers;
  std::size_t at;

  rule::ContextInput<Lanes, N> operator[](std::size_t number) const {
    const ContextChannels& input = buffers.context[number];
    return {load<N>(input.way, at), load(&input.speed[at]), load(&input.interest[at]),
            load(&input.danger[at])};
  }
};

template <int N>
void choose_by_context(const SteerJob& job, std::uint32_t state) {
  const std::size_t count = job.species.steering(state).behaviours.size();
  const bool flies = N == 3 && !job.body.walks;
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    const ContextInputs<N> inputs{job.buffers, at};
    Lanes total = 0.0F;
    for (std::size_t i = 0; i < count; ++i) total = total + inputs[i].interest + inputs[i].danger;
    const Mask counts = both(in_state(job, at, state), total > 0.0F);
    if (!any(counts)) continue;
    want_at(
        job, at, counts,
        rule::choose_by_context(inputs, count, load<N>(job.herd.heading, job.first + at),
                                flies ? rule::all_directions : rule::level_directions, job.up()));
  }
  job.notify(&Observer::on_context_choice, job);
}

/// Works out the speed and the cruise of those in a state.
template <int N>
void begin_state(const SteerJob& job, std::uint32_t state) {
  const Channel& speeds = job.evaluate(job.species.steering(state).speed);
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    const Mask here = in_state(job, at, state);
    if (!any(here)) continue;
    const auto speed = clamp<Lanes>(load(&speeds[at]), 0.0F, job.body.speed);
    store_where(here, speed, &job.steering.speed[at]);
    store_where(here, limit(load<N>(job.herd.velocity, job.first + at), speed), job.steering.cruise,
                at);
  }
}

template <int N>
void steer_state(const SteerJob& job, std::uint32_t number, bool& walls_found) {
  const CompiledState& state = job.species.steering(number);
  const std::vector<CompiledBehaviour>& all = state.behaviours;
  const bool grouped = !state.by_context && !all.empty() && all[0].priority != all.back().priority;
  begin_state<N>(job, number);
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].aim == Aim::leave && !std::exchange(walls_found, true))
      find_walls(job, job.around.level, job.buffers.walls);
    add_behaviour<N>(job, all[i], number,
                     state.by_context ? &(job.buffers.context[i] = {}) : nullptr);
    job.notify(&Observer::on_behaviour, job, number, all[i]);
    const bool last = i + 1 == all.size();
    if (grouped && (last || all[i + 1].priority != all[i].priority)) {
      close_group<N>(job, number, all[i].priority == all[0].priority, last);
    }
  }
  if (state.by_context) choose_by_context<N>(job, number);
}

template <int N>
void steer(const SteerJob& job) {
  Steering& steering = job.steering;
  const Vecs<N> none = zero<Lanes, N>();
  const bool has_constraints = job.species.has_constraints;
  const bool has_band = job.body.has_band();
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    store(none, steering.demand.pull, at);
    store(Lanes(0.0F), &steering.demand.weight[at]);
    store(none, steering.cruise, at);
    if (has_band) store(Lanes(0.0F), &steering.speed[at]);
    if (!has_constraints) continue;
    store(none, steering.to_goal, at);
    store(none, steering.to_end, at);
    store(Lanes(0.0F), &steering.goal_weight[at]);
    store(none, steering.facing, at);
    store(none, steering.shove, at);
  }
  bool walls_found = !job.settings.has_walls() || has_more_walls(job);
  for (std::uint32_t state = 0; state < job.species.steering_states(); ++state) {
    if (is_anyone_in(job, state)) steer_state<N>(job, state, walls_found);
  }
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::phase::steer(const SteerJob& job) { VELD_DISPATCH_FOR(job, steer)(job); }
#endif
