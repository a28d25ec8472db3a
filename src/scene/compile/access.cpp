// The `access` elements of a species.

#include "nav/access/access.hpp"
#include "nav/graph/waypoints.hpp"
#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"
#include "veld/navmesh.hpp"

namespace veld {
namespace {

/// All that `area` can name.
Words names_of_ground(const CompiledSettings& settings) {
  Words names;
  if (settings.map) names.assign(settings.map->kinds().begin(), settings.map->kinds().end());
  if (settings.mesh) {
    for (const MeshArea& area : settings.mesh->areas()) names.emplace_back(area.name);
    for (const MeshLink& link : settings.mesh->links()) {
      if (!link.name.empty() && (names.empty() || names.back() != link.name))
        names.emplace_back(link.name);
    }
  }
  if (settings.waypoints) {
    for (const auto& named : settings.waypoints->numbers) names.emplace_back(named.first);
  }
  return names;
}

void check_area_name(const Value& name, const CompiledSettings& settings, Scope& scope) {
  const Words known = names_of_ground(settings);
  if (name.text == nav::any_other_area || index_of(known, name.text)) return;
  // If the level could not be loaded, that has been reported.
  if (known.empty() && scope.has_errors()) return;
  const std::string quoted = in_quotes(name.text);
  if (settings.mesh) {
    scope.error(name.place, "the level has no area or link " + quoted +
                                R"( (write later="true" if the game adds it))" +
                                did_you_mean(name.text, known));
  } else if (settings.map && known.size() == 1) {
    scope.error(name.place, "the map has no kind of tile " + quoted +
                                R"(; give the world kinds="...", which names them)");
  } else if (!known.empty()) {
    const std::string what = !settings.waypoints ? "kind of tile"
                             : settings.map      ? "kind of tile or waypoint"
                                                 : "waypoint";
    scope.error(name.place,
                "the level has no " + what + " " + quoted + did_you_mean(name.text, known));
  } else {
    scope.error(name.place, "the world has no navmesh, map or waypoints, and so no area " + quoted);
  }
}

/// They are worked out before anyone senses, and for agents that are yet to be born.
void check_reads(const Program& program, const Value& written, Scope& scope) {
  const auto is_own = [](Instruction instruction) {
    const Op op = instruction.op;
    return operand_count(op) > 0 || op == Op::constant || op == Op::var || op == Op::time ||
           op == Op::in_state;
  };
  if (std::ranges::all_of(program, is_own)) return;
  scope.error(written.place,
              "<access> reads only params, vars, traits, states and the time; "
              "put the rest in a var with <change>");
}

CompiledAccess compile_access_rule(const Access& rule, const CompiledSettings& settings,
                                   NamePool& pool, Scope& scope) {
  const Attributes attributes(rule, scope);
  CompiledAccess compiled{.cost = attributes.formula(&Access::cost),
                          .open = attributes.formula(&Access::open),
                          .cost_text = pool.keep(rule.cost.text),
                          .open_text = pool.keep(rule.open.text)};
  check_reads(compiled.cost, rule.cost, scope);
  check_reads(compiled.open, rule.open, scope);
  const bool comes_later = attributes.choice<bool>(&Access::later);
  if (rule.area.empty() == rule.grid.empty()) {
    scope.error(rule.place, R"(<access> needs either "area" or "grid")");
  } else if (rule.grid.empty()) {
    compiled.area = pool.keep(rule.area.text);
    if (!comes_later) check_area_name(rule.area, settings, scope);
    if (is_constant(compiled.cost) && compiled.cost[0].value == 0)
      scope.error(rule.cost.place, R"(a cost is above 0; to close it, write open="false")");
  } else {
    Words grids;
    for (const GridPlan& grid : settings.grids) grids.push_back(grid.name);
    compiled.grid = scope.find(rule.grid, grids, "grid");
    if (compiled.cost.empty()) compiled.cost = constant_program(1);
    if (!rule.open.empty())
      scope.error(rule.open.place, R"(a grid closes nothing; give it a high "cost")");
  }
  return compiled;
}

}  // namespace

void compile_access(std::span<const Access> rules, const CompiledSettings& settings, NamePool& pool,
                    Scope& scope) {
  CompiledSpecies& species = scope.species();
  bool agents_differ = false;
  for (const Access& rule : rules) {
    const CompiledAccess own = compile_access_rule(rule, settings, pool, scope);
    const auto is_alike = [&](const CompiledAccess& other) {
      return other.area == own.area && other.grid == own.grid;
    };
    if ((own.grid || !own.area.empty()) && std::ranges::any_of(species.access, is_alike)) {
      const Value& name = own.grid ? rule.grid : rule.area;
      scope.error(name.place, "there is already an <access> for " + in_quotes(name.text) +
                                  "; put the two in one");
    }
    // On tiles, one that stands on closed ground is let out of it.
    agents_differ = agents_differ || (!own.cost.empty() && !is_constant(own.cost)) ||
                    !is_constant(own.open) || (settings.map && own.open[0].value == 0);
    species.access.push_back(own);
  }
  if (agents_differ) species.access_key = species.add_keys("access", 1);
}

}  // namespace veld
