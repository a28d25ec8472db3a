// The one interface to a level. `Level` itself is empty space. Open ground with obstacles, tiles,
// waypoints and the navmesh implement it in the files beside this, and a volume in volume/.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "nav/access/access.hpp"
#include "nav/flow/flow_way.hpp"
#include "nav/searcher.hpp"
#include "nav/way.hpp"
#include "space/edges.hpp"
#include "space/obstacles/obstacles.hpp"

namespace veld {
struct HeightField;
}
namespace veld::navmesh {
class LevelShape;
class LivingMesh;
}  // namespace veld::navmesh

namespace veld::nav {

class Level;
class TileGround;
class VolumeLevel;
class VolumeSearch;
struct Waypoints;

using RayCast = std::function<bool(Vec3, Vec3)>;
/// Is given each line of a way that is to be drawn.
using WayTracer = std::function<void(Point from, Point to)>;

/// What of a body decides where it can go.
struct BodyFit {
  float radius = 0;
  float steepest = infinity;  // the rise of the ground for each unit in plan
  int level_axis = 0;         // that it cannot move along, or 0 if there is none
  bool on_tiles = false;
  bool ghost = false;  // it passes through obstacles
  float square = 0;    // the side of those that its ways on a mesh have costs for; 0 for none

  friend bool operator==(const BodyFit&, const BodyFit&) = default;
};

/// What every kind of level is made from.
struct LevelBasis {
  Space space{};
  BodyFit body{};
  std::shared_ptr<const navmesh::LevelShape> shape{};        // null unless the world has a navmesh
  std::shared_ptr<const navmesh::LivingMesh> living_mesh{};  // likewise
  const TileMap* map = nullptr;
  // For agents with costs and gates of their own: those, and the same level without them.
  std::shared_ptr<Access> access{};
  std::shared_ptr<Level> unfiltered{};
};

/// How far a straight walk gets.
struct Walk {
  MeshSpot end{};
  bool blocked = false;
};

/// What lies between two points: the level, all the obstacles, and the game's own ray cast.
struct Sightlines {
  const Level& level;
  const Obstacles& obstacles;
  const RayCast& ray_cast;
  Obstacles::Found& found;

  /// By the game's ray cast if it gave one, and else by the level and the obstacles, which must be
  /// `radius` away from the line.
  [[nodiscard]] bool clear(Point from, Point to, float radius = 0) const;
  [[nodiscard]] bool clear_of_obstacles(Point from, Point to, float radius = 0) const {
    return obstacles.empty() || share_to_obstacle(from, to, radius) == infinity;
  }
  /// Of the line, before a ball touches one. Infinite if it touches none.
  [[nodiscard]] float share_to_obstacle(Point from, Point to, float radius) const;

  // These are for the level's body.
  [[nodiscard]] bool has_obstacles() const;
  /// It stops at the first wall or obstacle.
  [[nodiscard]] Walk walk(const MeshSpot& from, Point way) const;
  /// The nearest place to stand to one that may be too near a wall or an obstacle.
  [[nodiscard]] Point fitted(Point point) const;
};

/// What all have in common who follow one `navigate` in one step.
struct FollowRules {
  Sightlines lines;
  std::uint64_t step;
  float radius;
  float stride;    // the farthest that one goes in a step
  float flow_leg;  // stands in for a corner in a flow, and is too long to brake for
  float within;
  float spread;
  int level_axis;
  bool on_tiles;
  bool has_target;  // its goal is somebody, or moves with somebody
};

/// One of them.
struct Follower {
  const FollowRules& rules;
  std::uint32_t index;
  Point position;
  MeshSpot spot;
  Point goal;                  // across a wrapped edge if it is nearer so
  std::uint32_t& way_polygon;  // where to look first on the mesh of the ways; any value will do

  [[nodiscard]] LegKind last_leg() const {
    return rules.has_target ? LegKind::target : LegKind::end;
  }
  /// A field leads to where its goals were. From this near, it goes to where the target is.
  [[nodiscard]] bool is_near_target() const {
    const float near = max(4, rules.within);
    return rules.has_target && dot(goal - position, goal - position) <= near * near;
  }
};

/// The search for one agent's way. All of a world's levels take turns with its memory.
struct WaySearch {
  static constexpr SearchRules rules{.nearest = true, .smooth = true};

  Searcher searcher;
  std::uint64_t version = 0;  // of the level, when it began
  bool goal_in_sight = true;  // from the waypoint or the tile that it is for
  bool enters = false;        // it starts beside the agent, which has to get there first
  Point end{};                // as near to the goal as the body fits
  std::shared_ptr<VolumeSearch> volume{};  // null until a volume has been searched
};

/// A budget that no search spends.
inline constexpr std::int64_t whole_search = std::int64_t{1} << 30U;

/// What finding a whole way at once works with. A thread needs its own.
struct WayFinder {
  struct OnMesh {
    std::weak_ptr<const NavMesh> mesh;
    MeshSearch search;
  };

  WaySearch search;
  std::vector<OnMesh> on_meshes;
  std::vector<Vec3> corners;  // the result, from the start on

  void add_corner(Point corner) {
    if (corners.empty() || length(corner - to_point(corners.back())) > 1e-3F)
      corners.push_back(to_vec3(corner));
  }
};

/// The ways from everywhere to the nearest of some goals, or away from them all. The last one that
/// was finished can be followed while the next is built.
class GoalField {
 public:
  virtual ~GoalField() = default;
  // A step makes them as it needs them, so they are on the game's allocator.
  static void* operator new(std::size_t bytes) { return take_memory(bytes); }
  static void operator delete(void* memory, std::size_t bytes) { give_back_memory(memory, bytes); }

  virtual void start(std::span<const Vec3> goals, const Sightlines& lines) = 0;
  /// Returns the nodes that it spent.
  virtual std::int64_t run(std::int64_t budget) = 0;
  [[nodiscard]] virtual bool done() const = 0;

  /// Whether it covers only the ground that its followers need. Right after each `start` it is then
  /// told where they are, and perhaps to cover all that the last one does too.
  [[nodiscard]] virtual bool needs_followers() const { return false; }
  virtual void add_follower(Point /*position*/) {}
  virtual void keep_ground() {}
  /// Whether the last one covers all there is.
  [[nodiscard]] virtual bool is_whole() const { return true; }
  /// Whether it shows no way from there, though there is one. One who follows it there gets no leg.
  [[nodiscard]] virtual bool leaves_out(Point /*position*/) const { return false; }

  [[nodiscard]] virtual WayLeg follow(const Follower& self, MeshCursor& cursor) const = 0;
  /// For following it on SIMD lanes, if it is on tiles.
  [[nodiscard]] virtual std::optional<PagedFlows> flows() const { return std::nullopt; }
  virtual void trace(const MeshSpot& from, float margin, const WayTracer& line) const = 0;
  /// `shown` says if the last one can still be followed. `under_way` says if the next is being
  /// built.
  virtual void transfer(Archive& archive, bool shown, bool under_way) = 0;
  /// Whether that stores only what it is made from. If not, it is spared where the level has not
  /// changed, and the field is made again by `start` and `run`.
  [[nodiscard]] virtual bool stores_inputs() const { return false; }
};

/// The level as bodies of one size meet it. A spot's polygon counts only on a navmesh.
class Level {
 public:
  struct Move {
    MeshSpot end{};
    std::array<Point, 2>
        walls{};  // the normals of the tiles or triangles that it met; zero for none
  };

  explicit Level(LevelBasis basis) : basis_(std::move(basis)) {}
  virtual ~Level() = default;

  [[nodiscard]] const LevelBasis& basis() const { return basis_; }
  [[nodiscard]] const Space& space() const { return basis_.space; }
  [[nodiscard]] const BodyFit& body() const { return basis_.body; }
  [[nodiscard]] const navmesh::LevelShape* shape() const { return basis_.shape.get(); }
  [[nodiscard]] const TileMap* map() const { return basis_.map; }
  /// Tiles that are closed to its agents are walls in this.
  [[nodiscard]] Terrain terrain() const { return {space(), map()}; }
  /// Null unless its agents have costs and gates of their own.
  [[nodiscard]] Access* access() const { return basis_.access.get(); }
  /// The same without those. Sight goes by this, as a gate hides nothing.
  [[nodiscard]] const Level& unfiltered() const {
    return basis_.unfiltered ? *basis_.unfiltered : *this;
  }
  /// Null if it is not filtered.
  [[nodiscard]] const std::shared_ptr<Level>& source() const { return basis_.unfiltered; }
  /// The navmesh that the body stands on; null if there is none.
  [[nodiscard]] virtual const NavMesh* mesh() const { return nullptr; }
  /// Itself if it is the volume that the body flies or swims in, and else null.
  [[nodiscard]] virtual const VolumeLevel* volume() const { return nullptr; }

  /// The one that its ways are on, with the obstacles carved out; null if there is none.
  [[nodiscard]] virtual const NavMesh* carved_mesh() const { return nullptr; }

  // Standing and moving.

  /// The nearest spot within its bounds, which may be in a wall.
  [[nodiscard]] virtual MeshSpot nearest(Point point) const {
    return {to_vec3(keep_inside(point, space()))};
  }
  /// The same, out of any wall. Nothing if it is deep in one.
  [[nodiscard]] virtual std::optional<Point> nearest_open(Point point) const {
    return to_point(nearest(point).position);
  }
  /// A point that is in no wall, moved as far from the walls as the body needs, if there is room.
  [[nodiscard]] virtual Point off_walls(Point point) const { return point; }
  /// How the level's own ground rises there, for each unit in plan.
  [[nodiscard]] virtual Point gradient(const MeshSpot& /*spot*/) const { return {}; }
  /// How far a straight walk gets. In a wrapped world its end may be beyond the edge.
  [[nodiscard]] virtual Walk cast(const MeshSpot& from, Point way) const;
  /// How far a move gets, as it slides along walls.
  [[nodiscard]] virtual Move move(const MeshSpot& from, Point way) const {
    return {nearest(to_point(from.position) + way)};
  }
  /// Adds the walls that meet a box as pieces, for a ball of `radius`. They are made thinner if
  /// need be, so that it fits between them wherever its centre does.
  virtual void add_walls(const Bounds& box, float radius, Array<Piece>& pieces) const;
  /// The nearest of the edges that only a body's centre has to stay within, written in `room`.
  [[nodiscard]] virtual std::span<const MeshWall> edges_near(const MeshSpot& /*spot*/,
                                                             float /*reach*/,
                                                             std::span<MeshWall> /*room*/) const {
    return {};
  }

  // Sight. For a box with `count` agents in it, false is always a safe answer.

  [[nodiscard]] virtual bool blocks_sight() const { return shape() != nullptr; }
  [[nodiscard]] virtual bool sees(Point eye, Point other) const;
  [[nodiscard]] virtual bool hides_all(Point eye, const Bounds& box, std::uint32_t count) const;
  [[nodiscard]] virtual bool hides_none(const Bounds& box, std::uint32_t count) const;

  // Changes.

  /// Makes these the obstacles that ways go round. If it returns true, every plan and field is
  /// void.
  virtual bool carve(std::span<const Piece> /*still*/) { return false; }
  /// Whether the time of `carve` follows what has changed, so that it need not be put off.
  [[nodiscard]] virtual bool carves_locally() const { return false; }
  /// Is told that these tiles of the map are about to change. It takes all the memory for that.
  virtual void make_room_for_tiles(TileRange /*tiles*/) {}
  /// Is told that they have.
  virtual void take_tiles(TileRange /*tiles*/) {}
  /// Catches up with the tiles, areas, links and doors of the world's navmesh.
  virtual void take_mesh_changes() {}
  /// Is told that triangles of its `shape`, or doors, may have come or gone in a box.
  virtual void take_triangles(const Bounds& /*box*/) {}
  /// Catches up with the cost maps of its `access`, and with its `source`.
  virtual void take_cost_changes() {}

  // Ways. Without them an agent goes straight, and none of the rest is called.

  [[nodiscard]] virtual bool has_ways() const { return false; }
  /// Levels that give the same have the same ways, and can share their fields.
  [[nodiscard]] virtual const void* identity_of_ways() const { return this; }
  /// It changes with every change of the level.
  [[nodiscard]] virtual std::uint64_t version() const { return 0; }
  /// Whether it is sure, with no search, that nothing leads to an agent's goal.
  [[nodiscard]] virtual bool is_cut_off(const Follower& /*self*/) const { return false; }
  /// The whole way at once, which ends as near as it can. Returns whether that is at the goal.
  virtual bool find_way(const Follower& self, WayFinder& finder) const;
  /// The same answer, with no search where that can be.
  [[nodiscard]] virtual bool reaches(const Follower& self, WayFinder& finder) const {
    return find_way(self, finder);
  }
  /// Whether a goal that is reached now would not be, were these pieces carved too. Several threads
  /// may call it.
  [[nodiscard]] virtual bool would_cut_off(const Follower& /*self*/,
                                           std::span<const Piece> /*pieces*/,
                                           WayFinder& /*finder*/) const {
    return false;
  }
  // These two return the nodes that they spent.
  virtual std::int64_t start_search(WaySearch& /*search*/, const Plan& /*plan*/,
                                    const Sightlines& /*lines*/) {
    return 0;
  }
  virtual std::int64_t run_search(WaySearch& /*search*/, std::int64_t /*budget*/) { return 0; }
  [[nodiscard]] virtual bool search_is_done(const WaySearch& search) const {
    return search.searcher.way.status != Status::searching;
  }
  /// Gives a cleared plan what the search found.
  virtual void write_way(const WaySearch& /*search*/, Plan& /*plan*/) const {}
  /// It marks the plan as `wanted` when the way has to be planned again.
  [[nodiscard]] virtual WayLeg follow(const Follower& /*self*/, Plan& /*plan*/) const { return {}; }
  /// Null if it has no fields. `away` is the walk at which those who flee are safe.
  [[nodiscard]] virtual std::unique_ptr<GoalField> make_field(std::optional<float> /*away*/) const {
    return nullptr;
  }

  virtual void trace(const Plan& plan, const MeshSpot& from, float margin,
                     const WayTracer& line) const;
  virtual void transfer_version(Archive& /*archive*/) {}
  virtual void transfer_way(Archive& archive, Plan& plan) const;
  virtual void transfer_search(Archive& /*archive*/, WaySearch& /*search*/) {}

 private:
  LevelBasis basis_;
};

/// Flat ground, or that of `heights`, with nothing on it but obstacles.
[[nodiscard]] std::shared_ptr<Level> make_open_level(LevelBasis basis, const HeightField& heights);
/// A navmesh. It takes the memory for a search only if it is to have ways.
[[nodiscard]] std::shared_ptr<Level> make_mesh_level(LevelBasis basis,
                                                     std::shared_ptr<NavMesh> mesh, bool has_ways);
/// One of those two, which is `basis.unfiltered`, with the costs and gates of `basis.access`.
[[nodiscard]] std::shared_ptr<Level> make_filtered_level(LevelBasis basis);
/// `Level::add_walls` for a navmesh.
void add_mesh_walls(const NavMesh& mesh, const Bounds& box, float radius, Array<Piece>& pieces);
/// Its ways are by the waypoints. All else is as on the map, or without one as in empty space.
[[nodiscard]] std::shared_ptr<Level> make_waypoint_level(
    LevelBasis basis, std::shared_ptr<const TileMap> map,
    std::shared_ptr<const Waypoints> waypoints);

/// A field has no end to its corners, so only so many legs are drawn.
inline constexpr int most_traced_legs = 32;

/// `Level::follow` for a way that is a list of corners: on a grid of tiles, or without one among
/// waypoints.
[[nodiscard]] WayLeg follow_corners(const Follower& self, const TileGround* ground, Plan& plan);

}  // namespace veld::nav
