#pragma once

#include <cstdlib>

#include "base/vec.hpp"
#include "veld/space.hpp"
#include "veld/tile_map.hpp"

namespace veld {

/// A world as tiles: its map if it has one, and its edges.
class Terrain {
 public:
  Terrain(const Space& space, const TileMap* map)
      : map_(map), edges_(space.edges), size_(tile_at(space.size + Vec3{0.5F, 0.5F})) {}

  [[nodiscard]] bool bounded() const { return edges_ != Edges::open; }
  /// In tiles whose centre is inside the world.
  [[nodiscard]] Tile size() const { return size_; }

  [[nodiscard]] Tile wrapped(Tile tile) const {
    if (edges_ != Edges::wrap || inside(tile) || size_.x == 0 || size_.y == 0) return tile;
    return {(tile.x % size_.x + size_.x) % size_.x, (tile.y % size_.y + size_.y) % size_.y};
  }

  [[nodiscard]] float cost(Tile tile) const {
    tile = wrapped(tile);
    if (map_ != nullptr) return map_->cost(tile);
    const bool in_world =
        bounded() ? inside(tile)
                  : std::abs(tile.x) < farthest_tile && std::abs(tile.y) < farthest_tile;
    return in_world ? 1 : TileMap::wall;
  }
  [[nodiscard]] bool blocked(Tile tile) const { return cost(tile) == TileMap::wall; }

 private:
  [[nodiscard]] bool inside(Tile tile) const {
    return tile.x >= 0 && tile.x < size_.x && tile.y >= 0 && tile.y < size_.y;
  }

  const TileMap* map_;
  Edges edges_;
  Tile size_;
};

inline Tile tile_at(Point point) { return tile_at(to_vec3(point)); }

}  // namespace veld
