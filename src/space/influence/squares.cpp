#include "space/influence/squares.hpp"

#include "space/tiles.hpp"

namespace veld {
namespace {

/// With one length divided into `from` pieces and also into `to`: those of the second that one of
/// the first overlaps. It is in whole numbers, so that squares and tiles agree on their borders.
Squares::Stretch overlapped(std::int64_t piece, std::int64_t from, std::int64_t to) {
  return {static_cast<int>(piece * to / from), static_cast<int>(((piece + 1) * to - 1) / from)};
}

Tile tile_along(int axis, int along, int across) {
  return axis == 0 ? Tile{along, across} : Tile{across, along};
}

int coordinate_of(Tile tile, int axis) { return axis == 0 ? tile.x : tile.y; }

}  // namespace

bool Squares::Overlap::has(Tile tile) const {
  return tile.x >= along[0].first && tile.x <= along[0].last && tile.y >= along[1].first &&
         tile.y <= along[1].last;
}

std::uint32_t Squares::Overlap::number_of(Tile tile) const {
  return (tile.y - along[1].first) * along[0].size() + (tile.x - along[0].first);
}

Tile Squares::Overlap::tile(std::uint32_t number) const {
  const auto width = static_cast<std::uint32_t>(along[0].size());
  return {along[0].first + static_cast<int>(number % width),
          along[1].first + static_cast<int>(number / width)};
}

Squares::Squares(const SquareLayout& layout, const TileMap* map)
    : layout_(layout), open_(count(), 1) {
  if (map == nullptr) return;
  map_size_ = {map->width(), map->height()};
  can_be_cut_ = layout.cells[0] % map_size_[0] != 0 || layout.cells[1] % map_size_[1] != 0;
  for (std::size_t square = 0; square < count(); ++square) adopt(square, cut(square, *map));
}

Squares::Stretch Squares::squares_on(int tile, int axis) const {
  return overlapped(tile, map_size_[axis], layout_.cells[axis]);
}

Squares::Overlap Squares::overlap_of(std::size_t square) const {
  const auto [columns, rows] = layout_.cells;
  return {{overlapped(static_cast<std::int64_t>(square % columns), columns, map_size_[0]),
           overlapped(static_cast<std::int64_t>(square / columns), rows, map_size_[1])}};
}

std::size_t Squares::neighbour(std::size_t square, int axis, int way) const {
  const std::size_t columns = layout_.cells[0];
  const std::size_t column = square % columns;
  const std::size_t row = square / columns;
  return axis == 0 ? row * columns + beside(column, 0, way)
                   : beside(row, 1, way) * columns + column;
}

const Squares::Cut* Squares::cut_of(std::size_t square) const {
  if (open_[square] != 0) return nullptr;
  const auto found = cuts_.find(square);
  return found == cuts_.end() ? nullptr : &found->second;
}

bool Squares::is_near_cut(std::size_t square) const {
  if (cuts_.empty()) return false;
  for (int side = 0; side < 4; ++side) {
    if (cut_of(neighbour(square, side / 2, side % 2 * 2 - 1)) != nullptr) return true;
  }
  return cut_of(square) != nullptr;
}

std::uint32_t Squares::slot_of(std::size_t square, Tile tile) const {
  if (open_[square] != 0) return static_cast<std::uint32_t>(square);
  const Cut* const cut = cut_of(square);
  if (cut == nullptr) return none;
  const std::uint32_t part = cut->tiles[overlap_of(square).number_of(tile)].part;
  return part == none ? none : cut->slots[part];
}

Tile Squares::tile_under(Point point) const {
  const Tile tile = tile_at(point);
  return {std::clamp(tile.x, 0, map_size_[0] - 1), std::clamp(tile.y, 0, map_size_[1] - 1)};
}

std::optional<Squares::Spot> Squares::spot_at(Point point) const {
  std::array<std::size_t, 2> place{};
  for (int i = 0; i < 2; ++i) {
    const float cells = point[layout_.axes[i]] / layout_.cell[i];
    if (cells < 0 || cells > to_real(layout_.cells[i]) * 1.000001F) return std::nullopt;
    place[i] = std::min(to_word(cells), layout_.cells[i] - 1);
  }
  if (map_size_[0] == 0) {
    const std::size_t square = place[1] * layout_.cells[0] + place[0];
    return Spot{square, square};
  }
  const Tile tile = tile_under(point);
  for (int i = 0; i < 2; ++i) {  // or rounding might put it past a wall
    const Stretch on_tile = squares_on(coordinate_of(tile, i), i);
    place[i] = std::clamp<std::size_t>(place[i], on_tile.first, on_tile.last);
  }
  const std::size_t square = place[1] * layout_.cells[0] + place[0];
  const std::uint32_t slot = slot_of(square, tile);
  return slot == none ? std::nullopt : std::optional(Spot{square, slot});
}

Point Squares::centre(std::size_t square) const {
  const std::array place{square % layout_.cells[0], square / layout_.cells[0]};
  Point centre{};
  for (int i = 0; i < 2; ++i)
    centre[layout_.axes[i]] = (static_cast<float>(place[i]) + 0.5F) * layout_.cell[i];
  return centre;
}

Point Squares::middle_of(Tile tile, std::size_t square) const {
  Point middle = centre(square);
  for (int i = 0; i < 2; ++i) {
    const auto low = static_cast<float>(coordinate_of(tile, i));
    const float half = layout_.cell[i] / 2;
    middle[i] = (max(low, middle[i] - half) + min(low + 1, middle[i] + half)) / 2;
  }
  return middle;
}

Point Squares::point_in(std::size_t square, std::uint32_t part) const {
  const Array<Cut::Member>& tiles = cuts_.at(square).tiles;
  const auto number = std::ranges::find(tiles, part, &Cut::Member::part) - tiles.begin();
  return middle_of(overlap_of(square).tile(static_cast<std::uint32_t>(number)), square);
}

Array<std::uint32_t> Squares::slots_of_tiles(std::size_t square) const {
  const Overlap overlap = overlap_of(square);
  Array<std::uint32_t> slots(overlap.size());
  for (std::uint32_t i = 0; i < slots.size(); ++i) slots[i] = slot_of(square, overlap.tile(i));
  return slots;
}

Squares::Cut Squares::cut(std::size_t square, const TileMap& map) const {
  const Overlap overlap = overlap_of(square);
  std::uint32_t walls = 0;
  for (std::uint32_t i = 0; i < overlap.size(); ++i) walls += map.blocked(overlap.tile(i)) ? 1 : 0;
  Cut cut{.has_walls = walls > 0};
  if (walls == 0 || walls == overlap.size()) return cut;

  cut.tiles.resize(overlap.size());
  Array<std::uint32_t> queue;
  const auto join = [&](Tile tile, std::uint32_t part, std::uint32_t parent) {
    if (!overlap.has(tile) || map.blocked(tile)) return;
    const std::uint32_t number = overlap.number_of(tile);
    if (cut.tiles[number].part != none) return;
    cut.tiles[number] = {part, parent};
    queue.push_back(number);
  };
  for (std::uint32_t root = 0; root < overlap.size(); ++root) {
    const auto part = static_cast<std::uint32_t>(cut.slots.size());
    queue.clear();
    join(overlap.tile(root), part, root);
    for (std::size_t next = 0; next < queue.size();) {
      const std::uint32_t from = queue[next++];
      for (const Tile side : {Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}, Tile{0, -1}})
        join(overlap.tile(from) + side, part, from);
    }
    if (!queue.empty()) cut.slots.push_back(none);
  }
  return cut;
}

void Squares::adopt(std::size_t square, Cut cut) {
  const float whole = cut.has_walls ? 0 : 1;
  if (cut.slots.empty() && cut_of(square) == nullptr) {
    openings_are_stale_ = true;
    open_[square] = whole;
    return;
  }
  // First all that can fail.
  reserve_more(open_, cut.slots.size());
  Cut& kept = cuts_[square];
  reserve_more(free_slots_, kept.slots.size());

  for (const std::uint32_t slot : kept.slots) {
    open_[slot] = 0;
    free_slots_.push_back(slot);
  }
  for (std::uint32_t& slot : cut.slots) {
    if (free_slots_.empty()) {
      slot = static_cast<std::uint32_t>(open_.size());
      open_.emplace_back();
    } else {
      slot = free_slots_.back();
      free_slots_.pop_back();
    }
    open_[slot] = 1;
  }
  kept = std::move(cut);
  if (kept.slots.empty()) cuts_.erase(square);
  open_[square] = whole;
  openings_are_stale_ = true;
}

std::optional<Squares::Opening> Squares::first_opening(std::size_t square, int axis, int way,
                                                       int from) const {
  const std::size_t other = neighbour(square, axis, way);
  if (other == square && !layout_.wraps) return std::nullopt;
  const Overlap overlap = overlap_of(square);
  const Stretch far = overlap_of(other).along[axis];
  const int inside = way > 0 ? overlap.along[axis].last : overlap.along[axis].first;
  const int outside = way > 0 ? far.first : far.last;

  // A tile is `cells` long, and a square `tiles`.
  const std::int64_t cells = layout_.cells[1 - axis];
  const std::int64_t tiles = map_size_[1 - axis];
  const std::size_t columns = layout_.cells[0];
  const auto low =
      static_cast<std::int64_t>(axis == 0 ? square / columns : square % columns) * tiles;
  const auto slots_at = [&](int across) {
    return std::pair(slot_of(square, tile_along(axis, inside, across)),
                     slot_of(other, tile_along(axis, outside, across)));
  };
  const Stretch side = overlap.along[1 - axis];
  for (int first = std::max(from, side.first); first <= side.last; ++first) {
    const auto slots = slots_at(first);
    if (slots.first == none || slots.second == none) continue;
    int last = first;
    while (last < side.last && slots_at(last + 1) == slots) ++last;
    const std::int64_t length =
        std::min((last + 1) * cells, low + tiles) - std::max(first * cells, low);
    return Opening{slots.first,
                   slots.second,
                   axis,
                   way,
                   static_cast<float>(length) / static_cast<float>(tiles),
                   {first, last}};
  }
  return std::nullopt;
}

std::span<const Squares::Opening> Squares::openings() {
  if (!openings_are_stale_) return openings_;
  openings_.clear();
  const auto keep = [this](const Opening& opening) { openings_.push_back(opening); };
  for (const auto& [square, cut] : cuts_) {
    for (int axis = 0; axis < 2; ++axis) {
      for_each_opening(square, axis, 1, keep);
      if (open_[neighbour(square, axis, -1)] != 0) for_each_opening(square, axis, -1, keep);
    }
  }
  openings_are_stale_ = false;
  return openings_;
}

Point Squares::way_to(const Opening& opening, std::size_t square, Point point) const {
  const int axis = opening.axis;
  const Overlap overlap = overlap_of(square);
  const int edge = opening.way > 0 ? overlap.along[axis].last : overlap.along[axis].first;
  const Tile here = tile_under(point);
  const int across = coordinate_of(here, 1 - axis);
  if (coordinate_of(here, axis) == edge && across >= opening.tiles.first &&
      across <= opening.tiles.last) {
    return unit_along(axis) * static_cast<float>(opening.way);
  }

  Tile goal = tile_along(axis, edge, (opening.tiles.first + opening.tiles.last) / 2);
  struct Walls {
    const Overlap& overlap;
    const Cut& cut;
    [[nodiscard]] bool blocked(Tile tile) const {
      return !overlap.has(tile) || cut.tiles[overlap.number_of(tile)].part == none;
    }
  };
  const Cut* const cut = cut_of(square);
  if (cut != nullptr && !is_clear_ray(Walls{overlap, *cut}, point, middle_of(goal, square))) {
    // Down the tree if the goal is below it, and else up.
    const std::uint32_t own = overlap.number_of(here);
    std::uint32_t next = overlap.number_of(goal);
    while (cut->tiles[next].parent != own && cut->tiles[next].parent != next)
      next = cut->tiles[next].parent;
    goal = overlap.tile(cut->tiles[next].parent == own ? next : cut->tiles[own].parent);
  }
  return direction(middle_of(goal, square) - point);
}

}  // namespace veld
