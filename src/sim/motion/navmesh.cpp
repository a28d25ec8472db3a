#include "sim/level/mesh_spots.hpp"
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
  const CompiledBody& body = block.species.body;
  const bool bounces =
      body.bounces() || (body.holonomic && roams(block.species.states[herd.state[row]]));
  const float into = max(-dot(velocity, inward), 0);
  velocity = velocity + inward * (bounces ? 2 * into : into);
  if (bounces && into > 0) herd.set(herd.heading, row, direction(velocity));
  return velocity;
}

}  // namespace

void phase::constrain_to_navmesh(const Block& block, const nav::Level& mesh,
                                 const MoveStart& start) {
  if (!block.species.spot_key) return;
  Herd& herd = block.herd;
  const int up = block.up();
  for (std::size_t at = 0; at < block.count; ++at) {
    const std::size_t row = block.first + at;
    const Point from = get(start.position, at, 3);
    const Point step = level(herd.get(herd.position, row) - from, up);
    const MeshSpot spot = mesh.move(spot_of(mesh, block, at, from), step).end;
    if (!block.species.body.physics) put_on_spot(block.species, herd, row, spot);

    Point velocity = level(herd.get(herd.velocity, row), up);
    const auto [inward, cut] = split(level(to_point(spot.position) - (from + step), up));
    if (cut > length(step) * 0.01F) velocity = after_edge(block, row, velocity, inward);
    velocity[up] = (to_point(spot.position)[up] - from[up]) * block.settings.rate;
    herd.set(herd.velocity, row, velocity);
  }
}

}  // namespace veld
