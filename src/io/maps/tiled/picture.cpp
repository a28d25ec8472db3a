#include "io/maps/tiled/picture.hpp"

#include <algorithm>
#include <cmath>

namespace veld::maps::tiled {
namespace {

Pair or_else(Pair size, Pair fallback) {
  return {size.x != 0 ? size.x : fallback.x, size.y != 0 ? size.y : fallback.y};
}

Pair image_size(const TileKind& tile, const Projection& projection) {
  const Pair own = tile.own != nullptr ? tile.own->size.read() : Pair{};
  const Pair usual = tile.tileset != nullptr ? tile.tileset->tile_size.read() : Pair{};
  return or_else(own, or_else(usual, projection.cell_size()));
}

/// Where in its box an object's position is, from 0 to 1.
Pair anchor_of(const TileKind& tile, const Projection& projection) {
  std::string_view alignment;
  if (tile.tileset != nullptr) alignment = tile.tileset->alignment;
  if (alignment.empty() || alignment == "unspecified") {
    alignment = projection.orientation() == Orientation::isometric ? "bottom" : "bottomleft";
  }
  Pair anchor{0.5, 0.5};
  if (alignment.ends_with("left")) anchor.x = 0;
  if (alignment.ends_with("right")) anchor.x = 1;
  if (alignment.starts_with("top")) anchor.y = 0;
  if (alignment.starts_with("bottom")) anchor.y = 1;
  return anchor;
}

Picture picture_in_box(const TileKind& tile, Pair image, Pair top_left, Pair box) {
  Pair scale = box / image;
  Picture picture{.size = image};
  if (tile.tileset != nullptr) {
    if (tile.tileset->keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    picture.offset = tile.tileset->offset.read() * scale;
  }
  Pair centre = top_left + box * 0.5 + picture.offset;
  Transform turned{{scale.x, 0}, {0, scale.y}};
  if ((tile.gid & flipped_diagonally) != 0) {
    turned = {{0, scale.x}, {scale.y, 0}};
    centre = centre + Pair{0.5, 0.5} * (box.y - box.x);  // its bottom left corner stays
  }
  const Transform flipped{{(tile.gid & flipped_horizontally) != 0 ? -1.0 : 1.0, 0},
                          {0, (tile.gid & flipped_vertically) != 0 ? -1.0 : 1.0},
                          centre};
  picture.placed = flipped * turned * Transform{.shift = image * -0.5};
  return picture;
}

}  // namespace

Pair Picture::extent() const {
  const Pair diagonal = placed.along(size);
  return {std::abs(diagonal.x), std::abs(diagonal.y)};
}

Picture picture_in_cell(const TileKind& tile, const Projection& projection) {
  const Pair cell = projection.cell_size();
  const Pair image = image_size(tile, projection);
  const Pair box = tile.tileset != nullptr && tile.tileset->fits_grid ? cell : image;
  return picture_in_box(tile, image, {0, cell.y - box.y}, box);
}

Picture picture_of_object(const TileKind& tile, Pair size, const Projection& projection) {
  const Pair image = image_size(tile, projection);
  const Pair box = or_else(size, image);
  return picture_in_box(tile, image, anchor_of(tile, projection) * box * -1, box);
}

Transform space_of_shapes(const TileKind& tile, const Projection& projection) {
  if (tile.tileset == nullptr || !tile.tileset->isometric_grid) return {};
  // They lie on one isometric cell, at the image's bottom left.
  const Pair image = image_size(tile, projection);
  const Pair cell = or_else(tile.tileset->isometric_grid->read(), image);
  return Transform{.shift = {0, image.y - cell.y}} *
         Projection(Orientation::isometric, cell).object_space();
}

}  // namespace veld::maps::tiled
