// The behaviours that change what the others have asked for, and the band that a flyer keeps to.
#include "sim/phases.hpp"
#include "sim/witness.hpp"
#include "steer/contain.hpp"
#include "steer/flight.hpp"
#include "steer/obstacles.hpp"
#include "steer/traffic.hpp"
#include "steer/wander.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/amend.cpp"
#include <hwy/foreach_target.h>

#include "sim/few-inl.hpp"
#include "sim/ground-inl.hpp"
#include "sim/inputs-inl.hpp"
#include "sim/pieces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

/// A body that cannot slow down must be asked to turn, and level. Braking would only tip it up or
/// down.
template <int N>
Vecs<N> as_a_turn(const Block& block, std::size_t at, Vecs<N> wanted) {
  if (block.species.body.min_speed == 0) return wanted;
  const int up = block.up();
  const Vecs<N> onward = direction(level(load<N>(block.herd.heading, block.first + at), up));
  return wanted - level(wanted, up) + rule::turn_back(level(wanted, up), onward, up);
}

template <int N>
void jitter(const Inputs<N>& in) {
  const Block& block = in.block;
  const WordLanes key =
      random_key(block.settings.seed, Stream::jitter, in.behaviour.number, block.step);
  in.amend_to(rule::jitter(in.wanted(), random_word(key, in.index()),
                           in.setting(0) * radians_per_degree, block.level_axis()),
              in.speaks);
}

template <int N>
void contain(const Inputs<N>& in) {
  const Fence& fence = *in.behaviour.fence;
  rule::Mover<Lanes, N> self = in.mover();
  self.position = self.position + fence.to_nearest_image(self.position, in.block.settings.space);
  const Vecs<N> wanted = in.wanted();
  const Vecs<N> kept = rule::contain(fence, self, wanted, max(in.setting(1), in.dt()),
                                     in.goal_distance() == infinity);
  in.amend_to(as_a_turn(in.block, in.at, kept), dot(kept - wanted, kept - wanted) > 0.0F);
}

template <int N>
void avoid_obstacles(const Inputs<N>& in) {
  const Block& block = in.block;
  const rule::Mover<Lanes, N> self = in.mover();
  const float radius = self.radius + in.setting(1);
  const auto [ahead, pace] = split(in.wanted());
  const Lanes goal_distance = in.goal_distance();
  const Vecs<N> to_goal =
      select(goal_distance < infinity, in.to_goal(), broadcast<Lanes, N>(unit_along(0) * endless));
  Lanes reach = rule::feeler_reach(self, pace, goal_distance, in.setting(0), in.setting(1));
  if (block.settings.map) reach = min(reach, farthest_wall);

  const Lanes searched = reach * (block.obstacles.longest_shift() > 0 ? 2.01F : 1.01F) + radius;
  const Mask looks = both(in.speaks, reach > 0.0F);
  Lanes room_below = infinity;
  Lanes room_above = infinity;
  if constexpr (N == 3) {
    const CompiledBody& body = in.body();
    if (!body.walks && (block.ground.exists() || body.has_band())) {
      const Lanes altitude =
          self.position[self.up] - ground_under(block.ground, self.position, looks);
      room_below = altitude - max(body.min_altitude, block.ground.exists() ? 0 : -infinity);
      room_above = body.max_altitude - altitude;
    }
  }

  const std::span notes = std::span(block.herd.notes).subspan(in.behaviour.note);
  const Vecs<N> resolved = load<N>(notes, block.first + in.at);
  store_where(in.speaks, zero<Lanes, N>(), notes, block.first + in.at);
  for (NearPieces<N> near(block, self.position, searched, looks, radius); near.next();) {
    const rule::Feeler<Lanes, N> feeler{
        self, near.pieces(), radius, select_or_zero(near.group(), reach), room_below, room_above};
    Vecs<N> resolve = resolved;
    in.amend_to(rule::steer_round(feeler, ahead, to_goal, in.body().walks, resolve) * pace,
                near.group());
    store_where(near.group(), resolve, notes, block.first + in.at);
  }
}

template <int N>
void queue(const Inputs<N>& in) {
  const Few<N> few(in.block, in.reading().bodies, in.at);
  const rule::Mover<Lanes, N> self = in.mover();
  auto [ahead, pace] = split(in.wanted());
  for (std::size_t slot = 0; slot < few.size(); ++slot) {
    pace = min(pace, rule::pace_behind(self, few.met(slot), ahead, max(in.setting(0), in.dt())));
  }
  in.amend_to(ahead * pace, in.speaks);
}

template <int N>
void amend_by(const Inputs<N>& in) {
  switch (in.behaviour.row->kind) {
    case BehaviourKind::face:
      return store_where(both(in.speaks, in.has_target()), direction(in.to_target()),
                         in.block.scratch.facing, in.at);
    case BehaviourKind::jitter:
      return jitter(in);
    case BehaviourKind::contain:
      return contain(in);
    case BehaviourKind::avoid_obstacles:
      return avoid_obstacles(in);
    case BehaviourKind::queue:
      return queue(in);
    default:
      return;
  }
}

/// It heeds the ground under it, and the ground where it will be by the time it could level off.
void keep_altitude(const Block& block) {
  const CompiledBody& body = block.species.body;
  const float dt = block.settings.step_seconds();
  const int up = block.up();
  const Lanes seconds =
      rule::seconds_to_level(body.speed, body.force, rule::reaction_time(1.0F, body.gain, dt));
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const Mask all = first_lanes(block.count - at);
    const Vecs<3> position = load<3>(block.herd.position, block.first + at);
    const Vecs<3> wanted = wanted_at<3>(block, at);
    const Vecs<3> ahead = position + wanted * seconds;
    const Lanes here = ground_under(block.ground, position, all);
    const Lanes there = ground_under(block.ground, ahead, all);
    const Lanes between = ground_under(block.ground, lerp(position, ahead, 0.5F), all);
    // The nearer ground has to be cleared in half the time.
    const Lanes soon = position[up] - max(here, between) - body.min_altitude;
    const Lanes below = min(position[up] - there - body.min_altitude, min(soon, soon * 2.0F));
    const Lanes above = body.max_altitude + min(here, there) - position[up];

    const Lanes speed = max(load(&block.scratch.asked_speed[at]), body.speed * 0.25F);
    Vecs<3> kept = rule::keep_altitude(wanted, below, above, seconds, speed, up);
    // One that cannot slow down has to go somewhere else instead.
    const auto [onward, pace] = split(level(kept, up));
    kept = kept + onward * max(body.min_speed - pace, 0.0F);
    want_at(block, at, kept[up] != wanted[up], as_a_turn(block, at, kept));
  }
}

template <int N>
void amend_in(const Block& block) {
  // The band comes first too, so that the others see the level course that it leaves.
  if (block.species.body.has_band() && block.species.amends) keep_altitude(block);
  if (block.witness != nullptr) block.witness->note_band(block);
  for (std::uint32_t state = 0; state < block.species.states.size(); ++state) {
    const std::vector<CompiledBehaviour>& amendments = block.species.states[state].amendments;
    if (amendments.empty() || !is_anyone_in(block, state)) continue;
    for (const CompiledBehaviour& behaviour : amendments) {
      if (behaviour.row->kind == BehaviourKind::avoid_agents) continue;
      for (Inputs<N> in(behaviour, state, block); in.next();) amend_by(in);
      if (is_witnessed_in(block, state)) block.witness->note_pull(behaviour, nullptr, block);
    }
  }
  if (block.species.body.has_band()) keep_altitude(block);
  if (block.witness != nullptr) block.witness->note_band(block);
}

void amend(const Block& block) { (block.herd.dimensions == 2 ? amend_in<2> : amend_in<3>)(block); }

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::phase::amend(const Block& block) {
  if (block.species.amends || block.species.body.has_band())
    VELD_DISPATCH(block.simd, amend)(block);
}
#endif
