// The successors of a cell for plain A*: its neighbours.
#pragma once

#include <array>
#include <bit>

#include "nav/search/a_star.hpp"
#include "nav/tile_search/corridor.hpp"

namespace veld::nav {

class Steps {
 public:
  Steps(const Cells& cells, AStar& search, Node goal, bool diagonals, const Corridor& corridor)
      : cells_(cells),
        corridor_(corridor),
        search_(search),
        lattice_(cells.lattice()),
        goal_(cells.cell(goal)),
        allowed_(diagonals ? 0xFFU : 0x0FU),
        diagonal_(diagonals ? diagonal_length : 2),
        least_cost_(cells.least_cost()) {
    for (unsigned way = 0; way < 8; ++way) strides_[way] = cells.stride(compass[way]);
  }

  int operator()(Node node) const {
    constexpr std::array<double, 2> lengths{1, diagonal_length};
    const Tile at = cells_.cell(node);
    const Tile left = goal_ - at;
    const double so_far = search_.records[node].cost;
    for (unsigned ways = cells_.moves[node] & allowed_; ways != 0; ways &= ways - 1) {
      const int way = std::countr_zero(ways);
      if (!corridor_.is_whole() && !corridor_.holds(cells_, cells_.wrapped(at + compass[way])))
        continue;
      const Node next = lattice_.real(node + strides_[way]);
      search_.offer(next, node, so_far + lengths[way / 4] * cells_.costs[next], [&] {
        return least_cost_ * open_length(cells_.shortest(left - compass[way]), diagonal_);
      });
    }
    return 1;
  }

 private:
  const Cells& cells_;
  const Corridor& corridor_;
  AStar& search_;
  Lattice lattice_;
  Tile goal_;
  unsigned allowed_;
  double diagonal_;
  double least_cost_;
  std::array<Node, 8> strides_{};
};

}  // namespace veld::nav
