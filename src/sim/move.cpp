// Turns what was asked into motion, by the kind of body, and keeps it inside the world.
#include <algorithm>

#include "sim/phases.hpp"
#include "sim/tile_bodies.hpp"
#include "sim/walls.hpp"
#include "space/edges.hpp"
#include "steer/body.hpp"
#include "steer/flight.hpp"
#include "steer/thruster.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/move.cpp"
#include <hwy/foreach_target.h>

#include "math/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

template <int N>
struct Bodies {
  Vecs<N> velocity;
  Vecs<N> heading;
  Vecs<N> pull;
  Lanes total_weight;
  Vecs<N> shove;
  Vecs<N> facing;
};

/// A physics engine leaves a body at rest trembling. Below this speed it is not turned by that,
/// unless it is asked to get going.
template <int N>
VELD_INLINE Lanes tremor_of(const CompiledBody& body, const Bodies<N>& points) {
  const Vecs<N> asked =
      points.velocity + points.pull * (1.0F / max(points.total_weight, rule::least_weight));
  return select_or_zero(length(asked) < body.speed * 0.1F, body.speed * 0.01F);
}

template <int N>
VELD_INLINE void drive_points(const CompiledBody& body, Vecs<N> cruise, float dt, int up,
                              bool amends, Bodies<N>& points) {
  // With nothing asked it coasts, though no faster than its state's speed.
  const Mask silent = points.total_weight == 0.0F;
  points.pull = select(silent, cruise - points.velocity, points.pull);
  points.total_weight = select(silent, 1.0F, points.total_weight);

  // What is left of a velocity after a stop is rounding, and must not turn the body.
  const Lanes tremor = body.physics ? tremor_of(body, points) : Lanes(0.0F);
  const Lanes stopped =
      max(dot(points.velocity, points.velocity) * 1e-8F, max(tremor * tremor, 1e-18F));
  Vecs<N> velocity = points.velocity + broadcast<Lanes, N>(body.gravity * dt) +
                     rule::respond(points.pull, points.total_weight, body.gain, body.force * dt);
  if (amends) velocity = limit(velocity, body.speed) + points.shove;
  if constexpr (N == 3) {
    if (body.walks) velocity = level(velocity, up);
    if (body.climb) velocity = rule::limit_climb(velocity, points.heading, *body.climb, up);
  }
  const auto [onward, speed] = split(velocity);
  Vecs<N> heading = select(speed * speed > stopped, onward, points.heading);
  const auto allowed = clamp<Lanes>(speed, body.min_speed, body.speed);
  points.velocity = select(allowed == speed, velocity, heading * allowed);

  // One that faces something moves any way it likes, and its turn limit is for its heading alone.
  const Mask faces = dot(points.facing, points.facing) > 0.0F;
  if (amends) heading = select(faces, points.facing, heading);
  if (body.turn) {
    heading = rule::turn_toward(points.heading, heading, *body.turn, up);
    if constexpr (N == 3) {
      if (body.climb)
        heading =
            select(faces, heading, rule::limit_climb(heading, points.heading, *body.climb, up));
    }
    points.velocity = select(either(faces, speed < tremor), points.velocity, heading * allowed);
  }
  points.heading = heading;
}

/// With nothing asked its thrusters are off.
template <int N>
void drive_ships(const Block& block, std::size_t row, Bodies<N>& ships) {
  const chase::ShipDesign& design = block.species.body.ship;
  const float dt = block.settings.step_seconds();
  const Vecs<N> asked =
      select(ships.total_weight > 0.0F,
             ships.velocity + ships.pull * (1.0F / max(ships.total_weight, rule::least_weight)),
             zero<Lanes, N>());
  rule::Craft<Lanes, N> craft{ships.velocity, ships.heading, load<N>(block.herd.spin, row)};
  // What rounding leaves of "stop" is no course to turn to.
  const Mask stopping = dot(asked, asked) <= dot(ships.velocity, ships.velocity) * 1e-8F;
  auto burn = rule::fire(craft, select(stopping, zero<Lanes, N>(), asked), design, dt);
  burn.forward = select_or_zero(ships.total_weight > 0.0F, burn.forward);
  burn.side = select(ships.total_weight > 0.0F, burn.side, zero<Lanes, N>());
  // It turns to what it faces only while it has no need of its nose to steer.
  const Mask faces =
      both(dot(ships.facing, ships.facing) > 0.0F, either(stopping, ships.total_weight == 0.0F));
  if (any(faces)) {
    burn.forward = select(faces, 0.0F, burn.forward);
    burn.side = select(faces, rule::steer_damped(craft, ships.facing, design, dt), burn.side);
  }
  burn.side = level(burn.side, block.level_axis());
  craft = rule::fly(craft, burn, design, dt);
  ships.velocity = craft.velocity;
  ships.heading = craft.heading;
  store(craft.spin, block.herd.spin, row);
}

/// One step's move, with what rounding took from those before.
template <int N>
VELD_INLINE Vecs<N> way_of(Vecs<N> velocity, float dt, const Herd& herd, std::size_t row) {
  return herd.has_remainders ? velocity * dt + load<N>(herd.remainder, row) : velocity * dt;
}

template <int N>
void move_in(const Block& block) {
  Herd& herd = block.herd;
  Scratch& scratch = block.scratch;
  const bool amends = block.species.amends;
  const CompiledBody body = block.species.body;
  const Space space = block.settings.space;
  const float dt = block.settings.step_seconds();
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const std::size_t row = block.first + at;
    Bodies<N> bodies{load<N>(herd.velocity, row),
                     load<N>(herd.heading, row),
                     load<N>(scratch.pull, at),
                     load(&scratch.total_weight[at]),
                     amends ? load<N>(scratch.shove, at) : zero<Lanes, N>(),
                     amends ? load<N>(scratch.facing, at) : zero<Lanes, N>()};
    store(load<N>(herd.position, row), scratch.start, at);
    if (body.kind == BodyKind::thruster) {
      drive_ships(block, row, bodies);
    } else {
      drive_points(body, load<N>(scratch.cruise, at), dt, block.up(), amends, bodies);
    }
    for (Lanes& part : bodies.velocity.parts) {
      part = select_or_zero(abs(part) > tiny, part);  // or it would decay into slow subnormals
    }

    if (!block.settings.map) {  // else `move_on_map` does this
      const Vecs<N> unchecked =
          load<N>(herd.position, row) + way_of(bodies.velocity, dt, herd, row);
      const Vecs<N> position = keep_inside(unchecked, space);
      if (space.edges == Edges::wall) {
        bodies.velocity = after_walls(bodies.velocity, unchecked, position, body.bounces());
        if (body.bounces()) bodies.heading = after_walls(bodies.heading, unchecked, position, true);
      }
      store(position, herd.position, row);
    }
    store(bodies.velocity, herd.velocity, row);
    store(bodies.heading, herd.heading, row);
  }
}

/// The velocity that tile bodies are to have. Its length in moves is their tiles a second.
Vecs<2> tile_velocity(const Block& block, std::size_t at) {
  const bool diagonals = block.species.body.diagonals;
  const Lanes total = load(&block.scratch.total_weight[at]);
  const Vecs<2> velocity =
      load<2>(block.herd.velocity, block.first + at) +
      load<2>(block.scratch.pull, at) * (1.0F / max(total, rule::least_weight));
  const Lanes moves = in_moves(velocity, diagonals);
  const Lanes speed = load(&block.scratch.asked_speed[at]);
  const Lanes pace = min(select(total > 0.0F, length(velocity), moves), speed);
  // A faint wish is not worth a whole tile, which would only be walked back.
  const Lanes least = max(select_or_zero(total > 0.0F, speed * 0.25F), 1e-3F);
  return select(pace > least, velocity * (pace / max(moves, tiny)), zero<Lanes, 2>());
}

void move_on_tiles(const Block& block) {
  Herd& herd = block.herd;
  const CompiledBody& body = block.species.body;
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const std::size_t row = block.first + at;
    const Vecs<2> velocity = tile_velocity(block, at);
    const Lanes pace = in_moves(velocity, body.diagonals);
    store(velocity, herd.velocity, row);
    store(select(pace > 0.0F, direction(velocity), load<2>(herd.heading, row)), herd.heading, row);
    if (block.species.amends) {
      const Vecs<2> facing = load<2>(block.scratch.facing, at);
      store_where(dot(facing, facing) > 0.0F, facing, herd.heading, row);
    }
    if (any(load(&herd.debt[row]) < paid_off)) {
      start_moves(block, row, block.first + std::min(at + lane_count, block.count));
    }
    // A move that is begun is finished, even if nothing asks for it any more.
    const Lanes tiles = select(pace > 0.0F, pace, body.speed) * block.settings.step_seconds();
    const Lanes paid = min(tiles * load(&herd.ease[row]), 1.0F);
    store(paid, &herd.paid[row]);
    store(load(&herd.debt[row]) - paid, &herd.debt[row]);
  }
}

/// Most stay on their tile, where there is no wall to look for.
void move_on_map(const Block& block) {
  Herd& herd = block.herd;
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const std::size_t row = block.first + at;
    const Vecs<2> start = load<2>(herd.position, row);
    const Vecs<2> end =
        start + way_of(load<2>(herd.velocity, row), block.settings.step_seconds(), herd, row);
    const Mask stays = both(floor(end[0]) == floor(start[0]), floor(end[1]) == floor(start[1]));
    store(select(stays, end, start), herd.position, row);
    for_each_lane(both(first_lanes(block.count - at), !stays),
                  [&](std::size_t lane) { move_among_walls(block, row + lane); });
  }
}

void move(const Block& block) {
  if (block.herd.kind == BodyKind::tile) return move_on_tiles(block);
  (block.herd.dimensions == 2 ? move_in<2> : move_in<3>)(block);
  if (block.settings.map) move_on_map(block);
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::phase::move(const Block& block) { VELD_DISPATCH(block.simd, move)(block); }
#endif
