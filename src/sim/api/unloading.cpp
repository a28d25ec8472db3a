// The part of `World` that takes agents out as bytes, and brings them back.

#include "sim/api/call.hpp"
#include "sim/unloading/unloaded_agents.hpp"

namespace veld {

std::vector<std::byte> World::unload_agents(std::span<const AgentId> ids) {
  const Call call(*simulation_);
  Bytes bytes = veld::unload_agents(*simulation_, ids);
  call.record<&World::unload_agents>(ids);
  return bytes;
}

std::vector<std::byte> World::unload_region(Vec3 low, Vec3 high) {
  const Simulation& simulation = idle(*simulation_);
  const Point least = simulation.place_of(low, "low corner");
  const Point most = simulation.place_of(high, "high corner");
  const int across = 3 - up_axis(simulation.settings().space);
  if (least[0] > most[0] || least[across] > most[across])
    throw Error("the low corner of a region is above the high one; swap them");
  std::vector<AgentId> ids;
  for (const Herd& herd : simulation.herds) {
    const auto is_within = [&](int axis, std::size_t row) {
      return herd.position[axis][row] >= least[axis] && herd.position[axis][row] < most[axis];
    };
    for (std::size_t row = 0; row < herd.rows && herd.body.steered; ++row) {
      if (!is_within(across, row) || !is_within(0, row)) continue;
      const std::uint32_t index = herd.index[row];
      if (index != Members::dead && !simulation.commands.controls.is_taken(index))
        ids.push_back(simulation.ids.id(index));
    }
  }
  return unload_agents(ids);
}

std::vector<AgentId> World::load_agents(std::span<const std::byte> bytes) {
  const Call call(*simulation_);
  UnloadedAgents agents =
      agents_from_bytes(bytes, simulation_->settings(), simulation_->game->names);
  std::vector<AgentId> ids;
  try {
    ids = veld::load_agents(*simulation_, agents);
  } catch (const std::bad_alloc&) {
    call.record_outcome();
    throw;
  }
  call.record<&World::load_agents>(bytes);
  return ids;
}

}  // namespace veld
