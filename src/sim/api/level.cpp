// The part of `World` through which the game changes the level.

#include "nav/graph/waypoints.hpp"
#include "sim/api/call.hpp"
#include "sim/lifecycle/birthplace.hpp"
#include "sim/lifecycle/solid_tiles.hpp"
#include "sim/world/level_edits.hpp"
#include "space/tiles.hpp"

namespace veld {
namespace {

/// Calls `visit(herd, row)` for each agent on a tile that cannot be in a wall.
template <class Visit>
void for_each_on_tile(Simulation& simulation, Tile tile, const Visit& visit) {
  const Point corner = to_point(centre_of(tile)) - Point{{0.5F, 0.5F, 0}};
  for (Herd& herd : simulation.herds) {
    for (std::size_t row = 0; row < herd.rows && herd.body.steered; ++row) {
      const Point offset = herd.get(herd.position, row) - corner;
      const bool on_it = offset[0] >= 0 && offset[0] < 1 && offset[1] >= 0 && offset[1] < 1;
      const bool is_the_games =
          on_it && !herd.body.on_tiles && simulation.commands.controls.is_taken(herd.index[row]);
      if (on_it && herd.index[row] != Members::dead && !is_the_games) visit(herd, row);
    }
  }
}

/// Whether all would have somewhere to stand if an open tile were closed.
bool has_room_without(Simulation& simulation, Tile tile) {
  bool occupied = false;
  for_each_on_tile(simulation, tile, [&](const Herd&, std::size_t) { occupied = true; });
  const std::size_t needed = std::max<std::size_t>(count_solids(simulation), 1) + 1;
  return !occupied || free_tiles(simulation.settings(), 0, needed) == needed;
}

void step_off(Simulation& simulation, Herd& herd, std::size_t row, Tile wall) {
  const Terrain terrain = simulation.settings().terrain();
  for (std::int64_t turn = 1;; ++turn) {
    const Tile tile = terrain.wrapped(wall + spiral(turn));
    if (terrain.blocked(tile) || (herd.solid && simulation.taken.contains(tile))) continue;
    if (herd.body.on_tiles) return place_on_tile(simulation, herd, row, tile);
    herd.teleport(row, to_point(centre_of(tile)));
    return simulation.role_queries.forget();
  }
}

nav::Waypoint waypoint_named(const CompiledSettings& settings, std::string_view name) {
  if (!settings.waypoints) throw Error("the world has no waypoints");
  const auto& numbers = settings.waypoints->numbers;
  if (const auto found = numbers.find(name); found != numbers.end()) return found->second;
  Words known;
  for (const auto& named : numbers) known.emplace_back(named.first);
  throw_unknown("waypoint", name, known);
}

}  // namespace

void World::set_tile(Tile tile, float cost) {
  const Call call(*simulation_);
  Simulation& simulation = *simulation_;
  if (!simulation.tiles) throw Error("the world has no map whose tiles could be set");
  const bool closes = cost == TileMap::wall && !simulation.tiles->blocked(tile);
  if (closes && !has_room_without(simulation, tile)) {
    throw Error("whoever is on the tile " + tile_text(tile) + " would have nowhere to stand");
  }
  change_tile(simulation, tile, cost);
  for (ValueGrid& grid : simulation.grids) grid.update_tile(tile, *simulation.tiles);
  if (closes) {
    for_each_on_tile(simulation, tile,
                     [&](Herd& herd, std::size_t row) { step_off(simulation, herd, row, tile); });
  }
  call.record<&World::set_tile>(tile, cost);
}

void World::set_link(std::string_view waypoint, std::string_view other, float cost) {
  const Call call(*simulation_);
  const nav::Waypoint a = waypoint_named(simulation_->settings(), waypoint);
  const nav::Waypoint b = waypoint_named(simulation_->settings(), other);
  const nav::GraphData& links = simulation_->settings().waypoints->graph.data();
  simulation_->navigator.changes.links.reserve(2);
  bool linked = false;
  for (const auto& ends : {std::pair(a, b), std::pair(b, a)}) {
    if (links.find(ends.first, ends.second) == nullptr) continue;
    change_link(*simulation_, ends.first, ends.second, cost);
    linked = true;
  }
  if (linked) return call.record<&World::set_link>(waypoint, other, cost);
  throw Error("the waypoints " + in_quotes(waypoint) + " and " + in_quotes(other) +
              " have no link; give them one in the scene");
}

void World::set_open(std::string_view name, bool open) {
  const Call call(*simulation_);
  change_mesh(*simulation_, name, open_term, open ? 1 : 0);
  call.record<&World::set_open>(name, open);
}

void World::set_cost(std::string_view name, float cost) {
  const Call call(*simulation_);
  change_mesh(*simulation_, name, cost_term, cost);
  call.record<&World::set_cost>(name, cost);
}

const NavMesh* World::navmesh() const { return idle(*simulation_).settings().mesh.get(); }

void World::set_ray_cast(std::function<bool(Vec3, Vec3)> is_clear) {
  const Call call(*simulation_);
  simulation_->game->ray_cast = simulation_->game->shielded(std::move(is_clear), true);
}

}  // namespace veld
