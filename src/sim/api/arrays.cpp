// Writes a herd into the game's own arrays.

#include "sim/api/call.hpp"
#include "sim/api/strided.hpp"
#include "sim/world/poses.hpp"

namespace veld {
namespace {

/// Calls `visit(array, name, value_at)` for each array, where `value_at(row)` gives its items.
template <class Visit>
void for_each_array(const Simulation& simulation, std::size_t number, const AgentArrays& arrays,
                    const Visit& visit) {
  const Herd& herd = simulation.herds[number];
  const IdPool& ids = simulation.ids;
  const Poses poses(simulation, number);
  visit(arrays.id, "id", [&](std::size_t row) { return ids.id(herd.index[row]); });
  visit(arrays.position, "position", [&](std::size_t row) { return poses.position(row); });
  visit(arrays.heading, "heading", [&](std::size_t row) { return to_vec3(poses.heading(row)); });
  visit(arrays.rotation, "rotation", [&](std::size_t row) { return poses.rotation(row); });
  visit(arrays.matrix, "matrix", [&](std::size_t row) { return poses.matrix(row); });
  visit(arrays.velocity, "velocity",
        [&](std::size_t row) { return to_vec3(herd.get(herd.velocity, row)); });
  visit(arrays.state, "state", [&](std::size_t row) { return herd.state[row]; });
  visit(arrays.user_data, "user_data",
        [&](std::size_t row) { return ids.user_data(herd.index[row]); });

  if (arrays.wanted_velocity.first == nullptr && arrays.wanted_force.first == nullptr) return;
  const PhysicsState physics = physics_of(simulation, number);
  visit(arrays.wanted_velocity, "wanted_velocity",
        [&](std::size_t row) { return to_vec3(physics.wanted_velocity(row)); });
  visit(arrays.wanted_force, "wanted_force",
        [&](std::size_t row) { return to_vec3(physics.wanted_force(row)); });
}

}  // namespace

std::size_t World::read(std::string_view species, const AgentArrays& arrays,
                        std::size_t capacity) const {
  const Simulation& simulation = idle(*simulation_);
  const std::size_t number = simulation.herd_of(species);
  for_each_array(simulation, number, arrays,
                 [](auto array, std::string_view name, const auto& /*value_at*/) {
                   check_stride(array, name);
                 });

  const std::size_t count = std::min(simulation.herds[number].alive, capacity);
  const std::uint32_t* const indices = simulation.herds[number].index.data();
  for_each_array(simulation, number, arrays,
                 [=](auto array, std::string_view /*name*/, const auto& value_at) {
                   if (array.first == nullptr) return;
                   for (std::size_t row = 0, written = 0; written < count; ++row) {
                     if (indices[row] != Members::dead) set_item(array, written++, value_at(row));
                   }
                 });
  return count;
}

}  // namespace veld
