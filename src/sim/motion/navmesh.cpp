#include "behaviours/ways.hpp"
#include "sim/level/mesh_spots.hpp"
#include "sim/level/standing.hpp"
#include "sim/motion/motion.hpp"

namespace veld {
namespace {

/// One that only wanders or flocks has no reason to go on along an edge, and would press on it.
bool roams(const CompiledState& state) {
  bool aimless = false;
  for (const CompiledBehaviour& behaviour : state.behaviours) {
    if (behaviour.goes_somewhere()) return false;
    aimless = aimless || behaviour.roams;
  }
  return aimless;
}

/// `inward` is the way that the edge pushed it.
Point after_edge(const Block& block, std::size_t row, Point velocity, Point inward) {
  Herd& herd = block.herd;
  const CompiledBody& body = block.body;
  const bool bounces =
      body.bounces() ||
      (body.holonomic && roams(block.species.steering(block.states[row - block.first])));
  const float into = max(-dot(velocity, inward), 0);
  velocity = velocity + inward * (bounces ? 2 * into : into);
  if (bounces && into > 0) herd.set(herd.heading, row, direction(velocity));
  return velocity;
}

/// Whether a move that has slid along an edge now runs into an obstacle, or out of a region that it
/// is to stay in.
bool is_barred(const Block& block, const Surroundings& around, const Evaluator& evaluate,
               std::size_t at, Point from, Point to) {
  if (around.has_obstacles() && !around.clear_of_obstacles(from, to, block.body.radius * 0.999F))
    return true;
  for (const CompiledBehaviour& behaviour : block.species.steering(block.states[at]).constraints) {
    if (!behaviour.fence) continue;
    const bool leaves = clearance(from, behaviour.fence->region).length < 0 &&
                        clearance(to, behaviour.fence->region).length >= 0;
    if (leaves && evaluate(behaviour.weight)[at] > 0) return true;
  }
  return false;
}

Point turned_back(const CompiledBody& body, Point velocity) {
  return body.bounces() ? velocity * -1 : Point{};
}

bool is_crossing(const Block& block, std::size_t at) {
  return block.species.link_key &&
         block.blackboard(*block.species.link_key + behaviours::crossing_key)[at] > 0;
}

}  // namespace

void phase::constrain_to_navmesh(const Block& block, const Surroundings& around,
                                 const Evaluator& evaluate, const MoveStart& start) {
  if (!block.on_mesh()) return;
  const nav::Level& mesh = around.level;
  const CompiledBody& body = block.body;
  Herd& herd = block.herd;
  const int up = block.up();
  for (std::size_t at = 0; at < block.count; ++at) {
    if (is_crossing(block, at) || block.states[at] == no_state) continue;
    const std::size_t row = block.first + at;
    const MeshSpot last = spot_of(mesh, block, at, get(start.position, at, 3));
    if (last.polygon == no_index) {
      put_on_spot(block.species, herd, row, last);
      herd.set(herd.velocity, row, Point{});
      continue;
    }
    const Point from = to_point(last.position);
    Point step = level(herd.get(herd.position, row) - get(start.position, at, 3), up);
    Point velocity = level(herd.get(herd.velocity, row), up);
    // Its speed is along the ground.
    const Point gradient = body.physics ? Point{} : mesh.gradient(last);
    float share = 1;
    if (gradient.parts != Point{}.parts) {
      const float slope = dot(gradient, direction(step));
      share = max(1 / sqrt(1 + slope * slope), least_level_share);
      step = step * share;
    }

    MeshSpot spot = mesh.move(last, step).end;
    const Point short_by = level(to_point(spot.position) - (from + step), up);
    const auto [inward, cut] = dot(short_by, short_by) > 0 ? split(short_by) : Split<float, 3>{};
    if (cut > 0 && cut > length(step) * 0.01F) velocity = after_edge(block, row, velocity, inward);
    if (cut > 0 && is_barred(block, around, evaluate, at, from, to_point(spot.position))) {
      spot = last;
      velocity = turned_back(body, velocity);
    }
    if (!body.physics) put_on_spot(block.species, herd, row, spot);
    if (share < 1) {
      const float rise = dot(gradient, direction(velocity));
      velocity = velocity * max(1 / sqrt(1 + rise * rise), least_level_share);
      velocity[up] = dot(gradient, velocity);
    }
    herd.set(herd.velocity, row, velocity);
  }
}

void phase::constrain_to_volume(const Block& block, const Surroundings& around,
                                const Evaluator& evaluate, const MoveStart& start) {
  if (around.level.volume() == nullptr || around.level.shape() == nullptr) return;
  Herd& herd = block.herd;
  for (std::size_t at = 0; at < block.count; ++at) {
    if (is_crossing(block, at) || block.states[at] == no_state) continue;
    const std::size_t row = block.first + at;
    const Point from = get(start.position, at, 3);
    const Point way = block.position(at) - from;
    const nav::Level::Move move = around.level.move({to_vec3(from)}, way);
    if (move.end.position == to_vec3(from + way)) continue;
    Point end = grounded(to_point(move.end.position), block.body, around.ground);
    Point velocity = herd.get(herd.velocity, row);
    for (const Point wall : move.walls) velocity = after_edge(block, row, velocity, wall);
    if (is_barred(block, around, evaluate, at, from, end)) {
      end = from;
      velocity = turned_back(block.body, velocity);
    }
    herd.set(herd.position, row, end);
    herd.set(herd.velocity, row, velocity);
  }
}

void phase::cross_links(const Block& block, const nav::Level& mesh, MoveStart& start,
                        Outbox& outbox) {
  const float dt = block.dt();
  for (std::size_t at = 0; at < block.count && block.species.link_key; ++at) {
    if (!is_crossing(block, at) || block.states[at] == no_state) continue;
    const auto kept = [&](std::uint32_t key) -> float& {
      return block.blackboard(*block.species.link_key + key)[at];
    };
    const std::size_t row = block.first + at;
    const Point from = get(start.position, at, 3);
    const Point landing{{kept(behaviours::landing_key), kept(behaviours::landing_key + 1),
                         kept(behaviours::landing_key + 2)}};
    const float seconds = std::exchange(kept(behaviours::time_left_key),
                                        max(kept(behaviours::time_left_key) - dt, 0));
    if (seconds > dt * 1.001F) {
      const Point velocity = (landing - from) * (1 / seconds);
      block.herd.set(block.herd.position, row, from + velocity * dt);
      block.herd.set(block.herd.velocity, row, velocity);
      if (const auto [onward, pace] = split(level(velocity, block.up())); pace > 0)
        block.herd.set(block.herd.heading, row, onward);
      continue;
    }
    const std::span<const MeshLink> links = block.settings.mesh->links();
    const std::uint32_t link = to_word(std::exchange(kept(behaviours::crossing_key), 0.0F)) - 1;
    kept(behaviours::queue_key) = 0;
    put_on_spot(block.species, block.herd, row, mesh.nearest(landing));
    set(start.position, at,
        block.position(at));  // so that it is not taken back from a body with physics
    block.herd.set(block.herd.velocity, row,
                   level(block.herd.get(block.herd.velocity, row), block.up()));
    outbox.add({.kind = EventKind::crossed,
                .name = link < links.size() ? std::string_view(links[link].name) : ""},
               block, at);
  }
}

}  // namespace veld
