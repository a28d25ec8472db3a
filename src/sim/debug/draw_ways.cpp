// Follows each agent's way ahead of it, on copies of what it keeps.

#include "sim/debug/draw.hpp"
#include "sim/level/mesh_spots.hpp"
#include "sim/navigation/way_following.hpp"

namespace veld::draw {
namespace {

void trace_way(const Simulation& simulation, Address address, const nav::WayTracer& line) {
  const CompiledSpecies& species = simulation.compiled.species[address.herd];
  const Herd& herd = simulation.herds[address.herd];
  const SpeciesLevel& own = simulation.navigator.of(address.herd);
  const std::uint32_t state = herd.state[address.row];
  const CompiledBehaviour* const navigate = navigate_of(species.states[state]);
  if (navigate == nullptr) return;

  const Point position = herd.get(herd.position, address.row);
  const MeshSpot spot = spot_of(*own.level, species, herd, address.row, position);
  const float margin = max(species.body.radius / 4, 0.01F);
  const Planner& planner = simulation.navigator.planner;
  const std::uint32_t index = herd.index[address.row];
  const float flags = herd.blackboard[species.way_key.value_or(0) + flags_key][address.row];
  if (navigate->as<behaviours::Navigate>().shares_a_field(herd.alive)) {
    if (own.fields[state]->live()) own.fields[state]->get().trace(spot, margin, line);
  } else if ((to_word(flags) & has_plan) != 0 && planner.has_plan(index)) {
    own.level->trace(planner.plan(index), spot, margin, line);
  } else if (!own.level->has_ways() && !navigate->sense && navigate->live_at.empty()) {
    line(position, position + offset_between(position, navigate->at, simulation.settings().space));
  }
}

}  // namespace

void ways(const Simulation& simulation, Pen pen) {
  pen.colour = Colour::green;
  const nav::WayTracer line = [&pen](Point from, Point to) { pen.line(from, to); };
  for (std::size_t number = 0; number < simulation.herds.size(); ++number) {
    const Herd& herd = simulation.herds[number];
    for (std::size_t row = 0; row < herd.rows && simulation.navigator.of(number).navigates; ++row) {
      const bool in_view = pen.sees(herd.get(herd.position, row), herd.radius);
      if (in_view && herd.index[row] != Members::dead) trace_way(simulation, {number, row}, line);
    }
  }
}

}  // namespace veld::draw
