#include "nav/tiles/cells.hpp"

#include <map>

namespace veld::nav {

void Cells::build() {
  side = std::max(1, static_cast<int>(std::ceil(2 * radius)));
  columns = map.width() + 2;
  rows = map.height() + 2;
  const std::size_t count = static_cast<std::size_t>(columns) * rows;
  room.assign(count, 0);
  costs.assign(count, TileMap::wall);
  moves.assign(count, 0);
  for (Bits& bits : stops) bits.set_all(count);
  refresh({0, 0}, {map.width() - 1, map.height() - 1});
  regions.build(costs, columns);
  std::map<float, std::size_t> counts;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (!map.blocked({x, y})) ++counts[map.cost({x, y})];
    }
  }
  ground.assign(counts.begin(), counts.end());
}

void Cells::make_room_for_change() {
  reserve_more(ground, 1);
  regions.make_room(static_cast<std::size_t>(side) * side);
}

void Cells::recount(float before, float cost) {
  const auto place_of = [&](float key) {
    return std::lower_bound(ground.begin(), ground.end(), std::pair(key, std::size_t{0}));
  };
  if (cost != TileMap::wall) {
    auto place = place_of(cost);
    if (place == ground.end() || place->first != cost) place = ground.emplace(place, cost, 0);
    ++place->second;
  }
  if (before == TileMap::wall) return;
  if (const auto place = place_of(before); --place->second == 0) ground.erase(place);
}

void Cells::set_cost(Tile tile, float cost) {
  make_room_for_change();
  const float before = map.cost(tile);
  map.set_cost(tile, cost);
  if (cost == before) return;
  ++version;
  recount(before, cost);

  const Tile low{std::max(tile.x - side + 1, 0), std::max(tile.y - side + 1, 0)};
  refresh(low, tile);
  for (int y = low.y; y <= tile.y; ++y) {
    for (Node at = node({low.x, y}); at <= node({tile.x, y}); ++at) {
      const bool was_open = regions.labels[at] != Regions::closed;
      if (open(at) && !was_open) regions.open(at);
      if (!open(at) && was_open) regions.close(at);
    }
  }
}

void Cells::refresh(Tile low, Tile high) {
  // A cell's room follows from that of the cells to its right and below.
  for (int y = high.y; y >= low.y; --y) {
    for (int x = high.x; x >= low.x; --x) fit_body({x, y});
  }
  for (int y = std::max(low.y - 1, 0); y <= std::min(high.y + 1, map.height() - 1); ++y) {
    for (int x = std::max(low.x - 1, 0); x <= std::min(high.x + 1, map.width() - 1); ++x) {
      link({x, y});
    }
  }
}

void Cells::fit_body(Tile cell) {
  const Node at = node(cell);
  const int beyond = std::min({room[at + 1], room[at + columns], room[at + columns + 1]});
  room[at] = static_cast<std::uint8_t>(map.blocked(cell) ? 0 : std::min(beyond + 1, side));
  costs[at] = open(at) ? map.cost(cell + Tile{side / 2, side / 2}) : TileMap::wall;
}

void Cells::link(Tile cell) {
  const Node at = node(cell);
  std::array<bool, 8> free{};
  for (unsigned way = 0; way < 8; ++way) free[way] = open(at) && open(at + stride(compass[way]));

  unsigned allowed = 0;
  for (unsigned way = 0; way < 4; ++way) {
    const unsigned right = (way + 1) % 4;
    const unsigned back = (way + 2) % 4;
    const unsigned left = (way + 3) % 4;
    if (free[way]) allowed |= 1U << way;
    if (free[way] && free[right] && free[4 + way]) allowed |= 16U << way;
    const bool past_corner = (free[right] && !free[4 + right]) || (free[left] && !free[4 + back]);
    stops[way].set(way % 2 == 0 ? at : node_by_column(cell), !open(at) || past_corner);
  }
  moves[at] = static_cast<std::uint8_t>(allowed);
}

}  // namespace veld::nav
