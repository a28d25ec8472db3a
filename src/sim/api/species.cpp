// The part of `World` that tells of its rules, and changes them.

#include "scene/edit.hpp"
#include "sim/api/call.hpp"
#include "sim/lifecycle/define.hpp"
#include "sim/reload/reload.hpp"

namespace veld {
namespace {

template <class Element>
void append_to(std::vector<Element>& all, const std::vector<Element>& more) {
  all.insert(all.end(), more.begin(), more.end());
}

/// The same, and lists their names.
template <class Element>
void append_to(std::vector<Element>& all, const std::vector<Element>& more,
               std::vector<std::string>& names) {
  append_to(all, more);
  for (const Element& element : more) names.push_back(element.name.text);
}

void edit_rules(Simulation& simulation, std::string_view species,
                const std::function<void(Scene&)>& edit) {
  const std::size_t number = simulation.herd_of(species);
  redefine(simulation, {&number, 1}, edit);
}

}  // namespace

void World::add_species(Species species) { add({.species = {std::move(species)}}); }

void World::add(const Scene& scene) {
  const Call call(*simulation_);
  Scene both = rules_of(*simulation_);
  Additions added = simulation_->additions;
  append_to(both.species, scene.species, added.species);
  append_to(both.paths, scene.paths, added.paths);
  append_to(both.regions, scene.regions, added.regions);
  append_to(both.grids, scene.grids, added.grids);
  append_to(both.spawns, scene.spawns);
  both.obstacles = scene.obstacles;
  added.obstacles += static_cast<std::uint32_t>(scene.obstacles.size());
  add_customs(both, scene.custom_behaviours);
  const std::size_t first_new_spawn = simulation_->scene.spawns.size();
  const auto warnings = define(*simulation_, std::move(both), first_new_spawn);
  simulation_->additions = std::move(added);
  call.record_outcome_if_cut_short([&] { populate(*simulation_, first_new_spawn); });
  call.record_outcome();
  simulation_->game->tell(warnings);
}

void World::reload(Scene scene) {
  const Call call(*simulation_);
  const std::vector<Diagnostic> warnings = reload_world(*simulation_, std::move(scene));
  call.record_outcome();
  simulation_->game->tell(warnings);
}

std::vector<SpeciesInfo> World::species() const {
  std::vector<SpeciesInfo> all;
  for (const CompiledSpecies& species : idle(*simulation_).compiled.species) {
    SpeciesInfo& info = all.emplace_back();
    info = {species.name, species.roles,      names_of(species.states), species.var_names,
            {},           species.body.radius};
    for (std::size_t i = 0; i < species.look.size(); ++i) {
      info.look.push_back({species.look_names[i], species.look[i]});
    }
  }
  return all;
}

float World::param(std::string_view species, std::string_view name) const {
  const CompiledSpecies& compiled =
      simulation_->compiled.species[idle(*simulation_).herd_of(species)];
  const auto index = index_of(compiled.param_names, name);
  if (!index) throw_unknown("param", name, compiled.param_names, species);
  return compiled.params[*index];
}

void World::set_param(std::string_view species, std::string_view name, float value) {
  const Call call(*simulation_);
  edit_rules(*simulation_, species,
             [&](Scene& scene) { veld::set_param(scene, species, name, value); });
  call.record<&World::set_param>(species, name, value);
}

void World::set_weight(std::string_view species, std::string_view state, std::string_view behaviour,
                       const Value& weight) {
  const Call call(*simulation_);
  edit_rules(*simulation_, species,
             [&](Scene& scene) { veld::set_weight(scene, species, state, behaviour, weight); });
  call.record<&World::set_weight>(species, state, behaviour, weight);
}

NetworkInfo World::network(std::string_view species, std::string_view name) const {
  const CompiledSpecies& compiled =
      simulation_->compiled.species[idle(*simulation_).herd_of(species)];
  const CompiledNetwork* network = find_named(compiled.networks, name);
  if (network == nullptr) throw_unknown("network", name, names_of(compiled.networks), species);
  NetworkInfo info{.weights = network->weights, .outputs = network->outputs};
  for (std::size_t i = 0; i < network->inputs.size(); ++i) {
    info.inputs.push_back({network->input_names[i], network->inputs[i].text});
  }
  return info;
}

void World::set_network(std::string_view species, std::string_view name, Network weights) {
  const Call call(*simulation_);
  edit_rules(*simulation_, species,
             [&](Scene& scene) { veld::set_network(scene, species, name, std::move(weights)); });
  call.record_outcome();
}

}  // namespace veld
