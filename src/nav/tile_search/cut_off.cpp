#include "nav/tile_search/cut_off.hpp"

#include <functional>

#include "nav/search/paged.hpp"

namespace veld::nav {

/// Each end floods toward the other by turns, until they meet or one has nowhere to go.
bool are_parted_by(const Cells& cells, std::span<const Tile> walls, Node a, Node b) {
  enum class Mark : std::uint8_t { none, from_a, from_b, closed };
  Paged<Mark> marks;
  marks.make_room(cells.costs.size());
  for (const Tile tile : walls) {
    cells.cells_over({tile, tile}).for_each([&](Tile cell) {
      cell = cells.wrapped(cell);
      if (cells.map.contains(cell)) marks.touch(cells.node(cell)) = Mark::closed;
    });
  }
  if (marks[a] == Mark::closed || marks[b] == Mark::closed) return true;
  if (a == b) return false;

  const std::array ends{a, b};
  constexpr std::array sides{Mark::from_a, Mark::from_b};
  std::array<Array<std::pair<double, Node>>, 2> fronts;
  const auto reach = [&](std::size_t side, Node node) {
    marks.touch(node) = sides[side];
    const Tile left = cells.shortest(cells.cell(ends[1 - side]) - cells.cell(node));
    fronts[side].emplace_back(open_length(left, diagonal_length), node);
    std::push_heap(fronts[side].begin(), fronts[side].end(), std::greater());
  };
  reach(0, a);
  reach(1, b);
  for (std::size_t side = 0; !fronts[side].empty(); side = 1 - side) {
    std::pop_heap(fronts[side].begin(), fronts[side].end(), std::greater());
    const Node node = fronts[side].back().second;
    fronts[side].pop_back();
    for (const Tile move : std::span(compass).first(4)) {
      const Node next = cells.lattice().real(node + cells.stride(move));
      if (marks[next] == sides[1 - side]) return false;
      if (marks[next] == Mark::none && cells.open(next)) reach(side, next);
    }
  }
  return true;
}

}  // namespace veld::nav
