// The part of `World` that shifts the origin, and what it hands out as shifted copies.

#include "sim/api/call.hpp"

namespace veld {
namespace {

/// The things themselves while the origin is the scene's. `points_of` gives the points of one.
template <class Thing, class PointsOf>
std::span<const Thing> as_the_game_sees(Simulation& simulation, std::span<const Thing> things,
                                        std::vector<Thing>& copies, const PointsOf& points_of) {
  if (!simulation.origin.is_shifted()) return things;
  copies.assign(things.begin(), things.end());
  for (Thing& copy : copies) {
    for (Vec3& point : points_of(copy)) point = simulation.origin.to_game(point);
  }
  return copies;
}

}  // namespace

void World::shift_origin(Vec3 new_origin) {
  const Call call(*simulation_);
  static_cast<void>(simulation_->place_of(new_origin, "new origin"));
  const Point offset = checked(new_origin, "new origin", simulation_->settings().space);
  const Origin shift{{offset[0], offset[1], offset[2]}};
  for (int axis = 0; axis < 3; ++axis) {
    double& part = simulation_->origin.at[axis];
    part = std::clamp<double>(part + shift.at[axis], -largest_number, largest_number);
  }
  simulation_->events.shift_to(shift);
  call.record<&World::shift_origin>(new_origin);
}

Vec3 World::origin() const { return idle(*simulation_).origin.to_scene({}); }

std::span<const Shape> World::obstacles() const {
  Simulation& simulation = idle(*simulation_);
  return as_the_game_sees<Shape>(simulation, simulation.obstacles.shapes(),
                                 simulation.shifted.obstacles,
                                 [](Shape& shape) { return std::span(shape.points); });
}

std::span<const Route> World::paths() const {
  Simulation& simulation = idle(*simulation_);
  return as_the_game_sees<Route>(simulation, simulation.settings().paths, simulation.shifted.paths,
                                 [](Route& path) { return std::span(path.points); });
}

std::span<const Area> World::regions() const {
  Simulation& simulation = idle(*simulation_);
  return as_the_game_sees<Area>(simulation, simulation.settings().regions,
                                simulation.shifted.regions,
                                [](Area& region) { return std::span(region.shape.points); });
}

const std::optional<Explanation>& World::explanation() const {
  Simulation& simulation = idle(*simulation_);
  const Origin& origin = simulation.origin;
  if (!origin.is_shifted() || !simulation.explanation) return simulation.explanation;
  Explanation& told = simulation.shifted.explanation.emplace(*simulation.explanation);
  told.position = origin.to_game(told.position);
  for (Explanation::Sensed& sensed : told.senses) {
    if (sensed.target) sensed.target = origin.to_game(*sensed.target);
  }
  for (Explanation::Spot& spot : told.spots) {
    if (spot.chosen) spot.chosen = origin.to_game(*spot.chosen);
    for (Explanation::Spot::Candidate& candidate : spot.candidates)
      candidate.position = origin.to_game(candidate.position);
  }
  return simulation.shifted.explanation;
}

}  // namespace veld
