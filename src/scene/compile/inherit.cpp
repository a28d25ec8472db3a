#include "scene/compile/inherit.hpp"

#include "scene/compile/compile.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/stored_scene.hpp"

namespace veld {
namespace {

using veld::override_with;
void override_with(Entry& inherited, const Entry& own) { inherited = own; }
void override_with(SceneNetwork& inherited, const SceneNetwork& own) {
  override_with<SceneNetwork>(inherited, own);
  if (!own.inputs.empty()) inherited.inputs = own.inputs;
  if (!own.outputs.empty()) inherited.outputs = own.outputs;
  if (!own.data && own.file.empty()) return;
  inherited.data = own.data;
  inherited.model_inputs = own.model_inputs;
  inherited.model_outputs = own.model_outputs;
}

template <class Item>
void override_by_name(std::vector<Item>& inherited, const std::vector<Item>& own) {
  for (const Item& item : own) {
    // A name that the species itself repeats stays repeated, so that it is reported.
    const bool first = find_named(own, item.name.text) == &item;
    if (Item* namesake = first ? find_named(inherited, item.name.text) : nullptr) {
      override_with(*namesake, item);
    } else {
      inherited.push_back(item);
    }
  }
}

void override_access(std::vector<Access>& inherited, const std::vector<Access>& own) {
  for (const Access& item : own) {
    const auto is_alike = [&](const Access& other) {
      return other.area.text == item.area.text && other.grid.text == item.grid.text;
    };
    const auto namesake = std::ranges::find_if(inherited, is_alike);
    if (namesake != inherited.end() && &*std::ranges::find_if(own, is_alike) == &item) {
      override_with(*namesake, item);
    } else {
      inherited.push_back(item);
    }
  }
}

/// A species' own brain-wide rules come before those it inherits.
void extend(Brain& inherited, Brain own) {
  override_with(inherited, own);
  for (const State& state : own.states) {
    const bool first = find_named(own.states, state.name.text) == &state;
    if (State* namesake = first ? find_state(inherited.states, state.name.text) : nullptr) {
      *namesake = state;
    } else {
      inherited.states.push_back(state);
    }
  }
  for (Action& action : own.actions) {
    Go* go = std::get_if<Go>(&action);
    if (go != nullptr && go->states_above > 0) go->states_above = inherited.states.size();
  }
  inherited.actions.insert(inherited.actions.begin(), own.actions.begin(), own.actions.end());
  inherited.handlers.insert(inherited.handlers.begin(), own.handlers.begin(), own.handlers.end());
}

void extend(Species& inherited, const Species& own) {
  inherited.name = own.name;
  inherited.place = own.place;
  if (!own.limit.empty()) inherited.limit = own.limit;
  if (!own.at_limit.empty()) inherited.at_limit = own.at_limit;
  if (!own.obeys.empty()) inherited.obeys = own.obeys;
  inherited.publics.insert(inherited.publics.end(), own.publics.begin(), own.publics.end());
  inherited.roles.insert(inherited.roles.end(), own.roles.begin(), own.roles.end());
  override_with(inherited.body, own.body);
  override_with(inherited.detail, own.detail);
  override_by_name(inherited.params, own.params);
  override_by_name(inherited.vars, own.vars);
  override_by_name(inherited.look, own.look);
  override_by_name(inherited.senses, own.senses);
  override_by_name(inherited.memories, own.memories);
  override_by_name(inherited.spots, own.spots);
  override_access(inherited.access, own.access);
  override_by_name(inherited.offers, own.offers);
  override_by_name(inherited.traits, own.traits);
  override_by_name(inherited.networks, own.networks);
  extend(inherited.brain, own.brain);
}

/// The species, its parent, and so on up. Empty if the line is broken.
std::vector<const Species*> ancestry(const Species& species, const std::vector<Species>& all,
                                     Report& report) {
  std::vector<const Species*> line = {&species};
  while (!line.back()->extends.empty()) {
    const Value& wanted = line.back()->extends;
    const Species* parent = find_named(all, wanted.text);
    if (parent == nullptr) {
      Words others = names_of(all);
      std::erase(others, line.back()->name.text);
      report.error(wanted.place, "no species " + in_quotes(wanted.text) + " to extend" +
                                     did_you_mean(wanted.text, others));
      return {};
    }
    const auto seen = std::find(line.begin(), line.end(), parent);
    if (seen == line.begin() && parent == *std::min_element(line.begin(), line.end())) {
      std::string cycle;
      for (const Species* member : line) cycle += in_quotes(member->name.text) + " extends ";
      report.error(species.extends.place,
                   "a cycle: " + cycle + in_quotes(species.name.text) + "; remove one \"extends\"");
    }
    if (seen != line.end()) return {};
    if (line.size() > max_ancestors) {
      report.error(species.extends.place, "a species has at most " + std::to_string(max_ancestors) +
                                              " ancestors; extend an earlier one");
      return {};
    }
    line.push_back(parent);
  }
  return line;
}

}  // namespace

std::vector<Species> resolve_inheritance(const std::vector<Species>& species, Report& report) {
  std::vector<Species> resolved;
  std::vector<std::size_t> sizes(species.size());  // of those that are extended
  std::size_t inherited = 0;
  for (const Species& one : species) {
    std::vector<const Species*> line = ancestry(one, species, report);
    for (std::size_t i = 1; i < line.size(); ++i) {
      std::size_t& size = sizes[line[i] - species.data()];
      if (size == 0) size = text_size(*line[i]);
      inherited += size;
    }
    if (inherited > max_inherited_bytes) {
      report.error(one.extends.place, "the species inherit over " +
                                          std::to_string(max_inherited_bytes >> 20U) +
                                          " MiB in all, which is the limit; extend a smaller one");
      return {};
    }
    if (line.empty()) line = {&one};
    resolved.push_back(*line.back());
    for (auto heir = line.rbegin() + 1; heir != line.rend(); ++heir) {
      extend(resolved.back(), **heir);
      if (!within_limits(resolved.back(), report)) return {};
    }
  }
  return resolved;
}

}  // namespace veld
