#include "behaviours/navigate.hpp"

#include "scene/compile/compile.hpp"
#include "veld/nav.hpp"

namespace veld::behaviours {
namespace {

/// Why one field cannot serve all who follow the behaviour. Empty if it can.
std::string why_not_shared(const BehaviourCompiler& compiler, LevelKind level, bool flees) {
  const CompiledBehaviour& navigate = compiler.compiled;
  if (level == LevelKind::waypoints || (level == LevelKind::open && flees))
    return "needs a map or a navmesh, or a body that flies";
  if (!navigate.live_at.empty()) return R"(has one goal for all, so "at" cannot be a formula)";
  if (!navigate.sense) return {};
  const CompiledSense& sense = compiler.species().senses[*navigate.sense];
  if (sense.is_stored()) return "heeds the players of a role, so its target is a sense";
  if (sense.has_formulas() || sense.teams != Teams::any || !sense.hears.empty()) {
    return "heeds every player of the role as it is now, so its sense cannot hear, choose, "
           "remember, react late or heed teams";
  }
  if (index_of(compiler.species().roles, sense.role)) {
    return "heeds every player of the role, so the species cannot play that role itself";
  }
  return {};
}

void check_level(const BehaviourCompiler& compiler, LevelKind level) {
  if (level == LevelKind::tiles && compiler.body().radius > nav::max_radius) {
    compiler.error("to <navigate> on tiles, the body's radius is at most " +
                   number_text(nav::max_radius));
  }
}

}  // namespace

void Navigate::prepare(const BehaviourCompiler& compiler) {
  const CompiledBody& body = compiler.species().body_on_ways();
  const CompiledSettings& world = compiler.world;
  const Value& at = compiler.written.at;
  if (!at.empty() && compiler.compiled.live_at.empty() && !away && !compiler.scope.has_errors() &&
      !compiler.species().landed_key) {
    const std::string why =
        why_cannot_stand(compiler.compiled.at, "the goal", at.text, body, world);
    if (!why.empty()) compiler.scope.error(at.place, why);
  }
  const LevelKind level = world.level_for(body);
  if (body.steered) check_level(compiler, level);

  if (away && way == Sharing::own)
    compiler.error(R"(those who flee share a field; remove way="own")");
  if (away) way = Sharing::shared;
  if (const std::string why = why_not_shared(compiler, level, away.has_value()); !why.empty()) {
    if (way == Sharing::shared) compiler.error((away ? R"("away" )" : R"(way="shared" )") + why);
    way = Sharing::own;
  }

  within = max(within.value_or(body.radius), 0.01F);
  spread = spread.value_or(3 * body.radius);
  add_way_keys(compiler);
  CompiledSpecies& species = compiler.species();
  if (!species.errand_key) species.errand_key = species.add_keys("errand", errand_keys);
}

const CompiledBehaviour* navigate_of(const CompiledState& state) {
  for (const CompiledBehaviour& behaviour : state.behaviours) {
    if (behaviour.is<Navigate>()) return &behaviour;
  }
  return nullptr;
}

}  // namespace veld::behaviours
