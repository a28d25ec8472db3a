#include "nav/tiles/cells.hpp"

#include <map>

#include <cmath>

namespace veld::nav {

void Cells::build() {
  side = std::max(1, static_cast<int>(std::ceil(2 * radius)));
  columns = map.width() + 2;
  rows = map.height() + 2;
  const std::size_t count = static_cast<std::size_t>(columns) * rows;
  room.assign(count, 0);
  costs.assign(count, TileMap::wall);
  moves.assign(count, 0);
  uneven.clear_all(count);
  for (Bits& bits : stops) bits.set_all(count);
  // The squares at the far edges of a map that wraps reach round to the near ones.
  const int beyond = wraps ? side - 1 : 0;
  refresh({0, 0}, {map.width() - 1 + beyond, map.height() - 1 + beyond});
  regions.build(costs, lattice());
  std::map<float, std::size_t> counts;
  for (int y = 0; y < map.height(); ++y) {
    for (int x = 0; x < map.width(); ++x) {
      if (!map.blocked({x, y})) ++counts[map.cost({x, y})];
    }
  }
  ground.assign(counts.begin(), counts.end());
}

Vec3 Cells::nearest_image(Vec3 point, Vec3 beside) const {
  if (!wraps) return point;
  const auto moved = [](float part, float to, int tiles) {
    const auto size = static_cast<float>(tiles);
    return part + std::floor((to - part) / size + 0.5F) * size;
  };
  return {moved(point.x, beside.x, map.width()), moved(point.y, beside.y, map.height())};
}

void Cells::make_room_for_change(TileRange tiles) {
  constexpr std::size_t most_new_costs = 1024;  // a range gets one, or one for each kind of tile
  reserve_more(ground, std::min(tiles.count(), most_new_costs) + 1);
  regions.make_room(cells_over(tiles).count() + static_cast<std::size_t>(side) * side);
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
  reserve_more(ground, 1);
  regions.make_room(static_cast<std::size_t>(side) * side);
  const float before = map.cost(tile);
  map.set_cost(tile, cost);
  if (cost == before) return;
  ++version;
  recount(before, cost);

  Tile low = tile - Tile{side - 1, side - 1};
  if (!wraps) low = {std::max(low.x, 0), std::max(low.y, 0)};
  refresh(low, tile);
  for (int y = low.y; y <= tile.y; ++y) {
    for (int x = low.x; x <= tile.x; ++x) {
      const Node at = node(wrapped({x, y}));
      const bool was_open = regions.labels[at] != Regions::closed;
      if (open(at) && !was_open) regions.open(at);
      if (!open(at) && was_open) regions.close(at);
    }
  }
}

void Cells::refresh(Tile low, Tile high) {
  // A cell's room follows from that of the cells to its right and below.
  for (int y = high.y; y >= low.y; --y) {
    for (int x = high.x; x >= low.x; --x) fit_body(wrapped({x, y}));
  }
  for (int y = low.y - 1; y <= high.y + 1; ++y) {
    for (int x = low.x - 1; x <= high.x + 1; ++x) {
      if (const Tile cell = wrapped({x, y}); map.contains(cell)) link(cell);
    }
  }
}

void Cells::fit_body(Tile cell) {
  const Node at = node(cell);
  const auto room_at = [&](Tile move) { return room[lattice().real(at + stride(move))]; };
  const int beyond = std::min({room_at({1, 0}), room_at({0, 1}), room_at({1, 1})});
  room[at] = static_cast<std::uint8_t>(map.blocked(cell) ? 0 : std::min(beyond + 1, side));
  costs[at] = open(at) ? map.cost(wrapped(cell + Tile{side / 2, side / 2})) : TileMap::wall;
}

void Cells::link(Tile cell) {
  const Node at = node(cell);
  std::array<bool, 8> free{};
  bool is_uneven = false;
  for (unsigned way = 0; way < 8; ++way) {
    const Node beside = lattice().real(at + stride(compass[way]));
    free[way] = open(at) && open(beside);
    is_uneven = is_uneven || (free[way] && costs[beside] != costs[at]);
  }
  if (is_uneven != uneven.has(at)) is_uneven ? ++uneven_count : --uneven_count;
  uneven.set(at, is_uneven);

  unsigned allowed = 0;
  for (unsigned way = 0; way < 4; ++way) {
    const unsigned right = (way + 1) % 4;
    const unsigned back = (way + 2) % 4;
    const unsigned left = (way + 3) % 4;
    if (free[way]) allowed |= 1U << way;
    if (free[way] && free[right] && free[4 + way]) allowed |= 16U << way;
    const bool past_corner = (free[right] && !free[4 + right]) || (free[left] && !free[4 + back]);
    stops[way].set(way % 2 == 0 ? at : node_by_column(cell), !open(at) || past_corner || is_uneven);
  }
  moves[at] = static_cast<std::uint8_t>(allowed);
}

}  // namespace veld::nav
