

#include <algorithm>

#include "space/tiles.hpp"
#include "veld/error.hpp"

namespace veld {

Tile tile_at(Vec3 point) {
  const auto whole = [](float part) {
    return static_cast<int>(floor(clamp<float>(part, -farthest_tile, farthest_tile)));
  };
  return {whole(point.x), whole(point.y)};
}

TileMap::TileMap(int width, int height) : width_(width), height_(height) {
  const bool sides_fit =
      width >= 1 && height >= 1 && width <= max_map_side && height <= max_map_side;
  if (!sides_fit || index({0, height}) > max_map_tiles) {
    throw Error("a map cannot be " + std::to_string(width) + " by " + std::to_string(height) +
                " tiles: each side is 1 to " + std::to_string(max_map_side) +
                ", and it has at most " + std::to_string(max_map_tiles) + " in all");
  }
  costs_.assign(index({0, height}), 1);
}

void TileMap::set_cost(Tile tile, float cost) {
  if (!contains(tile)) throw Error("the tile " + tile_text(tile) + " is off the map");
  if (!(cost > 0)) throw Error("the cost of the tile " + tile_text(tile) + " must be above 0");
  costs_[index(tile)] = cost;
}

void TileMap::set_kind(Tile tile, std::string_view kind) {
  if (!contains(tile)) throw Error("the tile " + tile_text(tile) + " is off the map");
  if (kind.empty()) throw Error("the kind of the tile " + tile_text(tile) + " needs a name");
  const auto number = static_cast<std::size_t>(std::ranges::find(kinds_, kind) - kinds_.begin());
  if (number == kind_number(tile)) return;
  if (number == max_tile_kinds)
    throw Error("a map has at most " + std::to_string(max_tile_kinds) + " kinds of tile");
  kind_numbers_.resize(costs_.size());
  if (number == kinds_.size()) kinds_.emplace_back(kind);
  kind_numbers_[index(tile)] = static_cast<std::uint8_t>(number);
}

bool operator==(const TileMap& a, const TileMap& b) {
  if (a.width_ != b.width_ || a.costs_ != b.costs_) return false;
  for (int y = 0; y < a.height_ && a.kinds_.size() + b.kinds_.size() > 2; ++y) {
    for (int x = 0; x < a.width_; ++x) {
      if (a.kind({x, y}) != b.kind({x, y})) return false;
    }
  }
  return true;
}

bool TileMap::can_move(Tile from, Tile move) const { return is_clear_move(*this, from, move); }

bool TileMap::visible(Tile a, Tile b) const { return is_clear_line(*this, a, b); }

}  // namespace veld
