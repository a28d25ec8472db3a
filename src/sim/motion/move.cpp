// Turns what was asked into motion, by the kind of body, and stops it at walls.

#include "nav/tiles/disc.hpp"
#include "sim/bodies/all.hpp"
#include "sim/motion/motion.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/move.cpp"
#include <hwy/foreach_target.h>

#include "sim/state/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

/// One step's move, with what rounding took from those before.
template <int N>
VELD_INLINE Vecs<N> way_of(Vecs<N> velocity, float dt, const Herd& herd, std::size_t row) {
  return herd.has_remainders ? velocity * dt + load<N>(herd.remainder, row) : velocity * dt;
}

/// Gives those at `at` their new velocities and headings, and what else their kind of body keeps.
template <int N, class Kind>
VELD_INLINE Drive<Lanes, N, Kind> drive(const Kind& kind, const DriveRules& rules,
                                        const Steering& steering, Herd& herd, std::size_t row,
                                        std::size_t at) {
  Drive<Lanes, N, Kind> self{
      {load<N>(steering.demand.pull, at), load(&steering.demand.weight[at])},
      load<N>(steering.cruise, at),
      rules.has_constraints ? load<N>(steering.shove, at) : zero<Lanes, N>(),
      rules.has_constraints ? load<N>(steering.facing, at) : zero<Lanes, N>(),
      load<N>(herd.velocity, row),
      load<N>(herd.heading, row),
      {},
      {}};
  for (std::size_t i = 0; i < self.vectors.size(); ++i)
    self.vectors[i] = load<N>(herd.body_vectors[i], row);
  for (std::size_t i = 0; i < self.numbers.size(); ++i)
    self.numbers[i] = load(&herd.body_numbers[i][row]);
  kind.drive(rules, self);
  for (std::size_t i = 0; i < self.vectors.size(); ++i)
    store(self.vectors[i], herd.body_vectors[i], row);
  for (std::size_t i = 0; i < self.numbers.size(); ++i)
    store(self.numbers[i], &herd.body_numbers[i][row]);
  return self;
}

template <int N, class Kind>
VELD_FLATTEN void move_freely(const Block& block, const Steering& steering, MoveStart& start) {
  if constexpr (Kind::traits.steered && !Kind::traits.on_tiles) {
    Herd& herd = block.herd;
    const auto& kind = *static_cast<const Kind*>(block.body_settings);
    const DriveRules rules{block.body, block.dt(), block.up(), block.species.has_constraints};
    const bool bounces = rules.body.bounces();
    const Space space = block.settings.space;
    const bool has_pushes = start.has_pushes;
    for (std::size_t at = 0; at < block.count; at += lane_count) {
      const std::size_t row = block.first + at;
      store(load<N>(herd.position, row), start.position, at);
      Drive<Lanes, N, Kind> self = drive<N>(kind, rules, steering, herd, row, at);
      if (has_pushes) {
        self.velocity = self.velocity + load<N>(start.push, at);
        store(self.velocity, start.push, at);
      }
      for (Lanes& part : self.velocity.parts) {
        part = select_or_zero(abs(part) > tiny, part);  // or it would decay into slow subnormals
      }
      if (!block.settings.map) {  // else `move_on_map` does this
        const Vecs<N> unchecked =
            load<N>(herd.position, row) + way_of(self.velocity, rules.dt, herd, row);
        const Vecs<N> position = keep_inside(unchecked, space);
        if (space.edges == Edges::wall) {
          self.velocity = after_walls(self.velocity, unchecked, position, bounces);
          if (bounces) self.heading = after_walls(self.heading, unchecked, position, true);
        }
        store(position, herd.position, row);
      }
      store(self.velocity, herd.velocity, row);
      store(self.heading, herd.heading, row);
    }
  }
}

template <int N, class... Kinds>
void move_by_kind(const Block& block, const Steering& steering, MoveStart& start,
                  TypeList<Kinds...> /*list*/) {
  static constexpr std::array loops{move_freely<N, Kinds>...};
  loops[block.body.kind](block, steering, start);
}

void stop_at_walls(const Block& block, const nav::Level& tiles, std::size_t row) {
  Herd& herd = block.herd;
  const bool bounces = block.body.bounces();
  Point way = limit(herd.get(herd.velocity, row) * block.dt(), static_cast<float>(max_map_side));
  if (herd.has_remainders) way = way + herd.get(herd.remainder, row);
  const nav::Level::Move move = tiles.move({to_vec3(herd.get(herd.position, row))}, way);
  herd.set(herd.position, row, to_point(move.end.position));
  for (const Point normal : move.walls) {
    const Point velocity = herd.get(herd.velocity, row);
    const float into = -dot(velocity, normal);
    if (into <= 0) continue;
    herd.set(herd.velocity, row, velocity + normal * (bounces ? 2 * into : into));
    const Point heading = herd.get(herd.heading, row);
    if (bounces)
      herd.set(herd.heading, row, direction(heading - normal * (2 * dot(heading, normal))));
  }
}

/// Whether a box lies on at most four tiles of the map, of which none is a wall.
Mask is_on_open_tiles(const TileMap& map, Vecs<2> low, Vecs<2> high) {
  const Vecs<2> last{
      {Lanes(static_cast<float>(map.width() - 1)), Lanes(static_cast<float>(map.height() - 1))}};
  Mask open = first_lanes(lane_count);
  for (int axis = 0; axis < 2; ++axis) {
    low[axis] = floor(low[axis]);
    high[axis] = floor(high[axis]);
    open = both(open, both(both(low[axis] >= 0.0F, high[axis] <= last[axis]),
                           high[axis] - low[axis] <= 1.0F));
  }
  if (!any(open)) return open;
  const auto width = static_cast<std::uint32_t>(map.width());
  const Mask on_map = open;
  for (int corner = 0; corner < 4; ++corner) {
    const WordLanes column = to_word(select_or_zero(on_map, corner % 2 == 0 ? low[0] : high[0]));
    const WordLanes row = to_word(select_or_zero(on_map, corner < 2 ? low[1] : high[1]));
    open = both(open, gather(map.costs().data(), row * width + column) < TileMap::wall);
  }
  return open;
}

/// Most have no wall near them.
void move_on_map(const Block& block, const nav::Level& tiles) {
  Herd& herd = block.herd;
  const float radius = nav::TileDisc::radius_for(block.body.radius);
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const std::size_t row = block.first + at;
    const Vecs<2> start = load<2>(herd.position, row);
    const Vecs<2> end = start + way_of(load<2>(herd.velocity, row), block.dt(), herd, row);
    const Vecs<2> low{{min(start[0], end[0]) - radius, min(start[1], end[1]) - radius}};
    const Vecs<2> high{{max(start[0], end[0]) + radius, max(start[1], end[1]) + radius}};
    const Mask is_free = is_on_open_tiles(*tiles.map(), low, high);
    store(select(is_free, end, start), herd.position, row);
    for_each_lane(both(first_lanes(block.count - at), !is_free),
                  [&](std::size_t lane) { stop_at_walls(block, tiles, row + lane); });
  }
}

void move_by_tiles(const Block& block, const Surroundings& around, const Steering& steering,
                   Array<TileClaim>& claims) {
  Herd& herd = block.herd;
  const CompiledBody& body = block.body;
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const std::size_t row = block.first + at;
    const Vecs<2> velocity =
        TileBody::velocity_for(load_demand<2>(steering.demand, at), load<2>(herd.velocity, row),
                               load(&steering.speed[at]), body.diagonals);
    const Lanes pace = TileBody::in_moves(velocity, body.diagonals);
    store(velocity, herd.velocity, row);
    store(select(pace > 0.0F, direction(velocity), load<2>(herd.heading, row)), herd.heading, row);
    if (block.species.has_constraints) {
      const Vecs<2> facing = load<2>(steering.facing, at);
      store_where(dot(facing, facing) > 0.0F, facing, herd.heading, row);
    }
    float* const remaining = &herd.body_numbers[TileBody::remaining][row];
    if (any(load(remaining) < TileBody::finished)) {
      TileBody::start_moves(block, around, row,
                            block.first + std::min(at + lane_count, block.count), claims);
    }
    // A move that is begun is finished, even if nothing asks for it any more.
    const Lanes tiles = select(pace > 0.0F, pace, body.speed) * block.dt();
    const Lanes progress = min(tiles * load(&herd.body_numbers[TileBody::inverse_cost][row]), 1.0F);
    store(progress, &herd.body_numbers[TileBody::progress][row]);
    store(load(remaining) - progress, remaining);
  }
}

void move(const Block& block, const Surroundings& around, const Steering& steering,
          MoveStart& start, Array<TileClaim>& claims) {
  if (block.body.on_tiles) return move_by_tiles(block, around, steering, claims);
  block.herd.dimensions == 2 ? move_by_kind<2>(block, steering, start, AllBodies{})
                             : move_by_kind<3>(block, steering, start, AllBodies{});
  if (block.settings.map) move_on_map(block, around.level);
}

void begin_move(const Block& block, bool on_slopes, MoveStart& start) {
  Herd& herd = block.herd;
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    for (int axis = 0; axis < herd.dimensions && block.body.physics; ++axis) {
      store(load(&herd.velocity[axis][block.first + at]), &start.velocity[axis][at]);
    }
    if (!block.body.walks) continue;
    const Vecs<3> velocity = load<3>(herd.velocity, block.first + at);
    Vecs<3> flat = level(velocity, block.up());
    if (const Mask climbs = velocity[block.up()] != 0.0F; on_slopes && any(climbs)) {
      flat = flat * select(climbs,
                           min(length(velocity) / max(length(flat), tiny), 1 / least_level_share),
                           1.0F);
    }
    store(flat, herd.velocity, block.first + at);
  }
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::phase::begin_move(const Block& block, const Surroundings& around, MoveStart& start) {
  const bool on_slopes = !block.body.physics && (block.on_mesh() || around.ground.exists());
  if (block.body.physics || block.body.walks)
    VELD_DISPATCH(block.simd, begin_move)(block, on_slopes, start);
}

void veld::phase::move(const Block& block, const Surroundings& around, const Steering& steering,
                       MoveStart& start, Array<TileClaim>& claims) {
  VELD_DISPATCH(block.simd, move)(block, around, steering, start, claims);
}
#endif
