// The part of `World` that is for tools.

#include "sim/api/call.hpp"

namespace veld {

void World::set_overseer(std::shared_ptr<Overseer> overseer) {
  idle(*simulation_).overseer = std::move(overseer);
}

std::uint64_t World::revision() const { return idle(*simulation_).revision; }

void World::time_phases(bool on) { idle(*simulation_).phase_times.on = on; }

std::vector<PhaseTime> World::phase_times() const {
  const PhaseTimes& clock = idle(*simulation_).phase_times;
  std::vector<PhaseTime> times;
  times.reserve(phase_names.size());
  for (std::size_t i = 0; i < phase_names.size(); ++i) {
    times.push_back({phase_names[i], static_cast<double>(clock.nanoseconds[i]) * 1e-9});
  }
  return times;
}

std::vector<FieldView> World::flow_fields() const {
  const Simulation& simulation = idle(*simulation_);
  std::vector<FieldView> views;
  for (const SpeciesLevel& own : simulation.navigator.levels()) {
    if (own.is_vacant) continue;
    const CompiledSpecies& species = simulation.compiled.species[own.herd];
    const auto& fields = own.fields;
    for (std::size_t state = 0; state < std::min(fields.size(), species.states.size()); ++state) {
      const SharedField* field = fields[state].empty() ? nullptr : fields[state][0].get();
      if (field == nullptr || !field->live()) continue;
      const std::optional<nav::PagedFlows> flows = field->get().flows();
      if (!flows) continue;
      views.push_back({species.name, species.states[state].name,
                       [view = *flows, origin = simulation.origin](Vec3 point) {
                         return std::isnan(point.x + point.y)
                                    ? TileMap::wall
                                    : view.at(origin.to_scene(point)).cost;
                       }});
    }
  }
  return views;
}

}  // namespace veld
