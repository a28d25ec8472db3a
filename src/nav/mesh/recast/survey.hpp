// What can be told of a level before it is built, and what that says about a failure.
#pragma once

#include <string>

#include "nav/mesh/plan_view.hpp"
#include "veld/navmesh_build.hpp"

namespace veld::navmesh {

/// The settings, with their defaults filled in.
struct BuildSettings {
  float radius = 0;
  float height = 0;
  float climb = 0;
  float layer = 0;     // the height of a cell
  float flattest = 0;  // the cosine of the steepest slope
  float cell = 0;
  int tile_cells = 0;
  float drop = 0;
  float jump = 0;
  bool cell_is_given = false;

  /// Throws `Error` for a setting that makes no sense.
  explicit BuildSettings(const MeshSettings& settings);

  // In whole cells and layers, forgiving a rounding.
  [[nodiscard]] int cells_over(float size) const {
    return static_cast<int>(std::ceil(size / cell - 1e-3F));
  }
  [[nodiscard]] int height_layers() const {
    return static_cast<int>(std::ceil(height / layer - 1e-3F));
  }
  [[nodiscard]] int climb_layers() const { return static_cast<int>(climb / layer + 1e-3F); }
  /// How many cells past its own a tile must see.
  [[nodiscard]] int border_cells() const { return cells_over(radius) + 3; }
  [[nodiscard]] float side() const { return static_cast<float>(tile_cells) * cell; }
  /// No edge of the mesh is farther than this from its wall or ledge.
  [[nodiscard]] float border() const { return static_cast<float>(border_cells()) * cell; }
  /// The longest link in plan, or 0 if none is generated.
  [[nodiscard]] float link_reach() const {
    return drop > 0 || jump > 0 ? 2 * border() + std::max(jump, drop / 2) : 0;
  }
};

/// A mesh with no polygons, to which the tiles that are built with these settings fit.
[[nodiscard]] MeshData empty_mesh(const MeshSettings& settings, Up up);

enum class Facing { up, down, sideways };

/// It faces up if it is flat enough to stand on, and either its front is on top or it has no back.
[[nodiscard]] Facing facing_of(const LevelTriangle& triangle, Up up, float flattest);

class Survey {
 public:
  /// Throws `Error` if the level is too large to build, or too far out.
  Survey(const Level& level, const BuildSettings& config);

  /// Throws `Error` for what a part of a level may be and a whole one may not: empty, with no
  /// floors, or in centimetres.
  void check_whole() const;
  /// Empty, unless it is vast and has nothing of an agent's size.
  [[nodiscard]] std::string scale_warning() const;
  /// Empty, unless the other axis looks more like up.
  [[nodiscard]] std::string axis_warning() const;
  [[nodiscard]] std::string why_no_ground() const;

 private:
  void check_size() const;
  [[nodiscard]] bool is_vast() const;
  [[nodiscard]] std::string size_text() const;

  const Level& level_;
  const BuildSettings& config_;
  Box box_;
  double surface_ = 0;
  double floors_ = 0;
  double ceilings_ = 0;
  double other_floors_ = 0;  // if the other axis were up
  double shadows_ = 0;       // the cells under each triangle, summed
  double squares_ = 0;       // the tiles likewise
  double walls_ = 0;
  double wall_heights_ = 0;  // each times its size
  float shortest_edge_ = infinity;
};

}  // namespace veld::navmesh
