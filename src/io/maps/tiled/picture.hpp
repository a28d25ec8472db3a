// Where Tiled draws a tile, on a layer or as an object.
#pragma once

#include "io/maps/tiled/library.hpp"
#include "io/maps/tiled/projection.hpp"

namespace veld::maps::tiled {

struct Picture {
  Pair size{};         // of the tile's image
  Transform placed{};  // from the image's pixels, with its offset, scale and flips
  Pair offset{};       // the part of the shift that is its tileset's offset

  [[nodiscard]] Pair centre() const { return placed(size * 0.5); }
  /// Its width and height as it is drawn.
  [[nodiscard]] Pair extent() const;
};

/// As a layer draws it in the cell 0,0.
[[nodiscard]] Picture picture_in_cell(const TileKind& tile, const Projection& projection);

/// As an object at 0,0 draws it, before it is turned. A side of `size` that is 0 is the image's.
[[nodiscard]] Picture picture_of_object(const TileKind& tile, Pair size,
                                        const Projection& projection);

/// From the numbers that a tile's collision shapes hold to the pixels of its image.
[[nodiscard]] Transform space_of_shapes(const TileKind& tile, const Projection& projection);

}  // namespace veld::maps::tiled
