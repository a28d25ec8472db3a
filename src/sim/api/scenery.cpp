// The part of `World` through which the game changes obstacles and the ground.

#include "sim/api/call.hpp"

namespace veld {
namespace {

ObstacleId checked_obstacle(const Simulation& simulation, ObstacleId id) {
  if (simulation.obstacles.has(id)) return id;
  throw Error("the obstacle " + std::to_string(static_cast<std::uint32_t>(id)) +
                  " has been removed, or is not of this world",
              ErrorKind::stale_id);
}

}  // namespace

ObstacleId World::add_obstacle(const Shape& shape) {
  const Call call(*simulation_);
  if (const std::string why = why_invalid(shape, simulation_->settings().space); !why.empty()) {
    throw Error("the obstacle " + why);
  }
  Shape kept = shape;
  for (Vec3& point : kept.points) point = to_vec3(simulation_->place_of(point, "point"));
  const ObstacleId id = simulation_->obstacles.add(std::move(kept));
  call.record<&World::add_obstacle>(shape);
  return id;
}

void World::remove_obstacle(ObstacleId id) {
  const Call call(*simulation_);
  simulation_->obstacles.remove(checked_obstacle(*simulation_, id));
  call.record<&World::remove_obstacle>(id);
}

ObstacleId World::obstacle(std::string_view name) const {
  if (const auto id = find_obstacle(idle(*simulation_), name)) return *id;
  Words known;
  for (const Obstacle& written : simulation_->scene.obstacles) {
    if (!written.name.empty() && written.name.text != name) known.emplace_back(written.name.text);
  }
  throw_unknown("obstacle", name, known);
}

void World::move_obstacle(ObstacleId id, Vec3 position) {
  const Call call(*simulation_);
  Point point = simulation_->place_of(position, "position");
  if (simulation_->settings().space.edges == Edges::wrap)
    point = keep_inside(point, simulation_->settings().space);
  simulation_->obstacles.move(checked_obstacle(*simulation_, id), point);
  call.record<&World::move_obstacle>(id, position);
}

void World::turn_obstacle(ObstacleId id, float degrees) {
  const Call call(*simulation_);
  if (!(abs(degrees) <= largest_number)) throw Error("an obstacle's angle must be a finite number");
  simulation_->obstacles.turn(checked_obstacle(*simulation_, id), degrees);
  call.record<&World::turn_obstacle>(id, degrees);
}

void World::set_ground(std::function<float(Vec3)> height) {
  const Call call(*simulation_);
  if (simulation_->settings().space.dimensions != 3)
    throw Error("only a 3D world has a ground; give it space=\"3d\"");
  Game& game = *simulation_->game;
  const auto in_the_scene = [height, &game,
                             up = up_axis(simulation_->settings().space)](Vec3 point) {
    return static_cast<float>(height(game.origin->to_game(point)) - (0 - game.origin->at[up]));
  };
  if (height) height = in_the_scene;
  game.ground = game.shielded(std::move(height), std::numeric_limits<float>::quiet_NaN());
}

float World::ground_height(Vec3 point) const {
  const Call call(*simulation_);
  const float height = simulation_->ground().height(simulation_->place_of(point, "point"));
  return static_cast<float>(height -
                            simulation_->origin.at[up_axis(simulation_->settings().space)]);
}

}  // namespace veld
