
#include "scene/compile/body.hpp"
#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

Words words_of(const std::vector<Value>& lists, NamePool& pool) {
  Words words;
  for (const Value& list : lists) {
    for (const std::string_view word : split_words(list.text)) {
      if (!index_of(words, word)) words.push_back(pool.keep(word));
    }
  }
  return words;
}

void compile_trait(const Trait& trait, Scope& scope) {
  CompiledSpecies& species = scope.species();
  const auto var = static_cast<std::uint32_t>(species.var_starts.size());
  const Attributes attributes(trait, scope);
  if (!trait.name.empty()) scope.check_new_name(trait.name, "trait");
  species.var_starts.push_back(trait.value.empty() ? Program{}
                                                   : compile_start(trait.value, var, scope));
  species.traits.push_back({attributes.number(&Trait::mutation).value_or(0),
                            attributes.number(&Trait::min).value_or(-infinity),
                            attributes.number(&Trait::max).value_or(infinity)});
  if (species.traits.back().least > species.traits.back().most) {
    scope.error(trait.min.place, R"("min" is above "max"; swap them)");
  }
}

void compile_vars(const Species& species, Scope& scope) {
  CompiledSpecies& compiled = scope.species();
  compiled.remainder_keys.resize(compiled.var_names.size());
  for (const Trait& trait : species.traits) compile_trait(trait, scope);
  for (const Entry& var : species.vars) {
    scope.check_new_name(var.name, "var");
    const auto number = static_cast<std::uint32_t>(compiled.var_starts.size());
    compiled.var_starts.push_back(compile_start(var.value, number, scope));
  }
  for (const Value& list : species.publics) {
    for (const std::string_view name : split_words(list.text)) {
      scope.find({std::string(name), list.place}, compiled.var_names, "var");
      if (!is_sense_part(name)) continue;
      scope.error(list.place, "others could not read " + in_quotes(name) +
                                  ", as every sense has a part of that name; rename the var");
    }
  }
}

/// Senses, memories, spots, networks and grids are all read with a dot.
void report_shared_names(const Species& species, const CompiledSettings& settings, Scope& scope) {
  const auto report = [&](const Value& name, std::string_view other) {
    scope.error(name.place, "there is already a " + std::string(other) + " " +
                                in_quotes(name.text) + "; rename one of them");
  };
  for (const Sense& sense : species.senses) {
    if (find_named(settings.grids, sense.name.text) != nullptr) report(sense.name, "grid");
  }
  for (const Memory& memory : species.memories) {
    if (find_named(settings.grids, memory.name.text) != nullptr) report(memory.name, "grid");
    if (find_named(species.senses, memory.name.text) != nullptr) report(memory.name, "sense");
    if (find_named(species.networks, memory.name.text) != nullptr) report(memory.name, "network");
  }
  for (const SceneSpot& spot : species.spots) {
    if (find_named(settings.grids, spot.name.text) != nullptr) report(spot.name, "grid");
    if (find_named(species.senses, spot.name.text) != nullptr) report(spot.name, "sense");
    if (find_named(species.memories, spot.name.text) != nullptr) report(spot.name, "memory");
    if (find_named(species.networks, spot.name.text) != nullptr) report(spot.name, "network");
  }
  for (const SceneNetwork& network : species.networks) {
    if (find_named(settings.grids, network.name.text) != nullptr) report(network.name, "grid");
    if (find_named(species.senses, network.name.text) != nullptr) report(network.name, "sense");
  }
}

}  // namespace

SpeciesNames names_of_species(const Species& species, NamePool& pool) {
  SpeciesNames outline{.name = pool.keep(species.name.text),
                       .roles = words_of(species.roles, pool),
                       .publics = words_of(species.publics, pool)};
  for (const Trait& trait : species.traits) outline.vars.push_back(pool.keep(trait.name.text));
  for (const Entry& var : species.vars) outline.vars.push_back(pool.keep(var.name.text));
  if (index_of(outline.vars, team_var_name)) outline.publics.push_back(team_var_name);
  for (const Offer& offer : species.offers) outline.offers.push_back(pool.keep(offer.name.text));
  for_each_state(species.brain.states,
                 [&](const State& state) { outline.states.push_back(pool.keep(state.name.text)); });
  return outline;
}

Program compile_start(const Value& value, std::uint32_t var, Scope& scope) {
  scope.context = {.vars_at_birth = var};
  Program start = scope.formula(value).value_or(Program{});
  scope.context = {};
  if (!start.empty() && !is_constant(start)) return start;
  // A fixed number has stricter checks.
  return constant_program(start.empty() ? 0 : scope.constant(value, value.text).value_or(0));
}

std::uint32_t steps_in(std::optional<float> seconds, float rate) {
  return static_cast<std::uint32_t>(std::clamp(std::round(seconds.value_or(0) * rate), 1.0F, 1e9F));
}

void check_has_team(Teams teams, const Value& written, Scope& scope) {
  if (teams == Teams::any || scope.species().team_var) return;
  scope.error(written.place, R"(its own team is a var; add <vars team="1"/> to the species)");
}

CompiledSpecies compile_species(const Species& species, const CompiledSettings& settings,
                                NamePool& pool, Report& report) {
  const SpeciesNames outline = names_of_species(species, pool);
  CompiledSpecies compiled{.name = outline.name,
                           .roles = outline.roles,
                           .var_names = outline.vars,
                           .publics = outline.publics,
                           .team_var = index_of(outline.vars, team_var_name)};
  Scope scope(compiled, report, &settings);
  const Attributes attributes(species, scope);
  if (compiled.roles.size() > max_roles) {
    scope.error(species.roles.back().place, "a species plays at most " + std::to_string(max_roles) +
                                                " roles, not " +
                                                std::to_string(compiled.roles.size()));
  }
  name_senses(species.senses, pool, compiled);
  name_networks(species.networks, pool, compiled);
  name_stored_targets(species, settings, pool, compiled);
  name_states(species.brain, pool, compiled);
  report_shared_names(species, settings, scope);

  scope.define_params(species.params, pool);
  compile_vars(species, scope);
  compiled.limit = static_cast<std::size_t>(
      std::min<std::uint64_t>(attributes.whole(&Species::limit).value_or(0), SIZE_MAX));
  compiled.skips_at_limit = attributes.choice<bool>(&Species::at_limit);
  report_repeats(species.look, "look", scope);
  for (const Entry& entry : species.look) {
    compiled.look_names.push_back(pool.keep(entry.name.text));
    compiled.look.push_back(pool.keep(entry.value.text));
  }
  compile_bodies(species, settings, scope);
  if (!species.body.smoothing.empty() || !species.body.bank.empty()) {
    compiled.orientation_key = compiled.add_keys("bearing", settings.space.dimensions + 1);
  }
  if (settings.on_mesh(compiled.body_on_ways())) compiled.spot_key = compiled.add_keys("spot", 2);
  if (compiled.body.physics) compiled.physics_key = compiled.add_keys("physics", physics_keys);
  compile_memories(species, scope);
  compile_access(species.access, settings, pool, scope);
  compile_senses(species.senses, settings.rate, scope);
  compile_networks(species.networks, settings, pool, scope);
  compile_spots(species, settings, pool, scope);
  compile_detail(species.detail, settings, pool, scope);
  compile_offers(species.offers, pool, scope);
  compile_brain(species.brain, settings, pool, scope);
  compile_obedience(attributes.choice<bool>(&Species::obeys), settings, pool, compiled);
  give_bodies_their_regions(settings, compiled);
  return compiled;
}

}  // namespace veld
