// A level as Recast takes it: with y up, an area for each face, and cut into square tiles.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "nav/mesh/recast/survey.hpp"

namespace veld::navmesh {

/// The cells along a tile's side. Tiles bound the memory; large ones leave few corners in the open.
inline constexpr int tile_cells = 512;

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

struct TileInput {
  const BuildSettings& config;
  std::span<const AreaRule> rules;
  Box level;
  int column = 0;
  int row = 0;
  std::span<const Face* const> faces;  // those that it must see
};

class Tiling {
 public:
  /// Throws `Error` for a rule that names no part of the level.
  Tiling(const Level& level, const std::vector<AreaRule>& rules, const BuildSettings& config,
         const Box& bounds);
  Tiling(const Tiling&) = delete;
  Tiling& operator=(const Tiling&) = delete;

  [[nodiscard]] Vec3 origin() const { return box_.low; }
  [[nodiscard]] float side() const { return tile_cells * config_.cell; }
  [[nodiscard]] std::size_t size() const { return seen_.size(); }
  /// Those that see any face, row by row.
  [[nodiscard]] std::vector<TileInput> tiles() const;

 private:
  void bin_faces();

  const BuildSettings& config_;
  std::vector<AreaRule> rules_;
  std::vector<Face> faces_;
  Box box_;
  int columns_ = 0;
  int rows_ = 0;
  std::vector<std::vector<const Face*>> seen_;
};

/// A tile that Recast could not build cleanly by any of its methods.
struct Flaw {
  Box box{};
  std::string message{};
};

/// The data of a Detour tile, from `dtAlloc`; none if there is no ground. Area 0 is plain ground.
[[nodiscard]] std::span<unsigned char> build_tile(const TileInput& input, std::vector<Flaw>& flaws);

}  // namespace veld::navmesh
