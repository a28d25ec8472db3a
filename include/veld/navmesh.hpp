// The ground that agents can walk on, as convex polygons. docs/navmesh.md is the manual.
//
// A mesh is eroded by its agents' radius, so an agent is a point on it. Lengths are measured in
// plan, as seen from above.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "veld/space.hpp"
#include "veld/vec3.hpp"

namespace veld {

namespace navmesh {
struct Filter;
struct Graph;
}  // namespace navmesh

/// Stands for no polygon, link or the like.
inline constexpr std::uint32_t no_index = 0xFFFFFFFF;
inline constexpr std::size_t max_mesh_links = 10'000;
inline constexpr std::size_t max_added_areas = 10'000;

/// A kind of ground. Crossing it counts as `cost` times its length.
struct MeshArea {
  std::string name{};
  float cost = 1;
  bool open = true;
};

/// A way that is not walked: a jump, a ladder, a lift. It counts as `cost` times its length.
struct MeshLink {
  std::string name{};
  Vec3 from{};
  Vec3 to{};
  bool both_ways = true;
  float cost = 1;
  bool open = true;
  /// The seconds that a world's agent takes to cross it. If absent, it goes at its own speed.
  std::optional<float> duration{};
  /// How many of a world's agents may be on it at once, all going one way. The rest queue. With 0
  /// there is no limit.
  std::uint32_t capacity = 0;
  /// The game takes an agent across, from its `crossing` event until `World::finish_crossing`.
  bool driven = false;
  /// The builder found it, as a "drop" or a "jump". It comes and goes with the tile of its start.
  bool generated = false;
};

struct MeshPolygon {
  /// Convex in plan, in either winding.
  std::vector<Vec3> corners{};
  /// The polygons with which it shares an edge, or part of one. One of the two need say so.
  std::vector<std::uint32_t> neighbours{};
  /// Triangles that cover it and give its height. If there are none, the corners do.
  std::vector<std::array<Vec3, 3>> surface{};
  std::uint32_t area = 0;
};

/// How a mesh is cut into square tiles, from the origin on. See `navmesh_tile.hpp`.
struct MeshTiling {
  float side = 0;
  /// A digest of the settings and areas that the tiles of one mesh must share.
  std::uint64_t bake = 0;

  friend bool operator==(const MeshTiling&, const MeshTiling&) = default;
};

/// All that a mesh is made from. `navmesh_build.hpp` makes it from a level.
struct MeshData {
  Up up = Up::y;
  /// Of the agents. Points this near each other in height are on one floor.
  float climb = 0.5F;
  /// Of the agents. A point farther than this from the mesh is off it.
  float height = 2;
  std::vector<MeshPolygon> polygons{};
  std::vector<MeshArea> areas{{.name = "ground"}};
  std::vector<MeshLink> links{};
  /// How far it keeps from the walls. A world keeps larger bodies farther off, if it knows this.
  std::optional<float> radius{};
  /// The level's own triangles, anticlockwise from outside, which a world's lines of sight go by.
  /// If there are none, the mesh's edges stand in for walls.
  std::vector<std::array<Vec3, 3>> shape{};
  /// If present, each polygon lies in one square.
  std::optional<MeshTiling> tiling{};
  /// Whether some of its tiles are yet to be added, so that links and spawns may lack ground.
  bool partial = false;
};

/// A place on a mesh. An agent keeps one from step to step.
struct MeshSpot {
  Vec3 position{};
  std::uint32_t polygon = no_index;
  /// Where to look first for the height. Any value will do.
  std::uint32_t hint = 0;

  friend bool operator==(const MeshSpot&, const MeshSpot&) = default;
};

/// An edge of the mesh or of a closed area, at the height of the spot that it was sought from.
struct MeshWall {
  Vec3 from{};
  Vec3 to{};
  Vec3 normal{};  ///< Of length 1, towards the ground.
  float distance = 0;
};

/// How far a straight walk gets.
struct MeshRay {
  MeshSpot end{};
  bool blocked = false;
  Vec3 normal{};      ///< Of the wall that blocked it, towards the ground.
  float dearest = 0;  ///< The highest cost among the areas on the way.
};

/// Any number of threads may call the `const` functions at once, and none of those allocates.
/// Each throws `Error` for a spot whose polygon is not of this mesh.
class NavMesh {
 public:
  /// Throws `Error` for a polygon that is not convex, or a link that ends off the mesh. Only a
  /// mesh in tiles may have no polygons.
  explicit NavMesh(const MeshData& data);
  NavMesh(NavMesh&& other) noexcept;
  NavMesh& operator=(NavMesh&& other) noexcept;
  ~NavMesh();

  [[nodiscard]] Up up() const;
  [[nodiscard]] std::size_t polygon_count() const;
  /// The lowest and the highest corner of the box round it.
  [[nodiscard]] std::array<Vec3, 2> bounds() const;
  [[nodiscard]] std::span<const MeshArea> areas() const;
  /// Their ends have been moved onto the mesh. One that a world took out is closed and nameless.
  [[nodiscard]] std::span<const MeshLink> links() const;
  [[nodiscard]] const MeshArea& area_at(const MeshSpot& spot) const;

  /// Opens or closes each area and link of that name. Whoever is in a closed area can walk out.
  /// Both take time in proportion to the area, and throw `Error` for an unknown name.
  void set_open(std::string_view name, bool open);
  void set_cost(std::string_view name, float cost);
  /// Counts the changes: those by these two calls, and a world's tiles, areas and links. After one
  /// of the latter, find the spots that you keep again with `nearest`.
  [[nodiscard]] std::uint32_t revision() const;

  /// However far it is. A floor below the point is preferred to one above. With no tile loaded,
  /// the polygon is `no_index`.
  /// Throws `Error` for a point that is not finite.
  [[nodiscard]] MeshSpot nearest(Vec3 point) const;
  /// The nearest, but throws `Error` with the likely cause if the point is off the mesh.
  /// `what` is the message's name for the point.
  [[nodiscard]] MeshSpot locate(Vec3 point, std::string_view what = "the point") const;
  [[nodiscard]] MeshSpot nearest_reachable(const MeshSpot& from, Vec3 point) const;
  /// Takes no search. It heeds closed areas and one-way links.
  [[nodiscard]] bool reachable(const MeshSpot& from, const MeshSpot& to) const;

  /// Even over the open ground, given three numbers that are even from 0 to 1.
  [[nodiscard]] MeshSpot random_spot(std::array<float, 3> shares) const;
  /// Even over the ground that is joined to `from` both ways.
  [[nodiscard]] MeshSpot random_spot(const MeshSpot& from, std::array<float, 3> shares) const;

  /// Walks by `step`, whose upward part is ignored, and slides along any wall in the way.
  /// The result is on the mesh, at its height. A step that is not finite moves nothing.
  [[nodiscard]] MeshSpot move(const MeshSpot& from, Vec3 step) const;
  /// Walks straight towards a point in plan, and stops at the first wall.
  [[nodiscard]] MeshRay cast(const MeshSpot& from, Vec3 towards) const;
  /// Whether a straight walk gets there, and on the right floor.
  [[nodiscard]] bool visible(const MeshSpot& from, const MeshSpot& to) const;
  /// The walls of the spot's own floor that face it within `range`: the nearest that fit in `room`,
  /// nearest first. It looks through at most 48 polygons.
  [[nodiscard]] std::span<MeshWall> walls_near(const MeshSpot& spot, float range,
                                               std::span<MeshWall> room) const;

  /// For Veld's own use.
  explicit NavMesh(navmesh::Graph&& graph);
  /// Shares the other's polygons, and has costs and gates of its own.
  NavMesh(const NavMesh& other, std::shared_ptr<const navmesh::Filter> filter);
  [[nodiscard]] const navmesh::Filter* filter() const { return filter_.get(); }
  [[nodiscard]] const navmesh::Graph& graph() const { return *graph_; }
  [[nodiscard]] navmesh::Graph& graph() { return *graph_; }

 private:
  std::shared_ptr<navmesh::Graph> graph_;
  std::shared_ptr<const navmesh::Filter> filter_;
};

}  // namespace veld
