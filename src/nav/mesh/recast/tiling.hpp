// A level as Recast takes it: with y up, an area for each face, and cut into square tiles.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "nav/mesh/recast/survey.hpp"
#include "nav/mesh/tiling/squares.hpp"

namespace veld::navmesh {

/// A height is sought among all the triangles of its polygon, so it takes no more from the level.
inline constexpr std::size_t most_facets = 128;
inline constexpr int most_build_threads = 64;

/// Recast's numbers for areas. Where two surfaces meet in a cell the higher wins, so the rules'
/// areas come after plain ground.
inline constexpr unsigned char steep_area = 0;
inline constexpr unsigned char ground_area = 1;
inline constexpr unsigned char first_rule_area = 2;

struct Face {
  std::array<Vec3, 3> corners{};
  unsigned char area = steep_area;
  bool upside_down = false;  // it would be ground if it faced the other way
};

/// The squares from one to another, with both.
struct SquareRange {
  Square first{};
  Square last{};

  [[nodiscard]] bool holds(Square square) const {
    return square.column >= first.column && square.column <= last.column &&
           square.row >= first.row && square.row <= last.row;
  }
};

/// The same square with the other axis up, if `up` is z.
inline Square turned(Square square, Up up) {
  return up == Up::y ? square : Square{square.column, -1 - square.row};
}

struct TileInput {
  const BuildSettings& config;
  std::span<const AreaRule> rules;
  Square square{};
  std::span<const Face* const> faces;  // those over the square and its border

  [[nodiscard]] Squares squares() const { return {Up::y, config.side()}; }
  [[nodiscard]] bool is_walkable(const Face& face) const {
    return face.area == ground_area ||
           (face.area != steep_area && rules[face.area - first_rule_area].walkable);
  }
};

/// Throws `Error` for a rule that names no part of the level.
void check_names(const Level& level, const std::vector<AreaRule>& rules);

class Tiling {
 public:
  /// `within` has the level's own axis up.
  Tiling(const Level& level, const std::vector<AreaRule>& rules, const BuildSettings& config,
         std::optional<SquareRange> within = {});
  Tiling(const Tiling&) = delete;
  Tiling& operator=(const Tiling&) = delete;

  /// Those that see any face, row by row.
  [[nodiscard]] std::vector<TileInput> tiles() const;
  /// The place of its triangle in the level.
  [[nodiscard]] std::size_t number_of(const Face& face) const {
    return static_cast<std::size_t>(&face - faces_.data());
  }

 private:
  const BuildSettings& config_;
  std::vector<AreaRule> rules_;
  std::vector<Face> faces_;
  std::map<Square, std::vector<const Face*>> seen_;
};

/// A tile that Recast could not build cleanly by any of its methods.
struct Flaw {
  Box box{};
  std::string message{};
};

/// Their area 0 is plain ground.
[[nodiscard]] std::vector<MeshPolygon> build_polygons(const TileInput& input,
                                                      std::optional<Flaw>& flaw);

/// The same without Recast, for a tile that is one sheet of walkable ground, with nothing on it or
/// over it. Empty for any other.
[[nodiscard]] std::vector<MeshPolygon> open_ground(const TileInput& input);

}  // namespace veld::navmesh
