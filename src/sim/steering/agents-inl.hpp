// All that a behaviour can know of its agents, and do to them. Behaviours call these, so none can
// be `VELD_INLINE`; see `VELD_FLATTEN`.
#if defined(VELD_AGENTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VELD_AGENTS_INL
#undef VELD_AGENTS_INL
#else
#define VELD_AGENTS_INL
#endif

#include "sim/level/mesh_spots.hpp"
#include "sim/steering/per_agent.hpp"
#include "steer/flight.hpp"
#include "steer/group.hpp"

#include "sim/level/ground-inl.hpp"
#include "sim/level/pieces-inl.hpp"
#include "sim/perception/nearest-inl.hpp"
#include "sim/state/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {

/// The velocity that the behaviours so far ask for together.
template <int N>
inline Vecs<N> wanted_at(const SteerJob& job, std::size_t at) {
  const rule::Demand<Lanes, N> demand = load_demand<N>(job.steering.demand, at);
  const Vecs<N> velocity = load<N>(job.herd.velocity, job.first + at);
  const Vecs<N> wanted = demand.velocity(velocity);
  return select(demand.weight > 0.0F,
                select(rule::is_a_stop(wanted, velocity), zero<Lanes, N>(), wanted),
                load<N>(job.steering.cruise, at));
}

/// Makes them ask for another.
template <int N>
inline void want_at(const SteerJob& job, std::size_t at, Mask who, Vecs<N> wanted) {
  const Lanes total = load(&job.steering.demand.weight[at]);
  const Vecs<N> velocity = load<N>(job.herd.velocity, job.first + at);
  store_where(
      who, rule::Demand<Lanes, N>::of_velocity(wanted, velocity, select(total > 0.0F, total, 1.0F)),
      job.steering.demand, at);
}

/// Goes through the vectors of a block in which a behaviour counts: `while (agents.next())`.
template <int N>
class AgentVector {
 public:
  struct Target {
    Vecs<N> offset;
    Vecs<N> velocity;
    Mask known;
  };
  struct Led {
    rule::Leader<Lanes, N> leader;
    Lanes has_leader;  // 1 or 0
    Vecs<N> slot;
    Mask has_slot;
  };
  struct Room {
    Lanes below;
    Lanes above;
  };

  const SteerJob& job;
  const CompiledBehaviour& behaviour;
  std::uint32_t state;
  std::size_t at = 0;
  Mask active;  // where the behaviour counts
  Lanes weight;
  Lanes speed;  // that the state asks for

  HWY_NOINLINE AgentVector(const SteerJob& on, const CompiledBehaviour& of, std::uint32_t in)
      : job(on), behaviour(of), state(in), active(first_lanes(0)), weight(0.0F), speed(0.0F) {
    if (!of.live_at.empty()) job.evaluate(of.live_at, job.buffers.live_at);
    const Channel& weights = job.evaluate(of.weight);
    const bool needs_target = of.sense && !of.constrains();
    for (; at < job.count; at += lane_count) {
      const Lanes given = min(load(&weights[at]), rule::greatest_weight);
      const Mask counts = has_weight(job, at, state, given);
      store(select_or_zero(needs_target ? both(counts, has_target()) : counts, given),
            &job.buffers.weights[at]);
    }
    rewind();
  }

  void rewind() { at = -lane_count; }

  VELD_INLINE bool next() {
    for (at += lane_count; at < job.count; at += lane_count) {
      weight = load(&job.buffers.weights[at]);
      active = weight > 0.0F;
      if (!any(active)) continue;
      speed = load(&job.steering.speed[at]);
      return true;
    }
    return false;
  }

  // The world.

  [[nodiscard]] const CompiledSettings& world() const { return job.settings; }
  [[nodiscard]] float dt() const { return job.dt(); }
  [[nodiscard]] std::uint64_t step() const { return job.step; }
  [[nodiscard]] double seconds() const { return static_cast<double>(job.step) / world().rate; }
  [[nodiscard]] int up() const { return job.up(); }
  [[nodiscard]] int level_axis() const { return job.level_axis(); }

  // The agents themselves.

  [[nodiscard]] const CompiledSpecies& species() const { return job.species; }
  [[nodiscard]] const CompiledBody& body() const { return job.body; }
  [[nodiscard]] bool on_mesh() const { return job.on_mesh(); }
  [[nodiscard]] Lanes index() const { return to_real(load(&job.herd.index[row()])); }
  [[nodiscard]] Vecs<N> position() const { return load<N>(job.herd.position, row()); }
  [[nodiscard]] Vecs<N> velocity() const { return load<N>(job.herd.velocity, row()); }
  [[nodiscard]] Vecs<N> heading() const { return load<N>(job.herd.heading, row()); }
  /// The velocity it would keep if left alone.
  [[nodiscard]] Vecs<N> cruise() const { return load<N>(job.steering.cruise, at); }
  /// Whether it has entered its state in this step.
  [[nodiscard]] Mask entering() const {
    return load(&job.herd.entered[row()]) == static_cast<std::uint32_t>(job.step);
  }
  [[nodiscard]] Lanes reaction_time() const {
    return rule::reaction_time(behaviour.constrains() ? Lanes(1.0F) : weight, body().gain, dt());
  }
  [[nodiscard]] Lanes braking() const { return body().force * rule::braking_share; }
  [[nodiscard]] rule::Mover<Lanes, N> mover() const {
    return {position(),      velocity(),    heading(), speed, braking(),
            reaction_time(), body().radius, dt(),      up()};
  }
  [[nodiscard]] WordLanes random_word(Stream stream, std::uint32_t number,
                                      std::uint64_t when) const {
    return veld::random_word(WordLanes(random_key(world().seed, stream, number, when)),
                             load(&job.herd.index[row()]));
  }

  // Their blackboards. A vector has a key for each axis.

  [[nodiscard]] Lanes recall(std::uint32_t key) const { return load(job.blackboard(key) + at); }
  [[nodiscard]] Vecs<N> recall_vector(std::uint32_t key) const {
    return load<N>(std::span(job.herd.blackboard).subspan(key), row());
  }
  void remember(std::uint32_t key, Lanes value, Mask who) const {
    store_where(who, value, job.blackboard(key) + at);
  }
  void remember(std::uint32_t key, Vecs<N> value, Mask who) const {
    for (int axis = 0; axis < N; ++axis) remember(key + axis, value[axis], who);
  }

  // What their bodies make of an offset or a velocity.

  /// A walker sees everything as on its own level.
  [[nodiscard]] Vecs<N> levelled(Vecs<N> v) const { return N == 3 ? level(v, level_axis()) : v; }

  /// An offset as the body can go it: level for a walker, and from tile to tile for a tile body.
  [[nodiscard]] Vecs<N> reachable(Vecs<N> offset) const {
    if (!body().on_tiles) return levelled(offset);
    for (Lanes& part : offset.parts) part = floor(part + 0.5F);
    return offset;
  }

  /// `asked`, changed so that a body with a turning circle does not orbit its goal, and one that
  /// climbs slowly does not hang under it.
  [[nodiscard]] Vecs<N> within_body_limits(Vecs<N> asked, Vecs<N> offset,
                                           Vecs<N> goal_velocity) const {
    if constexpr (N == 3) {
      if (body().climb) {
        const Lanes pace = max(length(asked), body().min_speed);
        const Lanes seconds = max(pace * (1 / max(body().force, tiny)),
                                  body().turn_rate > 0 ? 1 / body().turn_rate : 0);
        asked = rule::within_climb(asked, offset, heading(),
                                   pace * (seconds + reaction_time()) * 1.5F, *body().climb, up());
      }
    }
    if (body().turn_rate == 0) return asked;
    // A ship's nose may be on the goal while it drifts round it.
    const Vecs<N> onward = body().drifts ? direction(velocity()) : heading();
    return rule::within_turn(asked, onward, length(offset), length(goal_velocity), body().turn_rate,
                             body().min_speed);
  }

  /// Goes to a moving point and keeps to it, as far as the body can.
  [[nodiscard]] Vecs<N> keep_station(Vecs<N> offset, Vecs<N> its_velocity, Mask has_point) const {
    const Vecs<N> goal = select(has_point, reachable(offset), zero<Lanes, N>());
    set_goal(goal, has_point);
    return within_body_limits(rule::keep_station(mover(), goal, its_velocity), goal, its_velocity);
  }

  /// The same by a way, where it cannot walk straight there. The point is brought to where a walk
  /// from `anchor` gets. The urgency is 0 for one that is cut off, and whose state has a `navigate`
  /// to take over.
  [[nodiscard]] rule::Desired<Lanes, N> keep_station_by_way(Vecs<N> offset, Vecs<N> its_velocity,
                                                            Mask has_point, Vecs<N> anchor) const {
    if (!species().way_key || !job.around.level.has_ways())
      return {keep_station(offset, its_velocity, has_point), 1.0F};
    Stations stations{};
    store(levelled(offset), stations.offset, 0);
    store(levelled(anchor), stations.anchor, 0);
    for_each_lane(both(active, has_point),
                  [&](std::size_t lane) { find_way_to_station(job, state, at, lane, stations); });
    const Vecs<N> leg = load<N>(stations.offset, 0);
    const Mask passes = load(stations.is_corner.data()) > 0.0F;
    const auto [toward, distance] = split(leg);
    const Vecs<N> to_stop = select(passes, toward * max(distance, 4 * body().radius), leg);
    const Vecs<N> keeping = keep_station(to_stop, its_velocity, has_point);
    const Vecs<N> passing =
        within_body_limits(pass_corner(toward, distance), leg, zero<Lanes, N>());
    return {select(passes, passing, keeping), 1.0F - load(stations.is_cut_off.data())};
  }

  /// A body lags behind what is asked, so it also steers against its drift, or it would swing wide
  /// of a door. One that avoids others needs its drift to pass them.
  [[nodiscard]] Vecs<N> pass_corner(Vecs<N> toward, Lanes distance) const {
    // It comes slowly enough to turn within about its own width, and not in a leap past the corner.
    const float width = 1 + 2 * body().radius;
    const Lanes pace = min(min(speed, sqrt(braking() * (2.0F * distance + width))),
                           max(distance, width / 2) * (1 / dt()));
    if (!body().holonomic || species().avoidance_key) return toward * pace;
    const Lanes lag = min(reaction_time() * (1 / dt()) - 1.0F, 1.0F);
    return rule::seek(toward * pace - sideways(velocity(), toward) * lag, pace);
  }

  // The behaviour's target, and its sense.

  [[nodiscard]] const CompiledSense& sense() const {
    return species().senses[behaviour.sense.value_or(0)];
  }
  [[nodiscard]] Mask has_target() const {
    // It may remember a leader that is out of its view.
    if (!behaviour.sense || behaviour.reads == Reads::leader) return first_lanes(lane_count);
    if (behaviour.reads == Reads::nearest) return target_distance() < infinity;
    if (behaviour.reads == Reads::few) return load(&reading().few.count[at]) > 0.0F;
    return load(&(behaviour.reads == Reads::bodies ? reading().bodies.count
                                                   : reading().count)[at]) > 0.0F;
  }
  [[nodiscard]] Vecs<N> to_target() const {
    return reachable(behaviour.sense ? load<N>(reading().to_nearest, at) : to_point_at());
  }
  [[nodiscard]] Vecs<N> target_velocity() const {
    return behaviour.sense ? levelled(load<N>(reading().nearest_velocity, at)) : zero<Lanes, N>();
  }
  [[nodiscard]] Lanes target_distance() const { return load(&reading().distance[at]); }
  [[nodiscard]] Vecs<N> live_at() const { return load<N>(job.buffers.live_at, at); }
  [[nodiscard]] Vecs<N> to_centre() const { return load<N>(reading().to_centre, at); }
  [[nodiscard]] Vecs<N> mean_velocity() const { return load<N>(reading().mean_velocity, at); }
  [[nodiscard]] NearestNeighbours<N> nearest_bodies() const { return {job, reading().bodies, at}; }

  /// For how many steps it goes by one look.
  [[nodiscard]] Lanes steps_between_looks() const {
    return max(to_real(sense().every) / to_real(job.steps), 1.0F);
  }

  /// With a `formation`, it also finds their slots.
  [[nodiscard]] Led leaders(std::uint32_t key, const steer::Formation* formation = nullptr) const {
    Leaders found{};
    for_each_lane(active, [&](std::size_t lane) {
      find_leader(job, behaviour, key, formation, at, lane, found);
    });
    return {{levelled(load<N>(found.offset, 0)), levelled(load<N>(found.velocity, 0)),
             load<N>(found.facing, 0)},
            load(found.has_leader.data()),
            load<N>(found.slot, 0),
            load(found.has_slot.data()) > 0.0F};
  }

  // Other senses.

  [[nodiscard]] Target target_of(std::uint32_t other_sense) const {
    const Reading& other = job.percepts.readings[other_sense];
    return {load<N>(other.to_nearest, at), load<N>(other.nearest_velocity, at),
            load(&other.distance[at]) < infinity};
  }
  [[nodiscard]] Target target_at(Point point) const {
    return {offset_between(position(), broadcast<Lanes, N>(point), world().space), zero<Lanes, N>(),
            active};
  }

  [[nodiscard]] rule::WeightedSum<Lanes, N> sum(SumId id) const {
    const SumChannels& sums = job.percepts.readings[id.sense].neighbour_sums[id.number];
    return {load<N>(sums.sum, at), load(&sums.total[at])};
  }
  /// Agents on one spot have no direction to each other, so each takes one at random.
  [[nodiscard]] Vecs<N> with_parting(Vecs<N> urge, Lanes crowding) const {
    const Mask stacked = crowding > rule::same_spot / 2;
    if (!any(stacked)) return urge;
    return select(stacked, urge + direction(random_in_cube<N>(random_word(Stream::parting, 0, 0))),
                  urge);
  }
  /// From a sum of crowding.
  [[nodiscard]] Vecs<N> push(SumId id) const {
    const float distance = species().senses[id.sense].needs.neighbour_sums[id.number].distance;
    const auto [pressure, crowding] = sum(id);
    return levelled(with_parting(rule::push_from(pressure, distance), crowding));
  }

  // The level.

  /// For a behaviour whose aim is to leave.
  [[nodiscard]] rule::Walls<Lanes, N> walls() const {
    if (!world().has_walls() && !has_more_walls(job)) return {zero<Lanes, N>(), zero<Lanes, N>()};
    return {levelled(load<N>(job.buffers.walls.below, at)),
            levelled(load<N>(job.buffers.walls.above, at))};
  }
  /// The farthest that they may look for walls.
  [[nodiscard]] float wall_range() const {
    return world().walls_in(body()) ? farthest_wall : infinity;
  }
  [[nodiscard]] bool obstacles_move() const { return job.around.obstacles.longest_shift() > 0; }
  [[nodiscard]] NearPieces<N> near_pieces(Lanes reach, Mask who,
                                          std::optional<float> wall_radius = {}) const {
    return {job, job.around, position(), reach, who, wall_radius};
  }

  /// To the place behind a wall that it has chosen, if the `has_cover_key` after `key` says that it
  /// has one.
  [[nodiscard]] Vecs<N> to_cover(std::uint32_t key, float gap, float range) const {
    LanePoints threats{};
    store(behaviour.sense ? load<N>(reading().to_nearest, at) : to_point_at(), threats, 0);
    for_each_lane(active, [&](std::size_t lane) {
      const Point to_threat{{threats[0][lane], threats[1][lane], threats[2][lane]}};
      choose_cover(job, {behaviour, key, gap, range}, at + lane, to_threat);
    });
    return offset_between(position(), recall_vector(key), world().space);
  }

  /// How far a flyer can sink or rise, before the ground or the edge of its band.
  [[nodiscard]] Room vertical_room(Mask who) const {
    const Ground& ground = job.around.ground;
    if constexpr (N == 3) {
      if (!body().walks && (ground.exists() || body().has_band())) {
        const Lanes altitude = position()[up()] - ground_under(ground, position(), who);
        return {altitude - max(body().min_altitude, ground.exists() ? 0 : -infinity),
                body().max_altitude - altitude};
      }
    }
    return {infinity, infinity};
  }

  template <class Orca>
  void add_level_edges(Orca& orca) const {
    static_assert(NearEdges::most == Orca::most_edges);
    if (!on_mesh()) return;
    NearEdges edges{};
    const float reach = orca.reach_to_pieces() - body().radius;
    for_each_lane(active,
                  [&](std::size_t lane) { edges.find(job.around.level, job, at, lane, reach); });
    for (std::size_t i = 0; i < edges.count; ++i)
      orca.add_edge(load<N>(edges.normals[i], 0), load(edges.gaps[i].data()));
  }

  /// For the whole block. The next two then tell each one's leg.
  void find_legs() const {
    veld::find_legs({{job, job.around, job.steering.speed, job.navigator, job.outbox},
                     behaviour,
                     state,
                     job.buffers.weights,
                     job.buffers.live_at,
                     job.percepts,
                     job.commanded,
                     job.buffers.legs});
  }
  [[nodiscard]] Vecs<N> leg() const { return load<N>(job.buffers.legs.offset, at); }
  [[nodiscard]] Lanes leg_kind() const { return load(&job.buffers.legs.kind[at]); }

  /// For a whole block of tile bodies.
  void follow_lines(chase::Method method, std::uint32_t line) const {
    veld::follow_lines(job, behaviour, method, line);
  }
  /// One that is due to move then asks for the very move that its line gives.
  [[nodiscard]] Vecs<N> on_the_line(Vecs<N> otherwise) const {
    if (!body().on_tiles) return otherwise;
    const auto [way, size] = split(load<N>(job.buffers.line_move, at));
    return select(size > 0.0F, way * speed, otherwise);
  }

  // The game.

  [[nodiscard]] rule::Desired<Lanes, N> ask_game(const CustomBehaviour& custom,
                                                 std::span<const float> settings) const {
    Answers answers{};
    for_each_lane(active, [&](std::size_t lane) {
      ask_custom(job, behaviour, custom, settings, at, lane, answers);
    });
    return {load<N>(answers.velocity, 0), load(answers.given.data())};
  }
  HWY_NOINLINE void emit(Mask who, EventKind kind, std::string_view name) const {
    for_each_lane(who, [&](std::size_t lane) {
      job.outbox.add({.kind = kind, .name = name}, job, at + lane);
    });
  }

  // Between behaviours and constraints.

  /// Tells the constraints where some of the agents mean to stop.
  void set_goal(Vecs<N> offset, Mask who) const { set_goal(offset, offset, who); }
  /// For a way that goes on from there to an `end`.
  void set_goal(Vecs<N> offset, Vecs<N> end, Mask who) const {
    if (!species().has_constraints) return;
    float* const heaviest = &job.steering.goal_weight[at];
    const Mask counts = both(both(who, active), weight > load(heaviest));
    store_where(counts, offset, job.steering.to_goal, at);
    store_where(counts, end, job.steering.to_end, at);
    store_where(counts, weight, heaviest);
  }
  [[nodiscard]] Vecs<N> to_goal() const { return load<N>(job.steering.to_goal, at); }
  [[nodiscard]] Vecs<N> to_end() const { return load<N>(job.steering.to_end, at); }
  /// Infinite for one that has no goal.
  [[nodiscard]] Lanes goal_distance() const {
    return select(load(&job.steering.goal_weight[at]) > 0.0F, length(to_goal()), infinity);
  }

  [[nodiscard]] Vecs<N> wanted() const { return levelled(wanted_at<N>(job, at)); }
  /// A weight below 1 takes that share of the change.
  void constrain_to(Vecs<N> allowed, Mask who) const {
    const Vecs<N> before = wanted();
    const Vecs<N> change = levelled(allowed) - before;
    const Mask changes =
        both(both(who, active), dot(change, change) > dot(before, before) * 1e-10F);
    want_at(job, at, changes, before + change * min(weight, 1.0F));
  }
  void face(Vecs<N> way, Mask who) const { store_where(who, way, job.steering.facing, at); }

  /// How much of the change to what is `wanted` their bodies would make in this step.
  [[nodiscard]] Lanes share_taken_up() const {
    if (!body().holonomic) return 1.0F;
    const Lanes total = load(&job.steering.demand.weight[at]);
    return min(select(total > 0.0F, total, 1.0F) * body().gain, 1.0F);
  }
  /// A holonomic body makes this very change. The others make what they can of it.
  void change_velocity(Vecs<N> change, Vecs<N> shove) const {
    store_where(active,
                rule::Demand<Lanes, N>::of_change(change, body().holonomic ? body().gain : 1),
                job.steering.demand, at);
    store_where(active, shove, job.steering.shove, at);
  }

 private:
  [[nodiscard]] std::size_t row() const { return job.first + at; }
  [[nodiscard]] const Reading& reading() const {
    return job.percepts.readings[behaviour.sense.value_or(0)];
  }

  [[nodiscard]] Vecs<N> to_point_at() const {
    const Space& space = world().space;
    if (behaviour.live_at.empty())
      return offset_between(position(), broadcast<Lanes, N>(behaviour.at), space);
    Vecs<N> goal = live_at();
    if (space.edges == Edges::wrap) goal = keep_inside(goal, space);
    if (body().on_tiles) {
      for (Lanes& part : goal.parts) part = floor(part) + 0.5F;
    }
    return offset_between(position(), goal, space);
  }
};

template <int N>
using Agents = behaviours::Agents<Lanes, N>;

}  // namespace veld::HWY_NAMESPACE

template <int N>
struct veld::behaviours::Agents<veld::HWY_NAMESPACE::Lanes, N>
    : veld::HWY_NAMESPACE::AgentVector<N> {
  Agents(const SteerJob& on, const CompiledBehaviour& of, std::uint32_t in)
      : HWY_NAMESPACE::AgentVector<N>(on, of, in) {}
};
HWY_AFTER_NAMESPACE();

#endif
