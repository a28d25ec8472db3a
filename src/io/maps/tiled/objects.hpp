// Tiled's objects, and their shapes in tiles.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/maps/tiled/library.hpp"
#include "io/maps/tiled/parse/elements.hpp"
#include "io/maps/tiled/parse/traits.hpp"
#include "io/maps/tiled/picture.hpp"
#include "io/maps/tiled/projection.hpp"

namespace veld::maps::tiled {

enum class Form { point, rectangle, ellipse, capsule, polygon, polyline, text };

/// An object of a layer, or a collision shape of a tile.
struct Object {
  const XmlElement* element = nullptr;
  const XmlElement* model = nullptr;  // its template's object, if it has one
  TileKind tile{};                    // whose gid is 0 if it shows none
  Lineage own{};                      // its traits and its template's
  Lineage inherited{};
  const Traits* layer = nullptr;
  Pair offset{};  // of its layer and groups, in pixels

  /// Its own, or else its template's.
  [[nodiscard]] Value value(std::string_view name) const;
  [[nodiscard]] Form form() const;
  [[nodiscard]] Lineage lineage() const { return own + inherited; }
  [[nodiscard]] const Place& place() const { return element->tag.place; }
  /// As in `the object 7 "moat" in the layer "walls"`.
  [[nodiscard]] std::string description() const;
};

/// A shape as it is written, and what takes it to pixels.
struct Outline {
  Form form = Form::rectangle;
  std::vector<Pair> corners{};  // at least one
  Pair size{};                  // of a rectangle, an ellipse or a capsule, which starts at 0,0
  Transform placed{};
};

/// These throw `Error` for a malformed number.
/// For an object that shows no tile, whose numbers `space` takes to pixels.
[[nodiscard]] Outline outline_of(const Object& object, const Transform& space);
/// For any object of a map. Among diamonds, a tile's picture stands on one as wide as itself.
[[nodiscard]] Outline outline_of(const Object& object, const Projection& projection);
/// From the image of an object's tile to the map's pixels.
[[nodiscard]] Transform placing_of_image(const Object& object, const Projection& projection);

struct Shape {
  std::vector<Pair> corners{};  // no two neighbours are alike, so a point has one
  bool is_line = false;         // its ends are not joined
  Pair centre{};
  double radius = 0;  // of a disc that fits in a rectangle, an ellipse or a capsule
  /// One point for a disc and two for a capsule, which are all within `radius` of it; else none.
  std::vector<Pair> core{};
};

/// In tiles from `origin`, once `moved` has moved its pixels. Throws `Error`, at `place`, for a
/// corner that is too far away.
[[nodiscard]] Shape shape_of(const Outline& outline, const Transform& moved,
                             const Projection& projection, Tile origin, const Place& place);

}  // namespace veld::maps::tiled
