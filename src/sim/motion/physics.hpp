// Bodies that the game's physics moves. One has two positions. The game's is kept as it was given,
// on the blackboard. The herd's is where any other body would stand for it: on the ground or the
// navmesh, and out of walls and obstacles. Only that one is sensed and steered from.
#pragma once

#include <cstddef>

#include "sim/state/herd.hpp"

namespace veld {

/// Reads the blackboard of a herd of them.
class PhysicsState {
 public:
  /// Throws `Error` if the species' body has no `physics`.
  PhysicsState(const CompiledSpecies& species, const Herd& herd);

  [[nodiscard]] Point position(std::size_t row) const {
    return holds(placed_key, row) ? point(given_position_key, row) : herd_.get(herd_.position, row);
  }
  /// Before its first step, it wants to go on as it does.
  [[nodiscard]] Point wanted_velocity(std::size_t row) const {
    return holds(stepped_key, row) ? point(wanted_velocity_key, row)
                                   : herd_.get(herd_.velocity, row);
  }
  [[nodiscard]] Point wanted_force(std::size_t row) const { return point(wanted_force_key, row); }

 private:
  [[nodiscard]] bool holds(PhysicsKey key, std::size_t row) const {
    return columns_[key][row] != 0;
  }
  [[nodiscard]] Point point(PhysicsKey key, std::size_t row) const {
    return {{columns_[key][row], columns_[key + 1][row], columns_[key + 2][row]}};
  }

  const Herd& herd_;
  const Column<float>* columns_;
};

}  // namespace veld
