// A scene as the simulation runs it: inheritance resolved, names turned into indices, numbers
// worked out and expressions compiled.
#pragma once

#include <memory>
#include <vector>

#include "scene/compiled/species.hpp"
#include "space/ground.hpp"
#include "space/influence/value_grid.hpp"
#include "space/terrain.hpp"
#include "veld/space.hpp"

namespace veld {

class NavMesh;
namespace nav {
struct Waypoints;
}  // namespace nav
namespace navmesh {
class LevelShape;
class LivingMesh;
}  // namespace navmesh

/// Among the agents of one species. Each takes a bit of every agent.
inline constexpr std::size_t max_roles = 4096;

/// What one species' expressions and actions can name of another.
struct SpeciesNames {
  std::string_view name{};
  Words roles{};
  Words vars{};
  Words publics{};
  Words states{};
  Words offers{};
};

/// What a body finds its way on. In the open that is round obstacles, and in the air through a
/// volume.
enum class LevelKind { air, open, tiles, waypoints, mesh };

struct CompiledSettings {
  Space space{};
  float rate = 60;
  std::uint64_t seed = 0;
  std::shared_ptr<const TileMap> map{};
  HeightField heights{};
  const std::function<float(Vec3)>* own_ground =
      nullptr;  // where the game's is kept, if it gives one
  std::vector<Route> paths{};
  std::vector<Area> regions{};
  std::vector<CustomBehaviour> customs{};
  std::vector<GridPlan> grids{};
  std::vector<SpeciesNames> species_names{};
  // A world keeps these two for life, and the game changes them in place.
  std::shared_ptr<NavMesh> mesh{};
  std::shared_ptr<nav::Waypoints> waypoints{};
  std::shared_ptr<const navmesh::LevelShape> shape{};  // of the level that the mesh is for
  std::shared_ptr<navmesh::LivingMesh> living_mesh{};  // changes the mesh and its shape
  std::int64_t budget = 0;
  std::int64_t spot_budget = 0;
  std::int64_t plan_budget = 0;

  [[nodiscard]] float step_seconds() const { return 1 / rate; }
  [[nodiscard]] float time_at(std::uint64_t step) const {
    return static_cast<float>(static_cast<double>(step) / rate);
  }
  [[nodiscard]] Terrain terrain() const { return {space, map.get()}; }
  [[nodiscard]] bool has_walls() const { return map || space.edges == Edges::wall; }
  /// Whether the body's level has walls of its own, apart from the edges of the world.
  [[nodiscard]] bool walls_in(const CompiledBody& body) const { return map || on_mesh(body); }
  [[nodiscard]] bool on_mesh(const CompiledBody& body) const {
    return mesh && body.walks && body.steered;
  }
  [[nodiscard]] LevelKind level_for(const CompiledBody& body) const {
    if (mesh && body.walks) return LevelKind::mesh;
    if (waypoints) return LevelKind::waypoints;
    if (map) return LevelKind::tiles;
    return space.dimensions == 2 || body.walks ? LevelKind::open : LevelKind::air;
  }
  /// Whether there are tiles that such a body cannot be on.
  [[nodiscard]] bool minds_tiles(const CompiledBody& body) const {
    return body.on_tiles || (map && body.steered);
  }
};

enum class Pattern { scatter, ring, grid };

struct CompiledSpawn {
  std::size_t species = 0;
  std::size_t count = 1;
  std::optional<Point> at{};
  float radius = 0;
  std::optional<Point> velocity{};
  std::optional<Point> heading{};
  Pattern pattern = Pattern::scatter;
  std::vector<Program> vars{};  // if it has any: for each of the species', a start or nothing
  Place place{};                // to blame if there is no room
};

struct CompiledObstacle {
  std::string_view name{};
  Shape shape{};
  Point velocity{};
};

/// The signal that an agent gets from itself at the end of a path.
inline constexpr std::string_view arrived_signal = "arrived";
/// It gets that and these two from `navigate`.
inline constexpr std::string_view stuck_signal = "stuck";
inline constexpr std::string_view no_way_signal = "no-way";
/// And these at the start and the end of a navmesh's link.
inline constexpr std::string_view crossing_signal = "crossing";
inline constexpr std::string_view crossed_signal = "crossed";

struct CompiledScene {
  CompiledSettings settings{};
  std::vector<CompiledSpecies> species{};
  std::vector<CompiledSpawn> spawns{};
  std::vector<CompiledObstacle> obstacles{};
};

}  // namespace veld
