#pragma once

#include <map>
#include <utility>
#include <vector>

#include "io/maps/request.hpp"
#include "io/maps/tiled/objects.hpp"
#include "io/maps/tiled/parse/elements.hpp"
#include "io/maps/tiled/rules.hpp"
#include "scene/values/report.hpp"
#include "veld/tile_map.hpp"

namespace veld::maps::tiled {

/// Paints costs on a map. A later cost covers an earlier one, but a wall stays. What is off the map
/// is left out.
class Canvas {
 public:
  explicit Canvas(TileMap& map) : map_(map) {}

  void paint(Tile tile, Cost cost);
  /// All tiles from one corner to the other.
  void paint(Tile first, Tile last, Cost cost, const Place& place);
  /// The tiles that a line runs through, or whose centres an outline holds. A wall also closes each
  /// move between centres that it lies across. An obstacle needs no tile for a move that is closed.
  void draw(const Shape& shape, Tile shift, Cost cost, bool is_obstacle, const Place& place);

  /// No wall that yields is put on this point's tile.
  void keep_open(const StartOrGoal& point);
  /// Puts in the walls that yield. It warns where one has to be left out.
  void finish(Report& report);

  /// Throws `Error` when a map's shapes have had their share of work. Painting a tile is 1.
  void spend(double work, const Place& place);

 private:
  /// A wall between the centres of two tiles, or with no `step` one that is between four.
  struct ThinWall {
    Tile tile{};  // whose centre is nearer
    Tile step{};  // to the other
    float distance = 0;
    bool is_obstacle = false;
    // How far its shape goes on each way from the line of centres.
    float before = 1;
    float after = 1;
  };
  /// The box round a tile's starts and goals, from its centre.
  struct Kept {
    Pair least{};
    Pair most{};
    Place place{};
  };

  void stroke(const std::vector<Pair>& points, Cost cost, const Place& place);
  bool scan(const std::vector<Pair>& corners, bool by_columns, Cost cost, bool is_obstacle,
            const Place& place);
  void add(ThinWall wall, const Place& place);
  void open_doors();
  void close(const ThinWall& wall, Report& report);
  [[nodiscard]] const Kept* kept_at(Tile tile) const;

  TileMap& map_;
  std::vector<bool> yielding_;  // row by row; empty until there is such a wall
  std::vector<ThinWall> thin_walls_;
  std::map<std::pair<int, int>, Kept> kept_;
  double spent_ = 0;
};

/// The work of reading a shape or a corner, or of holding a thin wall, beside that of a tile.
inline constexpr double work_of_a_shape = 16;

}  // namespace veld::maps::tiled
