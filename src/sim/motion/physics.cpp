#include "sim/motion/physics.hpp"

#include "sim/motion/motion.hpp"

namespace veld {

PhysicsState::PhysicsState(const CompiledSpecies& species, const Herd& herd)
    : herd_(herd), columns_(herd.blackboard.data() + species.physics_key.value_or(0)) {
  if (species.physics_key) return;
  throw Error("the species " + in_quotes(species.name) +
              R"( moves itself, and wants no velocity or force; give its body physics="true")");
}

void phase::leave_to_physics(const Block& block, const MoveStart& start) {
  if (!block.species.physics_key) return;
  const std::uint32_t first = *block.species.physics_key;
  const std::size_t count = block.count;
  float* const steps = block.blackboard(first + unplaced_key);
  for (std::size_t at = 0; at < count; ++at) ++steps[at];
  std::fill_n(block.blackboard(first + stepped_key), count, 1.0F);

  for (int axis = 0; axis < block.herd.dimensions; ++axis) {
    const float* const before = start.velocity[axis].data();
    float* const velocity = &block.herd.velocity[axis][block.first];
    std::copy_n(start.position[axis].data(), count, &block.herd.position[axis][block.first]);
    // How a walker rises and falls is left to the physics.
    if (block.body.walks && axis == block.up()) std::copy_n(before, count, velocity);
    std::copy_n(velocity, count, block.blackboard(first + wanted_velocity_key + axis));

    // The game applies one force for all the steps of a frame, so it gets their mean.
    float* const force = block.blackboard(first + wanted_force_key + axis);
    const float rate = block.settings.rate / to_real(block.steps);
    for (std::size_t at = 0; at < count; ++at) {
      force[at] = (force[at] * (steps[at] - 1) + (velocity[at] - before[at]) * rate) / steps[at];
    }
  }
}

}  // namespace veld
