#include "io/maps/tiled/projection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scene/compiled/names.hpp"
#include "veld/tools/files.hpp"

namespace veld::maps::tiled {
namespace {

/// Which of the words an attribute is; the first if it is absent.
int choice_of(const XmlElement& map, std::string_view name, const Words& words) {
  const Value value = map.value(name);
  if (value.empty()) return 0;
  if (const auto index = index_of(words, value.text)) return static_cast<int>(*index);
  throw_at(value.place, fmt::format(R"(cannot read a map whose {} is {}, only "{}")", name,
                                    in_quotes(value.text), fmt::join(words, R"(" or ")")));
}

double side_in_pixels(const XmlElement& map, std::string_view name, Orientation orientation) {
  constexpr int most_pixels = 1 << 20;
  if (orientation != Orientation::staggered) return whole_number(map, name, 1, most_pixels);
  const int side = whole_number(map, name, 2, most_pixels);
  return side - side % 2;  // Tiled staggers by whole pixels
}

}  // namespace

Projection::Projection(const XmlElement& map)
    : orientation_(static_cast<Orientation>(
          choice_of(map, "orientation", {"orthogonal", "isometric", "staggered"}))),
      cell_size_{side_in_pixels(map, "tilewidth", orientation_),
                 side_in_pixels(map, "tileheight", orientation_)} {
  if (orientation_ != Orientation::staggered) return;
  staggers_columns_ = choice_of(map, "staggeraxis", {"y", "x"}) == 1;
  staggers_even_ = choice_of(map, "staggerindex", {"odd", "even"}) == 1;
}

Projection::Projection(Orientation orientation, Pair cell_size)
    : orientation_(orientation), cell_size_(cell_size) {}

Transform Projection::object_space() const {
  if (orientation_ == Orientation::isometric) {
    // Objects are measured along the ground, with a cell's height to a tile on both axes.
    const double across = cell_size_.x / cell_size_.y / 2;
    return {{across, 0.5}, {-across, 0.5}, {cell_size_.x / 2, 0}};
  }
  const Tile first = in_half_cells({0, 0});
  return {.shift = to_pair(first) * cell_size_ * -0.5};
}

Pair Projection::point_in_tiles(Pair pixel) const {
  return step_in_tiles(has_diamonds() ? pixel - Pair{cell_size_.x / 2, 0} : pixel);
}

Pair Projection::step_in_tiles(Pair pixels) const {
  const Pair cells = pixels / cell_size_;
  return has_diamonds() ? Pair{cells.y + cells.x, cells.y - cells.x} : cells;
}

Tile Projection::tile_of(Tile cell) const {
  if (orientation_ != Orientation::staggered) return cell;
  const Tile halves = in_half_cells(cell) - in_half_cells({0, 0});
  return {(halves.y + halves.x) / 2, (halves.y - halves.x) / 2};
}

/// Where a staggered map shows a cell.
Tile Projection::in_half_cells(Tile cell) const {
  const auto stagger = [&](int index) { return (index % 2 == 0) == staggers_even_ ? 1 : 0; };
  return staggers_columns_ ? Tile{cell.x, 2 * cell.y + stagger(cell.x)}
                           : Tile{2 * cell.x + stagger(cell.y), cell.y};
}

}  // namespace veld::maps::tiled
