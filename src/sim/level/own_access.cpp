#include "sim/level/own_access.hpp"

#include "expr/operators.hpp"
#include "nav/mesh/graph.hpp"
#include "sim/level/standing.hpp"

namespace veld {
namespace {

/// Agents whose costs are nearly equal share a level, so those are rounded to within 6%.
template <class Read>
float access_cost(const CompiledAccess& rule, const Read& read) {
  constexpr unsigned cost_bits = 3;
  constexpr float least = 1e-3F;
  constexpr float most = 1e6F;
  const float open = is_constant(rule.open) ? rule.open[0].value : run_alone(rule.open, read);
  if (open == 0) return infinity;
  if (rule.cost.empty()) return nav::AccessRule::own_cost;
  const float cost =
      is_constant(rule.cost)
          ? rule.cost[0].value
          : nav::rounded_to_bits(clamp(run_alone(rule.cost, read), 0.0F, most), cost_bits);
  return cost > least ? min(cost, most) : rule.grid ? 0 : least;
}

template <class Read>
void work_out_access(const CompiledSpecies& species, const Read& read,
                     Array<nav::AccessRule>& rules) {
  rules.clear();
  for (const CompiledAccess& rule : species.access)
    rules.push_back({rule.area, rule.grid, access_cost(rule, read)});
}

bool closes_polygon(nav::AccessRules rules, const navmesh::Graph& graph, navmesh::Index polygon) {
  return polygon != no_index &&
         nav::cost_for(rules, graph.areas[graph.polygons[polygon].area].name) == infinity;
}

bool closes_anything(nav::AccessRules rules) {
  return std::ranges::any_of(rules,
                             [](const nav::AccessRule& rule) { return rule.cost == infinity; });
}

}  // namespace

void read_access(const CompiledSpecies& species, const CompiledSettings& settings, const Herd& herd,
                 std::size_t row, std::uint64_t step, Array<nav::AccessRule>& rules) {
  constexpr float cost_of_leaving = 64;
  const auto read = [&](Instruction instruction) {
    if (instruction.op == Op::var) return herd.vars[instruction.index][row];
    if (instruction.op == Op::time) return settings.time_at(step);
    return herd.state[row] - instruction.index < instruction.part ? 1.0F : 0.0F;
  };
  work_out_access(species, read, rules);
  if (!settings.map || !closes_anything(rules)) return;
  const auto rule = nav::rule_for(rules, settings.map->kind(tile_at(herd.get(herd.position, row))));
  if (rule && rules[*rule].cost == infinity) rules[*rule].cost = cost_of_leaving;
}

Array<nav::AccessRule> access_at_birth(const CompiledSpecies& species,
                                       std::span<const Program> vars, float time) {
  Array<nav::AccessRule> rules;
  if (species.access.empty()) return rules;
  Array<float> values;
  const auto read = [&](Instruction instruction) {
    if (instruction.op == Op::var) return values[instruction.index];
    if (instruction.op == Op::time) return time;
    if (instruction.op == Op::share) return 0.5F;
    return instruction.op == Op::in_state && instruction.index == 0 ? 1.0F : 0.0F;
  };
  for (std::size_t i = 0; i < species.var_starts.size(); ++i)
    values.push_back(
        run_alone(i < vars.size() && !vars[i].empty() ? vars[i] : species.var_starts[i], read));
  work_out_access(species, read, rules);
  return rules;
}

bool is_closed_to(nav::AccessRules rules, const nav::Level& level, Point point) {
  if (!closes_anything(rules)) return false;
  if (const TileMap* const map = level.unfiltered().map())
    return nav::cost_for(rules, map->kind(tile_at(point))) == infinity;
  return level.mesh() != nullptr &&
         closes_polygon(rules, level.mesh()->graph(), level.nearest(point).polygon);
}

Point nearest_open_to(nav::AccessRules rules, const nav::Level& level, Point point) {
  if (!is_closed_to(rules, level, point)) return point;
  if (level.mesh() == nullptr) {
    const Terrain terrain = level.unfiltered().terrain();
    const Point open = nearest_tile_place(point, terrain.size(), [&](Tile tile) {
      return !terrain.blocked(tile) &&
             !is_closed_to(rules, level, to_point(centre_of(terrain.wrapped(tile))));
    });
    return keep_wrapped(to_point(centre_of(tile_at(open))), level.space());
  }
  const navmesh::Graph& graph = level.mesh()->graph();
  const MeshSpot spot = nearest_spot(
      graph, to_vec3(point), no_index, infinity,
      [&](const MeshSpot& other) { return !closes_polygon(rules, graph, other.polygon); });
  if (spot.polygon == no_index) return point;
  // On the very border it would belong to either side.
  const navmesh::Point2 border = navmesh::plan_of(spot.position, graph.up);
  const navmesh::Point2 inward = graph.polygons[spot.polygon].centre - border;
  const float share = min(graph.height / 20 / max(length(inward), tiny), 1);
  return to_point(spot_at(graph, spot.polygon, border + inward * share).position);
}

}  // namespace veld
