#include "io/maps/formats.hpp"

#include <algorithm>

#include "io/maps/tiled/layers.hpp"

namespace veld::maps {
namespace tiled {
namespace {

/// The least rectangle round some tiles.
struct TileBounds {
  static constexpr int most = std::numeric_limits<int>::max();
  Tile first{most, most};
  Tile last{-most, -most};

  void include(Tile tile) {
    first = {std::min(first.x, tile.x), std::min(first.y, tile.y)};
    last = {std::max(last.x, tile.x), std::max(last.y, tile.y)};
  }
  [[nodiscard]] LoadedMap plain_ground(const Place& place) const {
    return {.tiles = blank_map(last.x - first.x + 1, last.y - first.y + 1, place), .origin = first};
  }
};

/// A staggered map lies aslant in its rectangle, whose corners are then wall.
void wall_off_corners(Tile cells, const Projection& projection, LoadedMap& map) {
  for (int y = 0; y < map.tiles.height(); ++y) {
    for (int x = 0; x < map.tiles.width(); ++x) map.tiles.set_cost({x, y}, TileMap::wall);
  }
  for (int y = 0; y < cells.y; ++y) {
    for (int x = 0; x < cells.x; ++x)
      map.tiles.set_cost(projection.tile_of({x, y}) - map.origin, 1);
  }
}

/// The least rectangle that holds all its cells, or all the tiles of an infinite one.
LoadedMap plain_ground(const XmlElement& root, const Level& level) {
  TileBounds bounds;
  for (const Layer& layer : level.layers()) {
    if (!level.infinite()) break;
    level.for_each_tile(layer, [&](Tile tile, Gid /*gid*/) { bounds.include(tile); });
  }
  if (bounds.first.x != TileBounds::most) return bounds.plain_ground(root.tag.place);

  const Projection& projection = level.projection();
  const Tile cells{whole_number(root, "width", 1, max_map_side),
                   whole_number(root, "height", 1, max_map_side)};
  for (const int y : {0, cells.y - 1}) {
    for (int x = 0; x < cells.x; ++x) bounds.include(projection.tile_of({x, y}));
  }
  for (const int x : {0, cells.x - 1}) {
    for (int y = 0; y < cells.y; ++y) bounds.include(projection.tile_of({x, y}));
  }
  LoadedMap map = bounds.plain_ground(root.tag.place);
  if (projection.orientation() == Orientation::staggered) wall_off_corners(cells, projection, map);
  return map;
}

}  // namespace
}  // namespace tiled

LoadedMap read_tiled(const Place& file, const Request& request, MapFiles& files, Report& report) {
  using namespace tiled;
  const XmlElement root = parse_file(file, "map");
  tiled::Level level(root, files, report);
  const Rules rules(request, level, root.tag.place, report);

  LoadedMap map = plain_ground(root, level);
  add_layers(map, level, rules, request, report);
  return map;
}

}  // namespace veld::maps
