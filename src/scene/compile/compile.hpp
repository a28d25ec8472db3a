#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "scene/compiled/scene.hpp"
#include "scene/values/report.hpp"
#include "scene/values/scope.hpp"
#include "veld/scene.hpp"

namespace veld {

/// Validates as it goes. The result is only fit to run if nothing was reported as an error.
/// It shares the navmesh and the waypoints of a world that is `running`.
[[nodiscard]] CompiledScene compile(const Scene& scene, NamePool& pool, Report& report,
                                    const CompiledSettings* running = nullptr);

/// `room` is how many more agents the world can hold.
[[nodiscard]] std::vector<CompiledSpawn> compile_spawns(std::span<const Spawn> spawns,
                                                        const CompiledScene& scene,
                                                        std::size_t room, Report& report,
                                                        const std::array<double, 3>& origin = {});

[[nodiscard]] CompiledSettings compile_world(const Scene& scene, NamePool& pool, Scope& scope);

/// Adds the scene's heights, paths and regions to the settings.
void compile_scenery(const Scene& scene, CompiledSettings& settings, NamePool& pool, Scope& scope);

[[nodiscard]] std::vector<CompiledObstacle> compile_obstacles(const Scene& scene,
                                                              const Space& space, NamePool& pool,
                                                              Scope& scope);

/// Adds the world's navmesh, waypoints and budget to the settings.
void compile_level(const Settings& world, const CompiledSettings* running,
                   CompiledSettings& settings, Scope& scope);

void compile_access(std::span<const Access> rules, const CompiledSettings& settings, NamePool& pool,
                    Scope& scope);

/// A sentence on why such a body cannot be at a point, which calls it `what`, and quotes it as it
/// was `written`, if it was. Empty if it can.
[[nodiscard]] std::string why_cannot_stand(Point point, std::string_view what,
                                           std::string_view written, const CompiledBody& body,
                                           const CompiledSettings& settings);

/// The end of a sentence on why a point is off the world's tiles or, if `walls_count`, in a wall.
/// Empty if it is neither.
[[nodiscard]] std::string why_unfit(Point point, const CompiledSettings& settings,
                                    bool walls_count);

/// For a species whose inheritance is resolved.
[[nodiscard]] CompiledSpecies compile_species(const Species& species,
                                              const CompiledSettings& settings, NamePool& pool,
                                              Report& report);

/// What others can name of a species whose inheritance is resolved.
[[nodiscard]] SpeciesNames names_of_species(const Species& species, NamePool& pool);

[[nodiscard]] std::vector<GridPlan> compile_grids(const Scene& scene,
                                                  const CompiledSettings& settings, NamePool& pool,
                                                  Scope& scope);

/// The value at birth of the var of that number.
[[nodiscard]] Program compile_start(const Value& value, std::uint32_t var, Scope& scope);

/// A time as a number of steps, at least 1.
[[nodiscard]] std::uint32_t steps_in(std::optional<float> seconds, float rate);

/// Reports it if a `team` attribute asks for a var that the species lacks.
void check_has_team(Teams teams, const Value& written, Scope& scope);

// Every name is known before any expression is read. So each of these comes in two parts.
void name_senses(std::span<const Sense> senses, NamePool& pool, CompiledSpecies& species);
void compile_senses(std::span<const Sense> senses, float rate, Scope& scope);

/// Its memories, its spots, and `order` unless it has a name of its own that hides that. They
/// follow its senses.
void name_stored_targets(const Species& species, const CompiledSettings& settings, NamePool& pool,
                         CompiledSpecies& compiled);
void compile_memories(const Species& species, Scope& scope);
/// Gives a stored target what an `AgentMemory` keeps.
void add_memory_keys(CompiledSense& target, const std::string& name, float seconds,
                     CompiledSpecies& species);
/// For a species whose senses and networks are compiled.
void compile_spots(const Species& species, const CompiledSettings& settings, NamePool& pool,
                   Scope& scope);
/// For a species whose brain is compiled. One that `obeys`, and whose brain does not read `order`,
/// gets the states that carry orders out.
void compile_obedience(bool obeys, const CompiledSettings& settings, NamePool& pool,
                       CompiledSpecies& species);

void name_networks(std::span<const SceneNetwork> networks, NamePool& pool,
                   CompiledSpecies& species);
void compile_networks(std::span<const SceneNetwork> networks, const CompiledSettings& settings,
                      NamePool& pool, Scope& scope);

/// For a species whose senses and networks are compiled.
void compile_detail(const Detail& detail, const CompiledSettings& settings, NamePool& pool,
                    Scope& scope);

void compile_offers(std::span<const Offer> offers, NamePool& pool, Scope& scope);

void name_states(const Brain& brain, NamePool& pool, CompiledSpecies& species);
/// Fills in the states and rules of `scope.species()`.
void compile_brain(const Brain& brain, const CompiledSettings& settings, NamePool& pool,
                   Scope& scope);

/// Calls `visit` with each state at any depth, before those inside it.
template <class States, class Visit>
void for_each_state(States& states, const Visit& visit) {
  for (auto& state : states) {
    visit(state);
    for_each_state(state.states, visit);
  }
}

/// The first state of that name at any depth, or null.
template <class States>
auto* find_state(States& states, std::string_view name) {
  decltype(states.data()) found = nullptr;
  for_each_state(states, [&](auto& state) {
    if (found == nullptr && state.name.text == name) found = &state;
  });
  return found;
}

/// The `name` of each state at any depth.
[[nodiscard]] std::vector<Entry> all_states(const Brain& brain);

/// Reports each of some species, senses, states or entries whose name an earlier one has.
template <class Items>
void report_repeats(const Items& items, std::string_view what, Scope& scope) {
  std::map<std::string_view, const Place*> places;
  for (const auto& item : items) {
    const auto [first, is_new] = places.try_emplace(item.name.text, &item.name.place);
    if (is_new || item.name.empty()) continue;
    const Place& place = *first->second;
    const std::string earlier =
        place.source ? " at " + place.source->name + ":" + std::to_string(place.line()) : "";
    scope.error(item.name.place, "there is already a " + std::string(what) + " " +
                                     in_quotes(item.name.text) + earlier + "; rename one of them");
  }
}

/// Both report the first limit that is passed.
[[nodiscard]] bool within_limits(const Species& species, Report& report);
[[nodiscard]] bool within_limits(const Scene& scene, Report& report);

/// Reports what leads nowhere: a state that nothing reaches, a role that nobody plays, a handler
/// for a misspelt signal. `species` are the ones compiled, with their inheritance resolved.
void lint_scene(const std::vector<Species>& species, const CompiledScene& compiled, Report& report);

/// Finds the final states, and gives each handler its `turn`. docs/states.md has the rule.
void order_handlers(CompiledSpecies& species);

/// It points into the behaviour and the pool.
[[nodiscard]] BehaviourType type_of(const CustomBehaviour& custom, NamePool& pool);

/// Reports what is wrong with them.
void check_customs(std::span<const CustomBehaviour> customs, Scope& scope);

/// Calls `visit(name, place)` for each signal that a handler or a sense of the species hears.
template <class Visit>
void for_each_heard(const Species& species, const Visit& visit) {
  const auto visit_handlers = [&](const auto& holder) {
    for (const On& on : holder.handlers) visit(on.signal.text, on.signal.place);
  };
  visit_handlers(species.brain);
  for_each_state(species.brain.states, visit_handlers);
  for (const Sense& sense : species.senses) {
    for (const std::string_view name : split_list(sense.hears.text)) visit(name, sense.hears.place);
  }
}

}  // namespace veld
