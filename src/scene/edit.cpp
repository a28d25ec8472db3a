#include "scene/edit.hpp"

#include "scene/compile/compile.hpp"
#include "scene/compile/inherit.hpp"
#include "veld/network.hpp"

namespace veld {
namespace {

Species& own_species(Scene& scene, std::string_view name) {
  Species* species = find_named(scene.species, name);
  if (species == nullptr) throw_unknown("species", name, names_of(scene.species));
  return *species;
}

Species with_inherited(const Scene& scene, const Species& species) {
  Report unsaid;  // the scene's own mistakes are told when it is checked
  return resolve_inheritance(scene.species, unsaid)[&species - scene.species.data()];
}

}  // namespace

void throw_unknown(std::string_view what, std::string_view name, const Words& known,
                   std::string_view species) {
  throw Error("no " + std::string(what) + " " + in_quotes(name) +
              (species.empty() ? "" : " in species " + in_quotes(species)) +
              (known.empty() ? "; there are none" : did_you_mean(name, known)));
}

void set_param(Scene& scene, std::string_view species, std::string_view param, Value value) {
  Species& own = own_species(scene, species);
  if (Entry* entry = find_named(own.params, param)) {
    entry->value = std::move(value);
    return;
  }
  const Species whole = with_inherited(scene, own);
  if (find_named(whole.params, param) == nullptr) {
    throw_unknown("param", param, names_of(whole.params), species);
  }
  own.params.push_back({std::string(param), std::move(value)});
}

void set_weight(Scene& scene, std::string_view species, std::string_view state,
                std::string_view behaviour, const Value& weight) {
  Species& own = own_species(scene, species);
  Species whole = with_inherited(scene, own);
  State* changed = find_state(whole.brain.states, state);
  if (changed == nullptr) throw_unknown("state", state, names_of(all_states(whole.brain)), species);

  Words kinds;
  for (Behaviour& one : changed->behaviours) {
    kinds.push_back(one.kind.text);
    if (one.kind.text == behaviour) one.weight = weight;
  }
  if (!index_of(kinds, behaviour)) throw_unknown("behaviour", behaviour, kinds, species);

  if (State* written = find_state(own.brain.states, state)) {
    *written = *changed;
  } else {
    // The copy has these inside it, with all their changes.
    std::erase_if(own.brain.states, [&](const State& inner) {
      return find_state(changed->states, inner.name.text) != nullptr;
    });
    own.brain.states.push_back(*changed);
  }
}

void set_network(Scene& scene, std::string_view species, std::string_view name, Network weights) {
  Species& own = own_species(scene, species);
  const Species whole = with_inherited(scene, own);
  if (find_named(whole.networks, name) == nullptr) {
    throw_unknown("network", name, names_of(whole.networks), species);
  }
  SceneNetwork* network = find_named(own.networks, name);
  if (network == nullptr)
    network = &own.networks.emplace_back(SceneNetwork{.name = std::string(name)});
  network->file = network->model_inputs = network->model_outputs = {};
  network->data = std::make_shared<const Network>(std::move(weights));
}

void set_population(Scene& scene, std::string_view species, std::size_t count) {
  static_cast<void>(own_species(scene, species));
  NamePool pool;
  Report report;
  const CompiledScene compiled = compile(scene, pool, report);
  report.throw_errors();

  std::vector<std::size_t> groups;
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < scene.spawns.size(); ++i) {
    if (scene.spawns[i].species.text != species) continue;
    groups.push_back(i);
    total += compiled.spawns[i].count;
  }
  if (groups.empty()) {
    scene.spawns.push_back({.species = std::string(species), .count = count});
  } else if (total == 0 || count > max_agents) {
    scene.spawns[groups[0]].count = count;  // too many are refused when the scene is checked
  } else {
    // Rounding the running total, not each share, makes the shares add up.
    std::uint64_t before = 0;
    for (const std::size_t i : groups) {
      const std::uint64_t after = before + compiled.spawns[i].count;
      scene.spawns[i].count = count * after / total - count * before / total;
      before = after;
    }
  }
}

}  // namespace veld
