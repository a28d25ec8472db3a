// The navmesh and the waypoints of a world.

#include "nav/graph/waypoints.hpp"
#include "nav/mesh/living_mesh.hpp"
#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

std::shared_ptr<navmesh::LivingMesh> compile_navmesh(const Settings& world, const Space& space,
                                                     Scope& scope) {
  const SceneMesh& mesh = world.navmesh;
  if (!mesh.data) {
    if (mesh.file.empty()) return nullptr;
    scope.error(mesh.file.place, "the navmesh " + in_quotes(mesh.file.text) +
                                     " is not built; set `data` from build_navmesh");
  } else if (space.dimensions != 3) {
    scope.error(mesh.place, R"(a navmesh is for a world with space="3d")");
  } else if (space.edges != Edges::open) {
    scope.error(world.edges.place, R"(a navmesh has edges of its own; remove "edges")");
  } else if (mesh.data->up != space.up) {
    scope.error(mesh.place, R"(the navmesh and the world differ in the axis that is "up")");
  } else {
    try {
      return std::make_shared<navmesh::LivingMesh>(mesh.data);
    } catch (const Error& error) {
      scope.error(mesh.place, error.what());
    }
  }
  return nullptr;
}

void link_waypoint(const SceneWaypoint& waypoint, nav::Waypoint number, nav::Waypoints& all,
                   Scope& scope) {
  const float cost = Attributes(waypoint, scope).number(&SceneWaypoint::cost).value_or(1);
  for (const Value* list : {&waypoint.to, &waypoint.one_way}) {
    for (const std::string_view name : split_words(list->text)) {
      const auto other = all.numbers.find(name);
      if (other == all.numbers.end()) {
        Words known;
        for (const auto& named : all.numbers) known.emplace_back(named.first);
        return scope.error(list->place,
                           "no waypoint " + in_quotes(name) + did_you_mean(name, known));
      }
      if (other->second == number) return scope.error(list->place, "it cannot link to itself");
      if (!(cost > 0)) return;  // that is reported
      all.graph.link_one_way(number, other->second, cost);
      if (list == &waypoint.to) all.graph.link_one_way(other->second, number, cost);
    }
  }
}

std::shared_ptr<nav::Waypoints> compile_waypoints(const Settings& world, const Space& space,
                                                  Scope& scope) {
  if (world.waypoints.empty()) return nullptr;
  auto all = std::make_shared<nav::Waypoints>();
  for (const SceneWaypoint& waypoint : world.waypoints) {
    const auto at = Attributes(waypoint, scope).point(&SceneWaypoint::at, space.dimensions);
    const nav::Waypoint number = all->graph.add(to_vec3(at.value_or(Point{})));
    if (all->numbers.emplace(waypoint.name.text, number).second || waypoint.name.empty()) continue;
    scope.error(waypoint.name.place, "there is already a waypoint " +
                                         in_quotes(waypoint.name.text) + "; rename one of them");
  }
  for (nav::Waypoint number = 0; number < world.waypoints.size(); ++number) {
    link_waypoint(world.waypoints[number], number, *all, scope);
  }
  return all;
}

}  // namespace

void compile_level(const Settings& world, const CompiledSettings* running,
                   CompiledSettings& settings, Scope& scope) {
  const auto budget = Attributes(world, scope).whole(&Settings::budget);
  if (budget == 0U) scope.error(world.budget.place, R"("budget" is 1 or more)");
  settings.budget = static_cast<std::int64_t>(budget.value_or(1));
  const auto tests = Attributes(world, scope).whole(&Settings::spot_budget);
  if (tests == 0U) scope.error(world.spot_budget.place, R"("spot-budget" is 1 or more)");
  settings.spot_budget = static_cast<std::int64_t>(tests.value_or(1));
  const auto plan_budget = Attributes(world, scope).whole(&Settings::plan_budget);
  if (plan_budget == 0U) scope.error(world.plan_budget.place, R"("plan-budget" is 1 or more)");
  settings.plan_budget = static_cast<std::int64_t>(plan_budget.value_or(1));
  if (running != nullptr) {
    settings.living_mesh = running->living_mesh;
    settings.waypoints = running->waypoints;
  }
  if (!settings.living_mesh) settings.living_mesh = compile_navmesh(world, settings.space, scope);
  if (settings.living_mesh) {
    settings.mesh = settings.living_mesh->mesh();
    settings.shape = settings.living_mesh->shape();
  }
  if (!settings.waypoints) settings.waypoints = compile_waypoints(world, settings.space, scope);
}

std::string why_cannot_stand(Point point, std::string_view what, std::string_view written,
                             const CompiledBody& body, const CompiledSettings& settings) {
  try {
    if (settings.on_mesh(body) && !settings.living_mesh->lacks_tile_at(to_vec3(point)))
      static_cast<void>(settings.mesh->locate(to_vec3(point), what));
  } catch (const Error& error) {
    return error.what();
  }
  const std::string why = settings.minds_tiles(body) ? why_unfit(point, settings, true) : "";
  return why.empty()
             ? why
             : std::string(what) + " " +
                   in_quotes(written.empty() ? Value(to_vec3(point)).text : std::string(written)) +
                   " " + why;
}

}  // namespace veld
