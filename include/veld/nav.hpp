// Ways and flow fields on tiles and waypoint graphs. docs/navigation.md is the manual.
// Positions are in tiles. Work is counted in nodes and never in time, so every machine gets the
// same result in the same call. Any number of threads may call `const` functions at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "veld/boxed.hpp"
#include "veld/space.hpp"
#include "veld/tile_map.hpp"
#include "veld/vec3.hpp"

namespace veld::nav {

struct Cells;
struct GraphData;
struct SearchState;
struct FieldState;

/// A budget that lets the work finish in one call.
inline constexpr std::int64_t unlimited = INT64_MAX;
inline constexpr float max_radius = 32;

/// A copy of a map, prepared for bodies of one radius. They fit every corridor that is as wide as
/// they are.
class Grid {
 public:
  /// Throws `Error` for a radius that is not from 0 to `max_radius`. If the `edges` wrap, ways lead
  /// across them, and a way's points run on beyond the map.
  explicit Grid(TileMap map, float radius = 0, Edges edges = Edges::wall);

  [[nodiscard]] const TileMap& map() const;
  [[nodiscard]] float radius() const;
  /// Whether all ground has one cost.
  [[nodiscard]] bool uniform() const;

  /// As `TileMap::set_cost`. Searches and fields that are under way carry on.
  void set_cost(Tile tile, float cost);
  /// How many changes there have been.
  [[nodiscard]] std::uint64_t version() const;

  /// Whether a body can stand so that it covers the point.
  [[nodiscard]] bool fits(Vec3 point) const;
  /// Whether there is a way. It takes no search.
  [[nodiscard]] bool connected(Vec3 from, Vec3 to) const;
  /// Whether a body can go straight, with no more than a touch of any wall.
  [[nodiscard]] bool clear(Vec3 from, Vec3 to) const;
  /// The cost of going straight, or `TileMap::wall` if that is not clear.
  [[nodiscard]] double straight_cost(Vec3 from, Vec3 to) const;

  /// For Veld's own use.
  [[nodiscard]] const Cells& cells() const { return *cells_; }
  [[nodiscard]] Cells& cells() { return *cells_; }

 private:
  Boxed<Cells> cells_;
};

/// Waypoints are numbered from 0, in the order they were added.
using Waypoint = std::uint32_t;

/// Points in 2D or 3D, and the links between them. A waypoint that it lacks is an `Error`.
class Graph {
 public:
  Waypoint add(Vec3 position);
  /// Makes a link, or changes it. Taking it costs its length times `cost`, which must be above 0.
  /// `TileMap::wall` closes it.
  void link(Waypoint a, Waypoint b, float cost = 1);
  void link_one_way(Waypoint from, Waypoint to, float cost = 1);

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Vec3 position(Waypoint waypoint) const;
  /// Looks at every waypoint. Ties go to the lower number. Throws `Error` if there is none.
  [[nodiscard]] Waypoint nearest(Vec3 point) const;

  /// For Veld's own use.
  [[nodiscard]] const GraphData& data() const { return *data_; }
  [[nodiscard]] GraphData& data() { return *data_; }

 private:
  Boxed<GraphData> data_;
};

/// A graph heeds `nearest` alone.
struct SearchRules {
  bool diagonals = true;    ///< 8 neighbours, or 4. No move cuts a wall's corner.
  bool jump_points = true;  ///< With 8 neighbours, unless costs differ nearly everywhere; else A*.
  bool nearest = false;     ///< With no way to the goal, go as near to it as there is a way.
  bool smooth = false;      ///< Fill in `Way::smoothed`.
};

enum class Status {
  searching,
  found,
  nearest,  ///< The goal is out of reach, and the way ends as near to it as can be.
  no_way,
};

/// The cheapest way. It is whole once the status is `found` or `nearest`.
struct Way {
  Status status = Status::no_way;
  /// On tiles: its start, its turns and its end. On a graph: each waypoint's position.
  std::vector<Vec3> points{};
  /// At any angle, by shortcuts that have room for the body and cost no more. It starts on the very
  /// point asked for, and ends on the very goal if the body has room there.
  std::vector<Vec3> smoothed{};
  std::vector<Waypoint> waypoints{};
  double length = 0;  ///< Along `points`.
  double cost = 0;    ///< The sum of each move's length times the cost of what it enters.
};

/// One search at a time, which can be spread over many calls. Keep it for the next one: it holds
/// 20 bytes for each tile near those it reaches, and allocates only when something grows past its
/// largest size so far.
class Search {
 public:
  /// Drops the search before. Throws `Error` for a point that is not finite.
  void start(const Grid& grid, Vec3 from, Vec3 to, SearchRules rules = {});
  void start(const Graph& graph, Waypoint from, Waypoint to, SearchRules rules = {});

  /// Works on what `start` was given until it is done or has spent `budget` nodes, and returns how
  /// many it spent. The last piece of work may overdraw. The budgets never change the way.
  std::int64_t run(const Grid& grid, std::int64_t budget = unlimited);
  std::int64_t run(const Graph& graph, std::int64_t budget = unlimited);

  /// Valid until the next `start` or `run`.
  [[nodiscard]] const Way& way() const;

 private:
  Boxed<SearchState> state_;
};

/// A whole search in one call. For more than a few, a `Search` is much faster.
[[nodiscard]] Way find_way(const Grid& grid, Vec3 from, Vec3 to, SearchRules rules = {});
[[nodiscard]] Way find_way(const Graph& graph, Waypoint from, Waypoint to, SearchRules rules = {});

/// What a flow field says at one place: four words of 32 bits.
struct Flow {
  /// The direction, of length 1. It is 0 at the end of the way, and where there is none.
  float x = 0;
  float y = 0;
  /// The cost of the rest of the way. It is infinite where there is none, and out of range.
  float cost = TileMap::wall;
  /// The number of the goal, if the best way to it is straight; or else -1.
  std::int32_t straight_to = -1;

  friend constexpr bool operator==(Flow, Flow) = default;
};

/// A whole field, as flat arrays that it does not own.
struct FlowView {
  std::span<const Flow> flows{};  ///< Row by row, with a rim that says nothing.
  std::span<const Vec3> goals{};  ///< As given, or the nearest place with room for the body.
  int columns = 1;
  int rows = 1;
  float offset = 0;  ///< From a coordinate to its column or row.

  /// Any point will do, even one that is off the map or not a number.
  [[nodiscard]] const Flow& at(Vec3 point) const {
    // In floats, the sum could round a point that is just short of a wall into it.
    const double shift = offset;
    const auto whole = [](double part, int count) {
      const double last = count - 1;
      return part > 0 ? static_cast<std::size_t>(part < last ? part : last) : 0;
    };
    return flows[whole(point.y + shift, rows) * columns + whole(point.x + shift, columns)];
  }
  /// At the goal if the way is straight, or else the flow's, bent away from a corner just ahead.
  /// Its length is 1 or 0.
  [[nodiscard]] Vec3 direction(Vec3 point) const;
};

/// Each is a cost, which on plain ground is a number of tiles.
struct FleeRules {
  float safe = 30;     ///< This far from every threat, there is no more need to flee.
  float berth = 3;     ///< Ground this near a threat is gone round, if there is room.
  float boldness = 1;  ///< The longest detour that is worth it to end up 1 farther away.
};

/// The way from everywhere at once, for any number of bodies. The last whole field stays readable
/// while the next is built. It holds about 50 bytes a tile.
class FlowField {
 public:
  /// Starts a field that leads to the nearest goal, from as far as a cost of `range`. It drops one
  /// that is half built. Throws `Error` for a point that is not finite, or a range not above 0.
  void start(const Grid& grid, std::span<const Vec3> goals, float range = TileMap::wall);
  /// The same for a field that leads away, and past a threat if the other way is a dead end.
  void start_fleeing(const Grid& grid, std::span<const Vec3> threats, FleeRules rules = {});

  /// As `Search::run`. A node is about one tile. The call that finishes shows the new field.
  std::int64_t run(const Grid& grid, std::int64_t budget = unlimited);
  [[nodiscard]] bool building() const;
  /// Whether a field has been finished. Until then the view says nothing anywhere.
  [[nodiscard]] bool ready() const;

  /// The last whole field. It stays as it is, and may be read during `run` on another thread,
  /// until the first `start` after a newer one is finished.
  [[nodiscard]] FlowView view() const;

 private:
  Boxed<FieldState> state_;
};

}  // namespace veld::nav
