// Hands each behaviour's rule its inputs. This is a part of steer.cpp, and Highway compiles it once
// for each target, so its guard toggles.
#if defined(VELD_BEHAVIOURS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VELD_BEHAVIOURS_INL
#undef VELD_BEHAVIOURS_INL
#else
#define VELD_BEHAVIOURS_INL
#endif

#include "math/angle.hpp"
#include "math/random.hpp"
#include "sim/block.hpp"
#include "sim/custom.hpp"
#include "space/edges.hpp"
#include "steer/obstacles.hpp"
#include "steer/traffic.hpp"

#include "steer/arrive.hpp"
#include "steer/basic.hpp"
#include "steer/body.hpp"
#include "steer/evade.hpp"
#include "steer/flock.hpp"
#include "steer/intercept.hpp"
#include "steer/potential.hpp"
#include "steer/projectile.hpp"
#include "steer/pursue.hpp"
#include "steer/seek.hpp"
#include "steer/surround.hpp"
#include "steer/wander.hpp"
#include "veld/tile_chase.hpp"

#include "sim/few-inl.hpp"
#include "sim/groups-inl.hpp"
#include "sim/inputs-inl.hpp"
#include "sim/navigate-inl.hpp"
#include "sim/pieces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE::behaviours {

template <int N>
Vecs<N> close_on(const Inputs<N>& in, Vecs<N> to_goal, Vecs<N> goal_velocity) {
  return rule::close_on(in.mover(), to_goal, goal_velocity);
}

template <int N>
Vecs<N> push_of_nearest(const Inputs<N>& in) {
  const Lanes distance = load(&in.reading().distance[in.at]);
  const Lanes crowding = rule::Room(in.setting(0)).crowding(distance * distance);
  return with_parting(in, rule::push_from(in.to_target() * crowding, in.setting(0)), crowding);
}

template <int N>
VELD_INLINE Wish<N> separate(const Inputs<N>& in) {
  const Vecs<N> urge = in.setting(1) == 0 ? push(in) : push_of_nearest(in);
  return {rule::separate(in.cruise(), urge, in.speed),
          select_or_zero(dot(urge, urge) > 0.0F, 1.0F)};
}

template <int N>
VELD_INLINE Vecs<N> wander(const Inputs<N>& in) {
  const Block& block = in.block;
  const WordLanes key = random_key(block.settings.seed, Stream::wander, in.behaviour.number, 0);
  const Vecs<N> course = rule::wander_course<N>(
      random_word(key, in.index()),
      rule::count_periods(static_cast<double>(block.step) / block.settings.rate, in.setting(1)));
  // The turn is for a weight of 1, so that a greater weight does turn harder.
  const float reaction = rule::reaction_time(1.0F, in.body().gain, in.dt());
  const float turn = min(in.setting(0) * radians_per_degree * reaction, 100);
  const Vecs<N> way = rule::wander(in.heading(), course, Lanes(1.0F), Lanes(turn));
  return (block.settings.has_walls() ? in.walls().keep_off(way) : way) * in.speed;
}

template <int N>
Vecs<N> run_from(const Inputs<N>& in, Vecs<N> to_threat) {
  const Vecs<N> away = rule::flee(to_threat, in.heading(), Lanes(1.0F));
  return rule::way_out(away, to_threat, in.target_velocity(), in.heading(), in.walls()) * in.speed;
}

template <int N>
Vecs<N> evade(const Inputs<N>& in) {
  if (!in.behaviour.sense) return run_from(in, in.to_target());
  // The sample of a thinned crowd can miss the one threat in range.
  const Lanes total = load(&in.influence().total[in.at]);
  const Vecs<N> away =
      select(total > 0.0F, load<N>(in.influence().sum, in.at) * (1.0F / max(total, 1e-30F)),
             zero<Lanes, N>() - direction(in.to_target()));
  return rule::way_out(away, in.to_target(), in.target_velocity(), in.heading(), in.walls()) *
         in.speed;
}

template <int N>
Vecs<N> intercept(const Inputs<N>& in) {
  if (in.setting(1) == 0) {
    return rule::intercept(in.to_target(), in.target_velocity(), in.speed, Lanes(in.setting(0)));
  }
  return rule::intercept_by_closing_time(in.to_target(), in.target_velocity(), in.velocity(),
                                         in.speed);
}

template <int N>
bool is_basic(const Inputs<N>& in) {
  return static_cast<chase::Method>(in.setting(0)) == chase::Method::basic;
}

/// A tile body that is due to move asks for the very move that its line gives.
template <int N>
Vecs<N> on_the_line(const Inputs<N>& in, Vecs<N> otherwise) {
  if (in.body().kind != BodyKind::tile) return otherwise;
  const auto [way, size] = split(load<N>(in.block.scratch.line_move, in.at));
  return select(size > 0.0F, way * in.speed, otherwise);
}

template <int N>
Vecs<N> chase_down(const Inputs<N>& in) {
  if (!is_basic(in) || in.body().kind == BodyKind::tile)
    return on_the_line(in, rule::seek(in.to_target(), in.speed));
  return rule::basic_chase(rule::from_rest(in.mover(), in.to_target(), in.target_velocity()),
                           in.target_velocity(), in.speed, in.braking() * 0.5F,
                           Lanes(in.dt()));  // the axes share the force
}

/// At a target out of reach, it shoots as far as it can: half way between level and straight up.
template <int N>
Vecs<N> aim(const Inputs<N>& in) {
  const Vecs<N> gravity = broadcast<Lanes, N>(in.body().gravity);
  const auto shot = rule::lead(in.to_target(), in.target_velocity(), in.speed, gravity);
  return select(shot.time > 0.0F, shot.velocity,
                direction(direction(in.to_target()) - direction(gravity)) * in.speed);
}

template <int N>
Vecs<N> potential(const Inputs<N>& in) {
  if (!in.behaviour.sense) {
    const auto [toward, distance] = split(in.to_target());
    const auto [force, stiffness] = rule::lennard_jones(distance, potential_of(in.behaviour));
    return rule::follow_force(rule::relaxed(toward * force, stiffness, in.speed * in.dt()),
                              in.speed);
  }
  const CompiledSense& sense = in.block.species.senses[*in.behaviour.sense];
  Lanes steps = to_real(sense.every);  // for which it goes by one look
  if (const auto& detail = in.block.species.detail; detail && sense.look_stamp) {
    steps = max(steps, load(&in.block.scratch.far[in.at]) * to_real(detail->every));
  }
  const Lanes stride = in.speed * (in.dt() * steps);
  const Vecs<N> force =
      rule::relaxed(load<N>(in.influence().sum, in.at), load(&in.influence().total[in.at]), stride);
  return rule::follow_force(with_parting(in, force, load(&in.influence().total[in.at])), in.speed);
}

template <int N>
Wish<N> shun_obstacles(const Inputs<N>& in) {
  const float radius = in.body().radius;
  Vecs<N> force = zero<Lanes, N>();
  for (NearPieces<N> near(in.block, in.position(), in.setting(0) + radius, in.speaks);
       near.next();) {
    // Each obstacle pushes once, from its nearest piece.
    Split<Lanes, N> nearest{zero<Lanes, N>(), infinity};
    const std::span<const Piece> pieces = near.pieces();
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const Piece& piece = pieces[i];
      const auto [outward, gap] =
          from_core(piece, in.position() - broadcast<Lanes, N>(piece.centre));
      nearest = {select(gap < nearest.length, outward, nearest.direction),
                 min(gap, nearest.length)};
      if (i + 1 < pieces.size() && pieces[i + 1].owner == piece.owner) continue;
      const Lanes push = rule::shunning(nearest.length - piece.radius - radius, in.setting(0));
      force = select(both(near.group(), push > 0.0F), force + nearest.direction * push, force);
      nearest.length = infinity;
    }
  }
  const auto [away, strength] = split(force);
  return {rule::go_round(away, in.heading(), in.speed), min(strength, 100.0F)};
}

template <int N>
Vecs<N> surround(const Inputs<N>& in) {
  Vecs<N> to_ring = rule::to_ring(in.to_target(), in.heading(), in.setting(0));
  if (in.body().kind == BodyKind::tile) {  // no tile need be nearer the ring than half a diagonal
    to_ring = select(dot(to_ring, to_ring) < 0.51F, zero<Lanes, N>(), to_ring);
  }
  const Vecs<N> closing = close_on(in, to_ring, in.target_velocity());
  return rule::surround(in.to_target(), in.target_velocity(), closing, push(in), in.speed);
}

template <int N>
Vecs<N> school(const Inputs<N>& in) {
  return rule::school(in.heading(), load<N>(in.influence(0).sum, in.at),
                      load<N>(in.influence(1).sum, in.at), load<N>(in.influence(2).sum, in.at),
                      in.speed);
}

template <int N>
Wish<N> avoid_collisions(const Inputs<N>& in) {
  const Few<N> few(in.block, in.reading().bodies, in.at);
  const rule::Mover<Lanes, N> self = in.mover();
  Vecs<N> urge = zero<Lanes, N>();
  for (std::size_t slot = 0; slot < few.size(); ++slot) {
    const rule::Other<Lanes, N> other = few.met(slot);
    const auto bearing = rule::bearing_of(other, to_real(in.index()), in.block.level_axis());
    urge = urge + rule::sidestep(self, other, bearing, max(in.setting(0), in.dt()));
  }
  return rule::avoid_collisions(self, urge);
}

template <int N>
Vecs<N> hide(const Inputs<N>& in) {
  const float gap = in.setting(0);
  const float range = in.setting(1);
  Vecs<N> asked = run_from(in, in.to_target());
  const float reach = (range + gap + in.body().radius) * 1.01F;
  for (NearPieces<N> near(in.block, in.position(), reach, in.speaks); near.next();) {
    const auto [toward, distance] =
        rule::to_cover(near.pieces(), in.mover(), in.to_target(), gap, range);
    const Mask hides = both(near.group(), distance < infinity);
    const Vecs<N> to_spot = toward * select_or_zero(hides, distance);
    asked = select(hides, keep_station(in, to_spot, zero<Lanes, N>(), hides), asked);
  }
  return asked;
}

template <int N>
Wish<N> ask_the_game(const Inputs<N>& in) {
  Answers answers{};
  for_each_lane(in.speaks, [&](std::size_t lane) {
    ask_custom(in.behaviour, in.block, in.at + lane, lane, answers);
  });
  return {load<N>(answers.velocity, 0), load(answers.given.data())};
}

template <int N>
VELD_INLINE Vecs<N> seek(const Inputs<N>& in) {
  return rule::seek(in.to_target(), in.speed);
}

template <int N>
Vecs<N> flee(const Inputs<N>& in) {
  return run_from(in, in.to_target());
}

template <int N>
VELD_INLINE Vecs<N> arrive(const Inputs<N>& in) {
  return close_on(in, in.to_target(), zero<Lanes, N>());
}

template <int N>
VELD_INLINE Vecs<N> pursue(const Inputs<N>& in) {
  return rule::pursue(in.to_target(), in.target_velocity(), in.speed, Lanes(in.setting(0)));
}

template <int N>
VELD_INLINE Vecs<N> align(const Inputs<N>& in) {
  return rule::align(in.cruise(), load<N>(in.reading().mean_velocity, in.at), in.speed);
}

template <int N>
VELD_INLINE Vecs<N> cohere(const Inputs<N>& in) {
  return rule::cohere(in.cruise(), load<N>(in.reading().to_centre, in.at), in.speed,
                      in.block.species.senses[in.behaviour.sense.value_or(0)].range);
}

template <int N>
Vecs<N> escape(const Inputs<N>& in) {
  return on_the_line(in,
                     run_from(in, is_basic(in) ? rule::signs_of(in.to_target()) : in.to_target()));
}

template <int N>
Vecs<N> home_in(const Inputs<N>& in) {
  return rule::home_in(in.to_target(), in.target_velocity(), in.velocity(), in.speed,
                       in.reaction_time() * in.setting(0));
}

template <int N>
Wish<N> dodge(const Inputs<N>& in) {
  return {
      rule::dodge(in.to_target(), in.target_velocity(), in.speed),
      select_or_zero(rule::must_dodge(in.to_target(), in.target_velocity(), in.setting(0)), 1.0F)};
}

template <int N>
Vecs<N> orbit(const Inputs<N>& in) {
  return rule::orbit(in.mover(), in.to_target(), in.target_velocity(), in.setting(0),
                     in.setting(1) == 0 ? 1.0F : -1.0F);
}

template <int N>
Vecs<N> match_velocity(const Inputs<N>& in) {
  return limit(in.behaviour.sense ? in.target_velocity() : in.point(), in.speed);
}

template <int N>
Vecs<N> steer_locally(const Inputs<N>& in) {
  return from_local(limit(load<N>(in.block.scratch.at, in.at), 1.0F), in.heading(), in.block.up()) *
         in.speed;
}

template <int N>
Wish<N> climb(const Inputs<N>& in) {
  const auto [way, slope] = split(load<N>(in.block.scratch.at, in.at));
  return {way * in.speed, select_or_zero(slope > 0.0F, 1.0F)};
}

/// A loop for each behaviour, short enough for the processor to work on several vectors at once.
template <int N, auto rule>
HWY_NOINLINE void ask_each(Inputs<N>& in) {
  Scratch& scratch = in.block.scratch;
  while (in.next()) {
    Wish<N> asked = wish(rule(in));
    store(asked.velocity, scratch.asked, in.at);
    store(asked.urgency, &scratch.urgency[in.at]);
  }
  in.rewind();
}

/// Writes what a behaviour asks of each agent in the scratch.
template <int N>
void ask(Inputs<N>& in) {
  switch (in.behaviour.row->kind) {
    case BehaviourKind::seek:
      return ask_each<N, seek<N>>(in);
    case BehaviourKind::flee:
      return ask_each<N, flee<N>>(in);
    case BehaviourKind::arrive:
      return ask_each<N, arrive<N>>(in);
    case BehaviourKind::pursue:
      return ask_each<N, pursue<N>>(in);
    case BehaviourKind::evade:
      return ask_each<N, evade<N>>(in);
    case BehaviourKind::intercept:
      return ask_each<N, intercept<N>>(in);
    case BehaviourKind::wander:
      return ask_each<N, wander<N>>(in);
    case BehaviourKind::separate:
      return ask_each<N, separate<N>>(in);
    case BehaviourKind::align:
      return ask_each<N, align<N>>(in);
    case BehaviourKind::cohere:
      return ask_each<N, cohere<N>>(in);
    case BehaviourKind::chase:
      return ask_each<N, chase_down<N>>(in);
    case BehaviourKind::escape:
      return ask_each<N, escape<N>>(in);
    case BehaviourKind::home_in:
      return ask_each<N, home_in<N>>(in);
    case BehaviourKind::aim:
      return ask_each<N, aim<N>>(in);
    case BehaviourKind::potential:
      return ask_each<N, potential<N>>(in);
    case BehaviourKind::shun_obstacles:
      return ask_each<N, shun_obstacles<N>>(in);
    case BehaviourKind::surround:
      return ask_each<N, surround<N>>(in);
    case BehaviourKind::dodge:
      return ask_each<N, dodge<N>>(in);
    case BehaviourKind::follow:
      return ask_each<N, follow<N>>(in);
    case BehaviourKind::school:
      return ask_each<N, school<N>>(in);
    case BehaviourKind::avoid_collisions:
      return ask_each<N, avoid_collisions<N>>(in);
    case BehaviourKind::hide:
      return ask_each<N, hide<N>>(in);
    case BehaviourKind::follow_leader:
    case BehaviourKind::offset_pursuit:
    case BehaviourKind::formation:
      return ask_each<N, keep_with_leader<N>>(in);
    case BehaviourKind::interpose:
      return ask_each<N, interpose<N>>(in);
    case BehaviourKind::orbit:
      return ask_each<N, orbit<N>>(in);
    case BehaviourKind::match_velocity:
      return ask_each<N, match_velocity<N>>(in);
    case BehaviourKind::navigate:
      return ask_each<N, navigate<N>>(in);
    case BehaviourKind::steer:
      return ask_each<N, steer_locally<N>>(in);
    case BehaviourKind::climb:
      return ask_each<N, climb<N>>(in);
    case BehaviourKind::custom:
      return ask_each<N, ask_the_game<N>>(in);
    case BehaviourKind::face:
    case BehaviourKind::jitter:
    case BehaviourKind::contain:
    case BehaviourKind::avoid_obstacles:
    case BehaviourKind::queue:
    case BehaviourKind::avoid_agents:
      return;  // these amend the sum
  }
}

}  // namespace veld::HWY_NAMESPACE::behaviours
HWY_AFTER_NAMESPACE();

#endif
