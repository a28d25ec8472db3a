// The part of `World` that gives handles, and reads and writes vars.

#include "sim/api/call.hpp"
#include "sim/api/misspellings.hpp"

namespace veld {
namespace {

void set_var_to(Simulation& simulation, Address address, std::uint32_t var, float value) {
  const CompiledSpecies& species = simulation.compiled.species[address.herd];
  Herd& herd = simulation.herds[address.herd];
  write_var(species, herd, var, address.row,
            set_to(read_var(species, herd, var, address.row), value));
}

void check_value(VarHandle var, float value) {
  if (!std::isfinite(value)) throw Error("the var " + in_quotes(var) + " must be a finite number");
}

/// Calls `visit(i, address, var)` for each agent, once it has found that none is refused.
template <class Visit>
void for_each_var(Simulation& simulation, std::span<const AgentId> ids, VarHandle var,
                  std::size_t values, const Visit& visit) {
  if (values != ids.size())
    throw Error("there are " + std::to_string(ids.size()) + " agents, and " +
                std::to_string(values) + " values");
  for (const bool is_checked : {false, true}) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
      const Address address = simulation.locate(ids[i]);
      var.place = simulation.var_of(address.herd, var);
      if (is_checked) visit(i, address, var.place);
    }
  }
}

}  // namespace

SpeciesHandle World::species_handle(std::string_view name) const {
  const std::size_t herd = idle(*simulation_).herd_of(name);
  return {simulation_->compiled.species[herd].name, static_cast<std::uint32_t>(herd)};
}

VarHandle World::var_handle(SpeciesHandle species, std::string_view name) const {
  const std::size_t herd = idle(*simulation_).herd_of(species);
  const std::uint32_t var = simulation_->var_of(herd, name);
  return {simulation_->compiled.species[herd].var_names[var], var};
}

StateHandle World::state_handle(SpeciesHandle species, std::string_view name) const {
  const std::size_t herd = idle(*simulation_).herd_of(species);
  const std::uint32_t branch = simulation_->branch_of(herd, name);
  return {simulation_->compiled.species[herd].branches[branch].name, branch - 1};
}

SignalHandle World::signal_handle(std::string_view name) const {
  for (const CompiledSpecies& species : idle(*simulation_).compiled.species) {
    if (const auto signal = index_of(species.signals, name))
      return {species.signals[*signal], *signal};
  }
  throw_unknown("signal", name, heard_signals(*simulation_));
}

void World::set_var(AgentId id, VarHandle var, float value) {
  const Call call(*simulation_);
  const Address address = simulation_->locate(id);
  check_value(var, value);
  set_var_to(*simulation_, address, simulation_->var_of(address.herd, var), value);
  call.record<&World::set_var>(id, var, value);
}

void World::read_vars(std::span<const AgentId> ids, VarHandle var, std::span<float> values) const {
  for_each_var(idle(*simulation_), ids, var, values.size(),
               [&](std::size_t i, Address address, std::uint32_t number) {
                 values[i] = simulation_->herds[address.herd].vars[number][address.row];
               });
}

void World::set_vars(std::span<const AgentId> ids, VarHandle var, std::span<const float> values) {
  const Call call(*simulation_);
  for (const float value : values) check_value(var, value);
  for_each_var(*simulation_, ids, var, values.size(),
               [&](std::size_t i, Address address, std::uint32_t number) {
                 set_var_to(*simulation_, address, number, values[i]);
               });
  call.record<&World::set_vars>(ids, var, values);
}

}  // namespace veld
