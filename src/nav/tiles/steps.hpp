// The successors of a cell for plain A*: its neighbours.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <numbers>

#include "nav/search/a_star.hpp"
#include "nav/tiles/cells.hpp"

namespace veld::nav {

/// With a float's few digits, sums of moves are exact, so that ways of one length really tie.
inline constexpr double diagonal_length = std::numbers::sqrt2_v<float>;

/// The length of the shortest way on open ground. `diagonal` is 2 if there are no such moves.
inline double open_length(Tile way, double diagonal) {
  const int across = std::abs(way.x);
  const int down = std::abs(way.y);
  return std::max(across, down) + (diagonal - 1) * std::min(across, down);
}

class Steps {
 public:
  Steps(const Cells& cells, AStar& search, Node goal, bool diagonals)
      : cells_(cells),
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
    const Tile left = goal_ - cells_.cell(node);
    const double so_far = search_.records[node].cost;
    for (unsigned ways = cells_.moves[node] & allowed_; ways != 0; ways &= ways - 1) {
      const int way = std::countr_zero(ways);
      const Node next = lattice_.real(node + strides_[way]);
      search_.offer(next, node, so_far + lengths[way / 4] * cells_.costs[next], [&] {
        return least_cost_ * open_length(cells_.shortest(left - compass[way]), diagonal_);
      });
    }
    return 1;
  }

 private:
  const Cells& cells_;
  AStar& search_;
  Lattice lattice_;
  Tile goal_;
  unsigned allowed_;
  double diagonal_;
  double least_cost_;
  std::array<Node, 8> strides_{};
};

}  // namespace veld::nav
