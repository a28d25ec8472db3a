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
};

enum class Facing { up, down, sideways };

/// It faces up if it is flat enough to stand on, and either its front is on top or it has no back.
[[nodiscard]] Facing facing_of(const LevelTriangle& triangle, Up up, float flattest);

class Survey {
 public:
  /// Throws `Error` if the level is empty, or too large to build.
  Survey(const Level& level, const BuildSettings& config);

  [[nodiscard]] const Box& box() const { return box_; }
  /// Empty, unless the other axis looks more like up.
  [[nodiscard]] std::string axis_warning() const;
  [[nodiscard]] std::string why_no_ground() const;

 private:
  void check_size() const;
  [[nodiscard]] std::string size_text() const;

  const Level& level_;
  const BuildSettings& config_;
  Box box_;
  double surface_ = 0;
  double floors_ = 0;
  double ceilings_ = 0;
  double other_floors_ = 0;  // if the other axis were up
  double shadows_ = 0;       // the cells in each triangle's box in plan, summed
};

}  // namespace veld::navmesh
