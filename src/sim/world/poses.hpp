#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "sim/bodies/tile.hpp"
#include "sim/detail/turn.hpp"
#include "sim/motion/physics.hpp"
#include "sim/world/simulation.hpp"
#include "steer/flight.hpp"

namespace veld {

inline PhysicsState physics_of(const Simulation& simulation, std::size_t herd) {
  return {simulation.compiled.species[herd], simulation.herds[herd]};
}

/// Where the agents of a herd are drawn, by their rows.
class Poses {
 public:
  Poses(const Simulation& simulation, std::size_t herd)
      : simulation_(simulation),
        herd_(simulation.herds[herd]),
        space_(simulation.settings().space),
        detail_(simulation.compiled.species[herd].detail),
        is_shifted_(simulation.origin.is_shifted()) {
    const CompiledSpecies& species = simulation.compiled.species[herd];
    if (species.physics_key) physics_.emplace(species, herd_);
  }

  [[nodiscard]] Point position_in_scene(std::size_t row) const {
    if (physics_) return physics_->position(row);
    return keep_inside(herd_.get(herd_.position, row) - way_back(row), space_);
  }
  /// In the game's coordinates.
  [[nodiscard]] Vec3 position(std::size_t row) const {
    const Origin& origin = simulation_.origin;
    if (!is_shifted_) return to_vec3(position_in_scene(row));
    if (physics_) return origin.to_game(physics_->position(row));
    const Point position = herd_.get(herd_.position, row);
    const Point back = way_back(row);
    const Point rounded = position - back;
    const Point inside = keep_inside(rounded, space_);
    // Near the game's origin a float has room for what rounding left out in the scene.
    Point drawn = to_point(origin.to_game(inside));
    for (int axis = 0; axis < herd_.dimensions; ++axis) {
      if (inside[axis] != rounded[axis]) continue;
      const double remainder = herd_.has_remainders ? herd_.remainder[axis][row] : 0;
      drawn[axis] = static_cast<float>(position[axis] - origin.at[axis] + remainder - back[axis]);
    }
    return to_vec3(drawn);
  }
  [[nodiscard]] Point heading(std::size_t row) const {
    const Point facing = herd_.facing(row);
    if (long_steps(row) == 0) return facing;
    const Point before = kept_point(long_move_key + herd_.dimensions, row);
    const auto [between, size] = split(lerp(facing, before, share_to_come(row)));
    return size > 1e-3F ? between : facing;
  }
  [[nodiscard]] Quaternion rotation(std::size_t row) const {
    return rule::rotation_of(heading(row), lean(row), up_axis(space_));
  }
  [[nodiscard]] std::array<float, 16> matrix(std::size_t row) const {
    const auto [x, y, z] = rule::axes_of(heading(row), lean(row), up_axis(space_));
    const Point at = to_point(position(row));
    return {x[0], x[1], x[2], 0, y[0], y[1], y[2], 0, z[0], z[1], z[2], 0, at[0], at[1], at[2], 1};
  }

 private:
  /// A step moves an agent by its new velocity, so that leads back to where it was before.
  [[nodiscard]] Point way_back(std::size_t row) const {
    const float delay = simulation_.pose_delay;
    const bool is_long = long_steps(row) > 0;
    if (herd_.body.on_tiles) {
      if (is_long) return TileBody::glide_back(herd_, row, share_to_come(row), 1);
      return TileBody::glide_back(herd_, row, turn(row).sleeps() ? 0 : delay,
                                  simulation_.settings().step_seconds());
    }
    if (is_long && !simulation_.commands.controls.is_taken(herd_.index[row]))
      return kept_point(long_move_key, row) * share_to_come(row);
    if (delay == 0 || !herd_.body.steered || is_newborn(row) ||
        simulation_.commands.controls.is_taken(herd_.index[row]))
      return {};
    return herd_.get(herd_.velocity, row) * delay;
  }
  [[nodiscard]] Turn turn(std::size_t row) const {
    return {detail_ ? herd_.timestamps[detail_->timestamp + turn_timestamp][row] : 0};
  }
  /// The steps that its last move stands for, if that is more than one.
  [[nodiscard]] float long_steps(std::size_t row) const {
    return detail_ ? herd_.blackboard[detail_->key + long_step_key][row] : 0;
  }
  /// A long move is made at once, and drawn until the agent's next turn.
  [[nodiscard]] float share_to_come(std::size_t row) const {
    const float steps = to_real(turn(row).wait(simulation_.step, detail_->every)) +
                        simulation_.pose_delay * simulation_.settings().rate;
    return min(steps / long_steps(row), 1);
  }
  [[nodiscard]] Point kept_point(std::uint32_t key, std::size_t row) const {
    Point point{};
    for (int axis = 0; axis < herd_.dimensions; ++axis)
      point[axis] = herd_.blackboard[detail_->key + key + axis][row];
    return point;
  }
  /// The ids is a scattered read, which `entered` saves for nearly all.
  [[nodiscard]] bool is_newborn(std::size_t row) const {
    const auto now = static_cast<std::uint32_t>(simulation_.step);
    return herd_.entered[row] == now && simulation_.ids[herd_.index[row]].born == now;
  }
  [[nodiscard]] float lean(std::size_t row) const {
    return herd_.orientation_key ? herd_.blackboard[*herd_.orientation_key + herd_.dimensions][row]
                                 : 0;
  }

  const Simulation& simulation_;
  const Herd& herd_;
  Space space_;
  const std::optional<CompiledDetail>& detail_;
  bool is_shifted_;
  std::optional<PhysicsState> physics_;
};

}  // namespace veld
