// The part of `World` through which the game changes the level.

#include "nav/graph/waypoints.hpp"
#include "sim/api/call.hpp"
#include "sim/lifecycle/building.hpp"
#include "sim/world/level_edits.hpp"

namespace veld {
namespace {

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
  build_on_tiles(*simulation_, {tile, tile}, cost);
  call.record<&World::set_tile>(tile, cost);
}

void World::set_tiles(Tile corner, Tile opposite, float cost) {
  const Call call(*simulation_);
  build_on_tiles(*simulation_, nav::TileRange::between(corner, opposite), cost);
  call.record<&World::set_tiles>(corner, opposite, cost);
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
  const auto in_the_scene = [is_clear, origin = &simulation_->origin](Vec3 from, Vec3 to) {
    return is_clear(origin->to_game(from), origin->to_game(to));
  };
  if (is_clear) is_clear = in_the_scene;
  simulation_->game->ray_cast = simulation_->game->shielded(std::move(is_clear), true);
}

}  // namespace veld
