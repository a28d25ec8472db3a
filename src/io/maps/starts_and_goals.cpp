#include "io/maps/request.hpp"

#include "base/float_mode.hpp"
#include "scene/compile/compile.hpp"
#include "scene/compile/inherit.hpp"
#include "scene/values/attributes.hpp"

namespace veld::maps {
namespace {

/// Every `at` is read as that of a spawn is.
void add_point(const Value& at, Scope& scope, std::vector<StartOrGoal>& points) {
  const Spawn holder{.species = "any", .at = at};
  if (const auto point = Attributes(holder, scope).point(&Spawn::at, 2)) {
    points.push_back({to_vec3(*point), at.place});
  }
}

void add_goals(const std::vector<State>& states, Scope& scope, std::vector<StartOrGoal>& points) {
  for (const State& state : states) {
    for (const Behaviour& behaviour : state.behaviours) {
      const BehaviourType* row = find_behaviour(behaviour.kind.text);
      if (row != nullptr && row->goes_somewhere()) {
        add_point(behaviour.at, scope, points);
      }
    }
    add_goals(state.states, scope, points);
  }
}

}  // namespace

std::vector<StartOrGoal> starts_and_goals_of(const Scene& scene) {
  const StandardFloatMode float_mode;
  Report ignored;
  if (!within_limits(scene, ignored)) return {};
  std::map<std::string_view, std::vector<const Spawn*>> spawns;
  for (const Spawn& spawn : scene.spawns) spawns[spawn.species.text].push_back(&spawn);

  std::vector<StartOrGoal> points;
  ignored.until_full([&] {
    NamePool pool;
    for (const Species& species : resolve_inheritance(scene.species, ignored)) {
      if (lower_case(species.body.kind.text) == "host") continue;
      CompiledSpecies compiled;
      Scope scope(compiled, ignored);
      scope.define_params(species.params, pool);
      add_goals(species.brain.states, scope, points);
      const auto found = spawns.find(species.name.text);
      if (found == spawns.end()) continue;
      for (const Spawn* spawn : found->second) {
        const bool spreads = Attributes(*spawn, scope).number(&Spawn::radius) >= 1.0F;
        if (!spreads) add_point(spawn->at, scope, points);
      }
    }
  });
  return points;
}

}  // namespace veld::maps
