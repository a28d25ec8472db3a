// Runs the constraints of each agent's state, and keeps a flyer in its band of altitudes.
#include "behaviours/all.hpp"
#include "sim/steering/steering.hpp"
#include "steer/flight.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/steering/constrain.cpp"
#include <hwy/foreach_target.h>

#include "sim/steering/agents-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

template <int N, class Kind>
HWY_NOINLINE void constrain_each(Agents<N>& agents) {
  if constexpr (Kind::description.gives == Gives::constraint) {
    const auto& behaviour = agents.behaviour.template as<Kind>();
    if constexpr (requires { behaviour.begin_block(agents); }) behaviour.begin_block(agents);
    while (agents.next()) behaviour.constrain(agents);
  }
}

template <int N, class... Kinds>
void constrain_by(const SteerJob& job, const CompiledBehaviour& behaviour, std::uint32_t state,
                  TypeList<Kinds...> /*list*/) {
  static constexpr std::array loops{constrain_each<N, Kinds>...};
  Agents<N> agents(job, behaviour, state);
  loops[behaviour.type->number](agents);
  job.notify(&Observer::on_behaviour, job, state, behaviour);
}

/// It makes for the nearest place, as there may be none below it.
void land_on_mesh(const SteerJob& job, const nav::Level& mesh, Lanes seconds) {
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    const Mask who = both(first_lanes(job.count - at), !(load(job.states + at) == no_state));
    std::array<std::array<float, lane_count>, 3> offsets{};
    for_each_lane(who, [&](std::size_t lane) {
      const Point position = job.position(at + lane);
      Point offset = to_point(mesh.nearest(position).position) - position;
      // The nearest may be behind a wall or over a roof.
      if (job.around.level.cast({to_vec3(position)}, offset - limit(offset, 2 * job.body.radius))
              .blocked)
        offset = unit_along(job.up()) * -job.body.speed;
      for (int axis = 0; axis < 3; ++axis) offsets[axis][lane] = offset[axis];
    });
    const Vecs<3> offset{
        {load(offsets[0].data()), load(offsets[1].data()), load(offsets[2].data())}};
    want_at(job, at, who, limit(offset * (1.0F / seconds), Lanes(job.body.speed)));
  }
  job.notify(&Observer::on_altitude_band, job);
}

/// It heeds the ground under it, and the ground where it will be by the time it could level off.
void keep_altitude(const SteerJob& job) {
  const CompiledBody& body = job.body;
  const float dt = job.dt();
  const int up = job.up();
  const Lanes seconds =
      rule::seconds_to_level(body.speed, body.force, rule::reaction_time(1.0F, body.gain, dt));
  if (job.species.landed_key && &body == &job.species.bodies[job.species.landing_body].body) {
    const nav::Level& level = *job.navigator.of(job.herd_number).level;
    if (level.mesh() != nullptr) return land_on_mesh(job, level, seconds);
  }
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    const Mask all = first_lanes(job.count - at);
    const Vecs<3> position = load<3>(job.herd.position, job.first + at);
    const Vecs<3> wanted = wanted_at<3>(job, at);
    const Vecs<3> ahead = position + wanted * seconds;
    const Lanes here = ground_under(job.around.ground, position, all);
    const Lanes there = ground_under(job.around.ground, ahead, all);
    const Lanes between = ground_under(job.around.ground, lerp(position, ahead, 0.5F), all);
    // The nearer ground has to be cleared in half the time.
    const Lanes soon = position[up] - max(here, between) - body.min_altitude;
    const Lanes below = min(position[up] - there - body.min_altitude, min(soon, soon * 2.0F));
    const Lanes above = body.max_altitude + min(here, there) - position[up];

    const Lanes speed = max(load(&job.steering.speed[at]), body.speed * 0.25F);
    Vecs<3> kept = rule::keep_altitude(wanted, below, above, seconds, speed, up);
    // One that cannot slow down has to go somewhere else instead.
    const auto [onward, pace] = split(level(kept, up));
    kept = kept + onward * max(body.min_speed - pace, 0.0F);
    const Vecs<3> heading = load<3>(job.herd.heading, job.first + at);
    want_at(job, at, kept[up] != wanted[up], rule::as_a_turn(kept, heading, body.min_speed, up));
  }
  job.notify(&Observer::on_altitude_band, job);
}

template <int N>
void constrain(const SteerJob& job) {
  // The band comes first too, so that the others see the level course that it leaves.
  if (job.body.has_band() && job.species.has_constraints) keep_altitude(job);
  for (std::uint32_t state = 0; state < job.species.steering_states(); ++state) {
    const std::vector<CompiledBehaviour>& constraints = job.species.steering(state).constraints;
    if (constraints.empty() || !is_anyone_in(job, state)) continue;
    for (const CompiledBehaviour& behaviour : constraints) {
      if (behaviour.gives == Gives::constraint)
        constrain_by<N>(job, behaviour, state, behaviours::All{});
    }
  }
  if (job.body.has_band()) keep_altitude(job);
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::phase::constrain(const SteerJob& job) {
  if (job.species.has_constraints || job.body.has_band()) VELD_DISPATCH_FOR(job, constrain)(job);
}
#endif
