// From the pixels of Tiled's view to tiles, which are squares on the ground in every orientation.
#pragma once

#include "io/maps/tiled/parse/elements.hpp"

namespace veld::maps::tiled {

/// Takes the point p to `shift + p.x * x + p.y * y`.
struct Transform {
  Pair x{1, 0};
  Pair y{0, 1};
  Pair shift{};

  [[nodiscard]] Pair along(Pair step) const { return x * step.x + y * step.y; }
  [[nodiscard]] Pair operator()(Pair point) const { return shift + along(point); }
  /// The right one is applied first.
  friend Transform operator*(const Transform& outer, const Transform& inner) {
    return {outer.along(inner.x), outer.along(inner.y), outer(inner.shift)};
  }
};

enum class Orientation { orthogonal, isometric, staggered };

/// A cell is a column and a row of a layer's data. The cell 0,0 is the tile 0,0, and the pixel 0,0
/// is the top left corner of the box round it.
class Projection {
 public:
  /// Throws `Error` for an orientation that is not read, or a wrong size of tile.
  explicit Projection(const XmlElement& map);
  Projection(Orientation orientation, Pair cell_size);

  [[nodiscard]] Orientation orientation() const { return orientation_; }
  [[nodiscard]] bool has_diamonds() const { return orientation_ != Orientation::orthogonal; }
  /// Of the box round a cell, in pixels.
  [[nodiscard]] Pair cell_size() const { return cell_size_; }

  /// From the numbers that objects hold to pixels.
  [[nodiscard]] Transform object_space() const;
  [[nodiscard]] Pair point_in_tiles(Pair pixel) const;
  [[nodiscard]] Pair step_in_tiles(Pair pixels) const;
  [[nodiscard]] Tile tile_of(Tile cell) const;

 private:
  [[nodiscard]] Tile in_half_cells(Tile cell) const;

  Orientation orientation_;
  Pair cell_size_;
  bool staggers_columns_ = false;
  bool staggers_even_ = false;
};

}  // namespace veld::maps::tiled
