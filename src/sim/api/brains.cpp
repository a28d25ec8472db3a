// The part of `World` that speaks to brains, and listens in on them.

#include "sim/api/call.hpp"
#include "sim/api/misspellings.hpp"
#include "sim/debug/explanation.hpp"

namespace veld {
namespace {

ValueGrid& grid_named(Simulation& simulation, std::string_view name) {
  const Words known = names_of(simulation.settings().grids);
  const std::optional<std::uint32_t> number = index_of(known, name);
  if (!number) throw_unknown("grid", name, known);
  return simulation.grids[*number];
}

}  // namespace

void World::signal(AgentId receiver, SignalHandle name, AgentId sender, float value) {
  const Call call(*simulation_);
  Address origin = simulation_->locate(receiver);
  if (simulation_->ids.alive(sender)) origin = simulation_->locate(sender);
  const Herd& herd = simulation_->herds[origin.herd];
  const bool is_heard =
      send_signal({receiver, sender, 0, checked_number(value, "value"),
                   herd.get(herd.position, origin.row), true},
                  name, simulation_->compiled, simulation_->ids, simulation_->signals);
  call.record<&World::signal>(receiver, name, sender, value);
  if (!is_heard) doubt_signal(*simulation_, name);
}

void World::make_noise(const Noise& noise) {
  const Call call(*simulation_);
  PendingNoise pending{.sender = noise.sender,
                       .origin = keep_inside(simulation_->place_of(noise.position, "position"),
                                             simulation_->settings().space),
                       .range = checked_number(noise.range, "range", 0),
                       .value = checked_number(noise.value, "value")};
  for (const CompiledSpecies& species : simulation_->compiled.species) {
    if (const auto signal = index_of(species.signals, noise.name))
      pending.name = species.signals[*signal];
  }
  if (pending.name.empty()) return doubt_signal(*simulation_, noise.name);
  if (!noise.role.empty()) doubt_role(*simulation_, noise.role);
  pending.role = simulation_->game->names.keep(noise.role);
  simulation_->noises.add(pending);
  call.record<&World::make_noise>(noise);
}

std::vector<float> World::evaluate(std::string_view species, std::string_view expression) const {
  const std::string one(expression);
  return evaluate_all(species, {&one, 1});
}

std::vector<float> World::evaluate_all(std::string_view species,
                                       std::span<const std::string> expressions) const {
  const Call call(*simulation_);
  return watch(*simulation_, simulation_->herd_of(species), expressions);
}

void World::explain(AgentId id) {
  const Call call(*simulation_);
  if (id) static_cast<void>(simulation_->locate(id));
  simulation_->subject = id;
  simulation_->explanation.reset();
}

std::vector<GridView> World::grids() const {
  std::vector<GridView> views;
  for (const ValueGrid& grid : idle(*simulation_).grids) {
    const GridPlan& plan = grid.plan();
    views.push_back({plan.name, plan.layout.cells[0], plan.layout.cells[1], grid.values()});
  }
  return views;
}

float World::grid_value(std::string_view grid, Vec3 point) const {
  const Call call(*simulation_);
  return grid_named(*simulation_, grid)
      .value_at(keep_inside(simulation_->place_of(point, "point"), simulation_->settings().space));
}

void World::deposit(std::string_view grid, Vec3 point, float amount) {
  const Call call(*simulation_);
  grid_named(*simulation_, grid)
      .add(keep_inside(simulation_->place_of(point, "point"), simulation_->settings().space),
           checked_number(amount, "amount"));
  call.record<&World::deposit>(grid, point, amount);
}

}  // namespace veld
