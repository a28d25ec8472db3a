// The hard limits on a move: the ground, the edge of a region, and obstacles.
#include "sim/motion/motion.hpp"

#include "sim/level/standing.hpp"
#include "steer/contain.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/collide.cpp"
#include <hwy/foreach_target.h>

#include "sim/level/ground-inl.hpp"
#include "sim/level/pieces-inl.hpp"
#include "sim/state/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

struct CollideJob : Block {
  const Surroundings& around;
  const Evaluator& evaluate;
  const MoveStart& start;
};

/// This step's move of a vector of agents.
template <int N>
struct Move {
  const CollideJob& job;
  std::size_t at;

  [[nodiscard]] Vecs<N> start() const { return load<N>(job.start.position, at); }
  [[nodiscard]] Vecs<N> end() const { return load<N>(job.herd.position, job.first + at); }
  [[nodiscard]] Vecs<N> velocity() const { return load<N>(job.herd.velocity, job.first + at); }

  /// In a wrapped world it may be longer than the shortest way to its end.
  [[nodiscard]] Vecs<N> way() const {
    const Space& space = job.settings.space;
    if (space.edges != Edges::wrap || job.settings.map)
      return offset_between(start(), end(), space);
    Vecs<N> way = velocity() * job.dt();
    if (job.herd.has_remainders) way = way + load<N>(job.herd.remainder, job.first + at);
    return limit(way, length(to_point(space.size)));
  }

  [[nodiscard]] rule::Collider collider(float radius) const {
    return {radius, job.level_axis(), job.body.bounces(), job.dt()};
  }

  /// The lanes whose way to `position` is barred by the walls of a map or of the world.
  [[nodiscard]] Mask is_barred(Mask lanes, Vecs<N> position) const {
    const Space& space = job.settings.space;
    if (!job.settings.map) {
      const Vecs<N> beyond = level(position - keep_inside(position, space), job.level_axis());
      return space.edges == Edges::wall ? dot(beyond, beyond) > 0.0F : first_lanes(0);
    }
    const auto x = each_of(position[0]);
    const auto y = each_of(position[1]);
    std::array<float, lane_count> barred{};
    for_each_lane(lanes, [&](std::size_t lane) {
      const Point from = get(job.start.position, at + lane, 2);
      barred[lane] =
          job.around.level.cast({to_vec3(from)}, Point{{x[lane], y[lane], 0}} - from).blocked ? 1
                                                                                              : 0;
    });
    return load(barred.data()) > 0.0F;
  }

  /// One that would be pushed through a wall stays where it was.
  void end_at(Mask lanes, Vecs<N> position, Vecs<N> velocity) const {
    if (!any(lanes)) return;
    const Mask barred = is_barred(lanes, position);
    const Vecs<N> inside = keep_inside(position, job.settings.space);
    const std::size_t row = job.first + at;
    store_where(lanes, select(barred, start(), inside), job.herd.position, row);
    const bool bounces = job.body.bounces();
    if (!bounces) velocity = select(barred, zero<Lanes, N>(), velocity);
    store_where(lanes, limit(velocity, largest_number), job.herd.velocity, row);
    const auto [onward, speed] = split(level(velocity, job.level_axis()));
    if (bounces) store_where(both(lanes, speed > 0.0F), onward, job.herd.heading, row);
  }
};

/// Whether the straight way to the end of a move runs well into an obstacle that stands still.
Mask runs_into_obstacle(const Move<3>& move, Mask lanes) {
  const float radius = move.job.body.radius / 2;
  const Vecs<3> way = offset_between(move.start(), move.end(), move.job.settings.space);
  Mask hits = first_lanes(0);
  for (NearPieces<3> near(move.job, move.job.around, move.start(), length(way) + radius, lanes);
       near.next();) {
    for (const Piece& piece : near.pieces()) {
      if (piece.shift.parts != Point{}.parts) continue;
      const Lanes share = cast(piece, ball_beside(piece, move.start(), Lanes(radius)), way).share;
      hits = either(hits, both(near.group(), share < infinity));
    }
  }
  return hits;
}

/// How steeply the game's own terrain rises ahead of each, or else behind. It is judged over the
/// width of a body, so that a step of a stair is no cliff.
Lanes slope_along(const Move<3>& move, Vecs<3> onward, Mask lanes) {
  const float run = max(2 * move.job.body.radius, 0.1F);
  return abs(ground_under(move.job.around.ground, move.start() + onward * run, lanes) -
             move.start()[move.job.up()]) *
         (1 / run);
}

/// Those who would step onto ground that is too steep slide along its edge. One that is on such
/// ground may leave it.
Vecs<3> off_steep_cells(const Move<3>& move, Vecs<3> way, Mask lanes) {
  const Ground& ground = move.job.around.ground;
  const float most = move.job.body.steepest * move.job.body.steepest;
  const Mask barred =
      both(lanes, square_slope_on(ground.field, ground.space,
                                  keep_inside(move.start() + way, ground.space)) > most);
  if (!any(barred)) return way;
  const Mask slides =
      both(barred, square_slope_on(ground.field, ground.space, move.start()) <= most);
  Vecs<3> allowed = zero<Lanes, 3>();
  for (const int axis : {0, 3 - move.job.up()}) {
    Vecs<3> part = zero<Lanes, 3>();
    part[axis] = way[axis];
    const Mask open = square_slope_on(ground.field, ground.space,
                                      keep_inside(move.start() + part, ground.space)) <= most;
    allowed = select(both(open, dot(part, part) > dot(allowed, allowed)), part, allowed);
  }
  return select(slides, allowed, way);
}

/// Makes a walker's level move one of the same length along the ground, which is at `height` under
/// its end.
void walk_along_ground(const Move<3>& move, Lanes height, Mask lanes) {
  const CollideJob& job = move.job;
  const CompiledBody& body = job.body;
  const Vecs<3> way = level(offset_between(move.start(), move.end(), job.settings.space), job.up());
  const auto [onward, run] = split(way);
  const Lanes rise = height - move.start()[job.up()];
  const Mask climbs = both(lanes, both(rise != 0.0F, run > 0.0F));
  if (!any(climbs)) return;
  Lanes slope = abs(rise) / max(run, tiny);
  if (job.around.ground.query) slope = min(slope, slope_along(move, onward, climbs));
  const Lanes share = 1.0F / sqrt(1.0F + min(slope * slope, 1e8F));
  Vecs<3> allowed = way * share;
  if (!job.around.ground.query) {
    allowed = off_steep_cells(move, allowed, climbs);
  } else if (const Mask steep = both(climbs, slope > body.steepest); any(steep)) {
    allowed = select(both(steep, slope_along(move, onward * -1.0F, steep) <= body.steepest),
                     zero<Lanes, 3>(), allowed);
  }

  const auto [inward, cut] = split(allowed - way * share);
  Vecs<3> velocity = level(move.velocity(), job.up());
  velocity = velocity +
             inward * (max(0.0F - dot(velocity, inward), 0.0F) * (body.bounces() ? 2.0F : 1.0F));
  const std::size_t row = job.first + move.at;
  if (body.bounces())
    store_where(both(climbs, cut > 0.0F), direction(velocity), job.herd.heading, row);
  const Lanes pace = length(velocity) * share;
  velocity = select(cut > 0.0F, velocity, velocity * share);
  velocity[job.up()] = select_or_zero(cut == 0.0F, select(rise > 0.0F, slope, 0.0F - slope) * pace);
  store_where(climbs, velocity, job.herd.velocity, row);
  Vecs<3> end = keep_inside(move.start() + allowed, job.settings.space);
  end[job.up()] = ground_under(job.around.ground, end, climbs);
  store_where(climbs, end, job.herd.position, row);
}

/// A walker is put on the ground, and anything else that is under it. `again` is for after
/// obstacles have acted: one that this would lift into them goes back instead.
void land(const CollideJob& job, bool again) {
  Herd& herd = job.herd;
  const int up = job.up();
  const bool walks = job.body.walks;
  const float fastest = walks ? largest_number : job.body.speed;
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    const Move<3> move{job, at};
    const Mask all = first_lanes(job.count - at);
    const Vecs<3> end = move.end();
    const Lanes height = ground_under(job.around.ground, end, all);
    const Mask lands = both(all, walks ? all : end[up] < height);
    const Lanes rise = (height - move.start()[up]) * job.settings.rate;
    store_where(lands, height, &herd.position[up][job.first + at]);
    const Mask moved = both(lands, end[up] != height);
    store_where(walks && again ? moved : lands, clamp<Lanes>(rise, -fastest, fastest),
                &herd.velocity[up][job.first + at]);
    if (walks && !again && job.around.ground.exists()) walk_along_ground(move, height, all);
    if (again && job.around.has_obstacles_for(job.body) && any(moved)) {
      move.end_at(runs_into_obstacle(move, moved), move.start(),
                  move.velocity() * (job.body.bounces() ? -1.0F : 0.0F));
    }
  }
}

/// Once its centre is inside a region, it stays there.
template <int N>
void stay_inside(const Move<N>& move, const Fence& fence, Mask who, bool last_check) {
  const Vecs<N> image = fence.to_nearest_image(move.start(), move.job.settings.space);
  const Vecs<N> start = move.start() + image;
  const Mask inside = both(who, clearance(start, fence.region).length < 0.0F);
  if (!any(inside)) return;
  if (last_check) {
    const Vecs<N> end = move.end() + fence.to_nearest_image(move.end(), move.job.settings.space);
    const Mask left = both(inside, clearance(end, fence.region).length >= 0.0F);
    return move.end_at(left, move.start(), move.velocity());
  }
  if (!fence.region.corners.empty()) {
    const auto slid = rule::slide<Lanes, N>(fence.from_inside.pieces, start, move.velocity(),
                                            move.way(), move.collider(0));
    return move.end_at(both(inside, slid.touched), slid.position - image, slid.velocity);
  }
  const Vecs<N> end = start + move.way();
  const Lanes skin = (length(end) + length(fence.region.pieces[0].centre) + 1.0F) * 0x1p-19F;
  const Vecs<N> kept = rule::brought_inside(end, fence.region, skin);
  const auto [inward, cut] = split(kept - end);
  const Lanes into = max(0.0F - dot(move.velocity(), inward), 0.0F);
  move.end_at(both(inside, cut > 0.0F), kept - image,
              move.velocity() + inward * (into * (move.job.body.bounces() ? 2.0F : 1.0F)));
}

template <int N>
void keep_in_regions(const CollideJob& job, bool last_check) {
  for (std::uint32_t state = 0; state < job.species.steering_states(); ++state) {
    for (const CompiledBehaviour& behaviour : job.species.steering(state).constraints) {
      if (!behaviour.fence) continue;
      const Channel& weights = job.evaluate(behaviour.weight);
      for (std::size_t at = 0; at < job.count; at += lane_count) {
        const Mask who = has_weight(job, at, state, load(&weights[at]));
        if (any(who)) stay_inside(Move<N>{job, at}, *behaviour.fence, who, last_check);
      }
    }
  }
}

/// The way out for each agent that an obstacle has come to lie on; zero for the rest.
template <int N>
Vecs<N> ways_out(const CollideJob& job, std::size_t at, std::array<float, lane_count>& turned) {
  const CompiledBody& body = job.body;
  std::array<std::array<float, lane_count>, 3> ways{};
  for (std::size_t lane = 0; lane < std::min(lane_count, job.count - at); ++lane) {
    const Point start = get(job.start.position, at + lane, N);
    if (!job.around.obstacles.may_cover(start)) continue;
    const std::optional<Point> shortest =
        job.around.obstacles.way_out(start, body.radius, 0, body.walks, job.around.found);
    if (!shortest) continue;
    const Point way = open_way_out(start, *shortest, body, job.around).value_or(*shortest);
    turned[lane] = way.parts != shortest->parts ? 1 : 0;
    for (int axis = 0; axis < N; ++axis) ways[axis][lane] = way[axis];
  }
  return load<N>(ways, 0);
}

template <int N>
void slide_on_obstacles(const CollideJob& job) {
  const float radius = job.body.radius;
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    const Move<N> move{job, at};
    std::array<float, lane_count> turned{};  // from the shortest way out, and so not to slide
    const Vecs<N> out =
        job.around.obstacles.may_cover() ? ways_out<N>(job, at, turned) : zero<Lanes, N>();
    const Mask covered = dot(out, out) > 0.0F;
    const Vecs<N> way = select(covered, out, move.way());
    const Vecs<N> velocity = move.velocity();
    const Lanes reach =
        rule::reach_of_slide(length(way), radius, job.around.obstacles.longest_shift());
    for (NearPieces<N> near(job, job.around, move.start(), reach, first_lanes(job.count - at));
         near.next();) {
      const auto slid =
          rule::slide(near.pieces(), move.start(), velocity, way, move.collider(radius));
      move.end_at(both(near.group(), either(slid.touched, covered)), slid.position, slid.velocity);
    }
    move.end_at(load(turned.data()) > 0.0F, move.start() + out, velocity);
  }
}

template <int N>
void collide(const Block& block, const Surroundings& around, const Evaluator& evaluate,
             const MoveStart& start) {
  const CollideJob job{block, around, evaluate, start};
  const bool grounded = !job.on_mesh() && (job.body.walks || job.around.ground.exists());
  if (grounded) land(job, false);
  if (job.species.has_constraints) keep_in_regions<N>(job, false);
  if (job.around.has_obstacles_for(job.body)) slide_on_obstacles<N>(job);
  if (grounded && (job.species.has_constraints || job.around.has_obstacles_for(job.body)))
    land(job, true);
  if (job.species.has_constraints) keep_in_regions<N>(job, true);
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::phase::collide(const Block& block, const Surroundings& around, const Evaluator& evaluate,
                          const MoveStart& start) {
  const CompiledBody& body = block.body;
  const bool is_limited = body.walks || around.ground.exists() || block.species.has_constraints ||
                          around.has_obstacles_for(body);
  if (is_limited && !body.on_tiles)
    VELD_DISPATCH_FOR(block, collide)(block, around, evaluate, start);
}
#endif
