// The hard limits on a move: the ground, the edge of a region, and obstacles.
#include "sim/phases.hpp"
#include "space/tiles.hpp"
#include "steer/contain.hpp"
#include "steer/slide.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/collide.cpp"
#include <hwy/foreach_target.h>

#include "sim/ground-inl.hpp"
#include "sim/inputs-inl.hpp"
#include "sim/pieces-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

/// This step's move of a vector of agents.
template <int N>
struct Move {
  const Block& block;
  std::size_t at;

  [[nodiscard]] Vecs<N> start() const { return load<N>(block.scratch.start, at); }
  [[nodiscard]] Vecs<N> end() const { return load<N>(block.herd.position, block.first + at); }
  [[nodiscard]] Vecs<N> velocity() const { return load<N>(block.herd.velocity, block.first + at); }

  /// In a wrapped world it may be longer than the shortest way to its end.
  [[nodiscard]] Vecs<N> way() const {
    const Space& space = block.settings.space;
    if (space.edges != Edges::wrap || block.settings.map)
      return offset_between(start(), end(), space);
    Vecs<N> way = velocity() * block.settings.step_seconds();
    if (block.herd.has_remainders) way = way + load<N>(block.herd.remainder, block.first + at);
    return limit(way, length(to_point(space.size)));
  }

  [[nodiscard]] rule::Hull hull(float radius) const {
    return {radius, block.level_axis(), block.species.body.bounces(),
            block.settings.step_seconds()};
  }

  /// The lanes whose way to `position` is barred by the walls of a map or of the world.
  [[nodiscard]] Mask is_barred(Mask lanes, Vecs<N> position) const {
    const Space& space = block.settings.space;
    if (!block.settings.map) {
      const Vecs<N> beyond = level(position - keep_inside(position, space), block.level_axis());
      return space.edges == Edges::wall ? dot(beyond, beyond) > 0.0F : first_lanes(0);
    }
    const auto x = each_of(position[0]);
    const auto y = each_of(position[1]);
    const Terrain terrain = block.settings.terrain();
    std::array<float, lane_count> barred{};
    for_each_lane(lanes, [&](std::size_t lane) {
      const Tile from = tile_at(get(block.scratch.start, at + lane, 2));
      barred[lane] = is_clear_line(terrain, from, tile_at(Vec3{x[lane], y[lane]})) ? 0 : 1;
    });
    return load(barred.data()) > 0.0F;
  }

  /// One that would be pushed through a wall stays where it was.
  void end_at(Mask lanes, Vecs<N> position, Vecs<N> velocity) const {
    if (!any(lanes)) return;
    const Mask barred = is_barred(lanes, position);
    const Vecs<N> inside = keep_inside(position, block.settings.space);
    const std::size_t row = block.first + at;
    store_where(lanes, select(barred, start(), inside), block.herd.position, row);
    const bool bounces = block.species.body.bounces();
    if (!bounces) velocity = select(barred, zero<Lanes, N>(), velocity);
    store_where(lanes, limit(velocity, largest_number), block.herd.velocity, row);
    const auto [onward, speed] = split(level(velocity, block.level_axis()));
    if (bounces) store_where(both(lanes, speed > 0.0F), onward, block.herd.heading, row);
  }
};

/// Whether the straight way to the end of a move runs well into an obstacle that stands still.
Mask runs_into_obstacle(const Move<3>& move, Mask lanes) {
  const float radius = move.block.species.body.radius / 2;
  const Vecs<3> way = offset_between(move.start(), move.end(), move.block.settings.space);
  Mask hits = first_lanes(0);
  for (NearPieces<3> near(move.block, move.start(), length(way) + radius, lanes); near.next();) {
    for (const Piece& piece : near.pieces()) {
      if (piece.shift.parts != Point{}.parts) continue;
      const Lanes share = cast(piece, ball_beside(piece, move.start(), Lanes(radius)), way).share;
      hits = either(hits, both(near.group(), share < infinity));
    }
  }
  return hits;
}

/// A walker is put on the ground, and anything else that is under it. `again` is for after
/// obstacles have had their say: one that this would lift into them goes back instead.
void land(const Block& block, bool again) {
  Herd& herd = block.herd;
  const int up = block.up();
  const bool walks = block.species.body.walks;
  const float fastest = walks ? largest_number : block.species.body.speed;
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const Move<3> move{block, at};
    const Mask all = first_lanes(block.count - at);
    const Vecs<3> end = move.end();
    const Lanes height = ground_under(block.ground, end, all);
    const Mask lands = both(all, walks ? all : end[up] < height);
    const Lanes rise = (height - move.start()[up]) * block.settings.rate;
    store_where(lands, height, &herd.position[up][block.first + at]);
    store_where(lands, clamp<Lanes>(rise, -fastest, fastest), &herd.velocity[up][block.first + at]);
    const Mask moved = both(lands, end[up] != height);
    if (again && block.meets_obstacles() && any(moved)) {
      move.end_at(runs_into_obstacle(move, moved), move.start(),
                  move.velocity() * (block.species.body.bounces() ? -1.0F : 0.0F));
    }
  }
}

/// Once its centre is inside a region, it stays there.
template <int N>
void stay_inside(const Inputs<N>& in, bool last_check) {
  const Fence& fence = *in.behaviour.fence;
  const Move<N> move{in.block, in.at};
  const Vecs<N> image = fence.to_nearest_image(move.start(), in.block.settings.space);
  const Vecs<N> start = move.start() + image;
  const Mask inside = both(in.speaks, clearance(start, fence.region).length < 0.0F);
  if (!any(inside)) return;
  if (last_check) {
    const Vecs<N> end = move.end() + fence.to_nearest_image(move.end(), in.block.settings.space);
    const Mask left = both(inside, clearance(end, fence.region).length >= 0.0F);
    return move.end_at(left, move.start(), move.velocity());
  }
  if (!fence.region.corners.empty()) {
    const auto slid = rule::slide<Lanes, N>(fence.from_inside.pieces, start, move.velocity(),
                                            move.way(), move.hull(0));
    return move.end_at(both(inside, slid.touched), slid.position - image, slid.velocity);
  }
  const Vecs<N> end = start + move.way();
  const Lanes skin = (length(end) + length(fence.region.pieces[0].centre) + 1.0F) * 0x1p-19F;
  const Vecs<N> kept = rule::brought_inside(end, fence.region, skin);
  const auto [inward, cut] = split(kept - end);
  const Lanes into = max(0.0F - dot(move.velocity(), inward), 0.0F);
  move.end_at(both(inside, cut > 0.0F), kept - image,
              move.velocity() + inward * (into * (in.body().bounces() ? 2.0F : 1.0F)));
}

template <int N>
void keep_in_regions(const Block& block, bool last_check) {
  for (std::uint32_t state = 0; state < block.species.states.size(); ++state) {
    for (const CompiledBehaviour& behaviour : block.species.states[state].amendments) {
      if (!behaviour.fence) continue;
      for (Inputs<N> in(behaviour, state, block); in.next();) stay_inside(in, last_check);
    }
  }
}

/// The way out for each agent that an obstacle has come to lie on; zero for the rest.
template <int N>
Vecs<N> ways_out(const Block& block, std::size_t at) {
  const CompiledBody& body = block.species.body;
  std::array<std::array<float, lane_count>, 3> ways{};
  for (std::size_t lane = 0; lane < std::min(lane_count, block.count - at); ++lane) {
    const Point start = get(block.scratch.start, at + lane, N);
    if (!block.obstacles.may_cover(start)) continue;
    const Point way =
        block.obstacles.way_out(start, body.radius, 0, body.walks, block.scratch.found)
            .value_or(Point{});
    for (int axis = 0; axis < N; ++axis) ways[axis][lane] = way[axis];
  }
  return load<N>(ways, 0);
}

template <int N>
void slide_on_obstacles(const Block& block) {
  const float radius = block.species.body.radius;
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const Move<N> move{block, at};
    const Vecs<N> out = block.obstacles.may_cover() ? ways_out<N>(block, at) : zero<Lanes, N>();
    const Mask covered = dot(out, out) > 0.0F;
    const Vecs<N> way = select(covered, out, move.way());
    const Vecs<N> velocity = move.velocity();
    const Lanes reach = rule::reach_of_slide(length(way), radius, block.obstacles.longest_shift());
    for (NearPieces<N> near(block, move.start(), reach, first_lanes(block.count - at));
         near.next();) {
      const auto slid = rule::slide(near.pieces(), move.start(), velocity, way, move.hull(radius));
      move.end_at(both(near.group(), either(slid.touched, covered)), slid.position, slid.velocity);
    }
  }
}

template <int N>
void collide_in(const Block& block) {
  const bool grounded =
      !block.species.spot_note && (block.species.body.walks || block.ground.exists());
  if (grounded) land(block, false);
  if (block.species.amends) keep_in_regions<N>(block, false);
  if (block.meets_obstacles()) slide_on_obstacles<N>(block);
  if (grounded && (block.species.amends || block.meets_obstacles())) land(block, true);
  if (block.species.amends) keep_in_regions<N>(block, true);
}

void collide(const Block& block) {
  (block.herd.dimensions == 2 ? collide_in<2> : collide_in<3>)(block);
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::phase::collide(const Block& block) {
  if (block.herd.kind != BodyKind::tile) VELD_DISPATCH(block.simd, collide)(block);
}
#endif
