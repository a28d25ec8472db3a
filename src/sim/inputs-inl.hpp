// What a behaviour knows of the agents that it speaks for.
#if defined(VELD_INPUTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VELD_INPUTS_INL
#undef VELD_INPUTS_INL
#else
#define VELD_INPUTS_INL
#endif

#include "math/random.hpp"
#include "sim/phases.hpp"
#include "space/edges.hpp"
#include "steer/body.hpp"
#include "steer/evade.hpp"
#include "steer/flock.hpp"
#include "steer/mover.hpp"

#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {

inline Mask in_state(const Block& block, std::size_t at, std::uint32_t state) {
  return both(first_lanes(block.count - at), load(&block.herd.state[block.first + at]) == state);
}

inline bool is_anyone_in(const Block& block, std::uint32_t state) {
  std::size_t at = 0;
  while (at < block.count && !any(in_state(block, at, state))) at += lane_count;
  return at < block.count;
}

/// The velocity that the behaviours so far ask for together.
template <int N>
VELD_INLINE Vecs<N> wanted_at(const Block& block, std::size_t at) {
  const Lanes total = load(&block.scratch.total_weight[at]);
  const Vecs<N> velocity = load<N>(block.herd.velocity, block.first + at);
  const Vecs<N> wanted =
      velocity + load<N>(block.scratch.pull, at) * (1.0F / max(total, rule::least_weight));
  // What rounding leaves of "stop" is no course.
  const Mask stops = dot(wanted, wanted) <= dot(velocity, velocity) * 1e-8F;
  return select(total > 0.0F, select(stops, zero<Lanes, N>(), wanted),
                load<N>(block.scratch.cruise, at));
}

/// Makes them ask for another.
template <int N>
VELD_INLINE void want_at(const Block& block, std::size_t at, Mask who, Vecs<N> wanted) {
  const Lanes total = load(&block.scratch.total_weight[at]);
  const Lanes weight = select(total > 0.0F, total, 1.0F);
  const Vecs<N> velocity = load<N>(block.herd.velocity, block.first + at);
  store_where(who, (wanted - velocity) * weight, block.scratch.pull, at);
  store_where(who, weight, &block.scratch.total_weight[at]);
}

/// Goes through the vectors of a block in which a behaviour has a say:
/// `for (Inputs<N> in(behaviour, state, block); in.next();)`. No other expression may be evaluated
/// meanwhile.
template <int N>
struct Inputs {
  const CompiledBehaviour& behaviour;
  const Block& block;
  std::uint32_t state;
  const Channel& weights;
  Channel say;  // the weight, or 0 where the behaviour has no say
  std::size_t at = 0;
  Mask speaks;
  Lanes weight;
  Lanes speed;  // that the state asks for

  Inputs(const CompiledBehaviour& of, std::uint32_t in, const Block& on)
      : behaviour(of),
        block(on),
        state(in),
        weights((evaluate_at(of, on), evaluate(of.weight, on))),
        speaks(first_lanes(0)),
        weight(0.0F),
        speed(0.0F) {
    const bool needs_target = of.sense && of.row->does != Does::amend;
    for (; at < block.count; at += lane_count) {
      Lanes given = min(load(&weights[at]), rule::greatest_weight);
      Mask heard = both(in_state(block, at, state), given >= rule::least_weight);
      store(select_or_zero(needs_target ? both(heard, has_target()) : heard, given), &say[at]);
    }
    rewind();
  }

  void rewind() { at = -lane_count; }

  VELD_INLINE bool next() {
    for (at += lane_count; at < block.count; at += lane_count) {
      weight = load(&say[at]);
      speaks = weight > 0.0F;
      if (!any(speaks)) continue;
      speed = load(&block.scratch.asked_speed[at]);
      return true;
    }
    return false;
  }

  [[nodiscard]] VELD_INLINE Mask has_target() const {
    if (!behaviour.sense) return first_lanes(lane_count);
    switch (behaviour.row->reads) {
      case Reads::few:
        if (behaviour.row->kind == BehaviourKind::custom)
          return load(&reading().few.count[at]) > 0.0F;
        return load(&reading().bodies.count[at]) > 0.0F;
      case Reads::nearest:
        return load(&reading().distance[at]) < infinity;
      case Reads::leader:  // it may remember one that is out of its view
        return first_lanes(lane_count);
      default:
        return load(&reading().count[at]) > 0.0F;
    }
  }

  [[nodiscard]] const CompiledBody& body() const { return block.species.body; }
  [[nodiscard]] float dt() const { return block.settings.step_seconds(); }
  [[nodiscard]] float setting(std::size_t index) const { return behaviour.settings[index]; }
  /// Its setting that is a point.
  [[nodiscard]] Vecs<N> point() const { return broadcast<Lanes, N>(to_point(behaviour.points[0])); }

  [[nodiscard]] WordLanes index() const { return load(&block.herd.index[block.first + at]); }
  [[nodiscard]] Vecs<N> position() const { return load<N>(block.herd.position, block.first + at); }
  [[nodiscard]] Vecs<N> velocity() const { return load<N>(block.herd.velocity, block.first + at); }
  [[nodiscard]] Vecs<N> heading() const { return load<N>(block.herd.heading, block.first + at); }
  /// The velocity it would keep if left alone.
  [[nodiscard]] Vecs<N> cruise() const { return load<N>(block.scratch.cruise, at); }

  [[nodiscard]] Lanes reaction_time() const {
    return rule::reaction_time(behaviour.row->does == Does::amend ? Lanes(1.0F) : weight,
                               body().gain, dt());
  }
  [[nodiscard]] Lanes braking() const { return body().force * rule::braking_share; }
  [[nodiscard]] VELD_INLINE rule::Mover<Lanes, N> mover() const {
    return {position(),      velocity(),    heading(), speed,     braking(),
            reaction_time(), body().radius, dt(),      block.up()};
  }

  /// A walker sees everything as on its own level.
  [[nodiscard]] VELD_INLINE Vecs<N> levelled(Vecs<N> v) const {
    return N == 3 ? level(v, block.level_axis()) : v;
  }

  [[nodiscard]] const Reading& reading() const {
    return block.scratch.readings[behaviour.sense.value_or(0)];
  }
  [[nodiscard]] const InfluenceSum& influence(std::size_t which = 0) const {
    return block.scratch.readings[behaviour.influence_sense]
        .influences[behaviour.influences[which]];
  }

  [[nodiscard]] Vecs<N> to_point_at() const {
    const Space& space = block.settings.space;
    if (behaviour.live_at.empty()) {
      return offset_between(position(), broadcast<Lanes, N>(behaviour.at), space);
    }
    Vecs<N> goal = load<N>(block.scratch.at, at);
    if (space.edges == Edges::wrap) goal = keep_inside(goal, space);
    if (body().kind == BodyKind::tile) {
      for (Lanes& part : goal.parts) part = floor(part) + 0.5F;
    }
    return offset_between(position(), goal, space);
  }

  /// An offset as the body can go it: level for a walker, and from tile to tile for a tile body.
  [[nodiscard]] VELD_INLINE Vecs<N> reachable(Vecs<N> offset) const {
    if (body().kind != BodyKind::tile) return levelled(offset);
    for (Lanes& part : offset.parts) part = floor(part + 0.5F);
    return offset;
  }

  /// `asked`, changed so that a body with a turning circle does not orbit its goal.
  [[nodiscard]] VELD_INLINE Vecs<N> within_turn(Vecs<N> asked, Vecs<N> offset,
                                                Vecs<N> goal_velocity) const {
    if (body().turn_rate == 0) return asked;
    // A ship's nose may be on the goal while it drifts round it.
    const Vecs<N> onward = body().kind == BodyKind::thruster ? direction(velocity()) : heading();
    return rule::within_turn(asked, onward, length(offset), length(goal_velocity), body().turn_rate,
                             body().min_speed);
  }

  [[nodiscard]] Vecs<N> to_target() const {
    return reachable(behaviour.sense ? load<N>(reading().to_nearest, at) : to_point_at());
  }
  [[nodiscard]] Vecs<N> target_velocity() const {
    return behaviour.sense ? levelled(load<N>(reading().nearest_velocity, at)) : zero<Lanes, N>();
  }

  [[nodiscard]] rule::Walls<Lanes, N> walls() const {
    if (!block.settings.has_walls()) return {zero<Lanes, N>(), zero<Lanes, N>()};
    return {levelled(load<N>(block.scratch.wall_below, at)),
            levelled(load<N>(block.scratch.wall_above, at))};
  }

  /// Tells those that amend where some of the agents mean to stop.
  void note_goal(Vecs<N> offset, Mask who) const {
    if (!block.species.amends) return;
    float* const heaviest = &block.scratch.goal_weight[at];
    const Mask counts = both(both(who, speaks), weight > load(heaviest));
    store_where(counts, offset, block.scratch.to_goal, at);
    store_where(counts, weight, heaviest);
  }
  [[nodiscard]] Vecs<N> to_goal() const { return load<N>(block.scratch.to_goal, at); }
  /// Infinite for one that has no goal.
  [[nodiscard]] Lanes goal_distance() const {
    return select(load(&block.scratch.goal_weight[at]) > 0.0F, length(to_goal()), infinity);
  }

  [[nodiscard]] Vecs<N> wanted() const { return levelled(wanted_at<N>(block, at)); }
  /// A weight below 1 takes that share of the change.
  void amend_to(Vecs<N> amended, Mask who) const {
    const Vecs<N> before = wanted();
    const Vecs<N> change = levelled(amended) - before;
    const Mask changes =
        both(both(who, speaks), dot(change, change) > dot(before, before) * 1e-10F);
    want_at(block, at, changes, before + change * min(weight, 1.0F));
  }
};

template <int N>
using Wish = rule::Wish<Lanes, N>;

template <int N>
VELD_INLINE Wish<N> wish(Vecs<N> velocity) {
  return {velocity, 1.0F};
}
template <int N>
VELD_INLINE Wish<N> wish(Wish<N> already) {
  return already;
}

/// Agents on one spot have no direction to each other, so each takes one at random.
template <int N>
VELD_INLINE Vecs<N> with_parting(const Inputs<N>& in, Vecs<N> urge, Lanes crowding) {
  const Mask stacked = crowding > rule::same_spot / 2;
  if (!any(stacked)) return urge;
  const WordLanes key = random_key(in.block.settings.seed, Stream::parting, 0, 0);
  return select(stacked, urge + direction(random_in_cube<N>(random_word(key, in.index()))), urge);
}

template <int N>
VELD_INLINE Vecs<N> push(const Inputs<N>& in) {
  const float distance = in.block.species.senses[in.behaviour.influence_sense]
                             .needs.influences[in.behaviour.influences[0]]
                             .distance;
  return in.levelled(with_parting(in, rule::push_from(load<N>(in.influence().sum, in.at), distance),
                                  load(&in.influence().total[in.at])));
}

}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
