// The successors of a cell for jump point search. Of all the ways of one length it follows the one
// that goes diagonally first, which turns only just past a wall's corner. That holds on ground of
// one cost, so a jump also stops beside ground of another, and goes on from there in every
// direction.
#pragma once

#include <cstdlib>

#include "nav/search/a_star.hpp"
#include "nav/tiles/cells.hpp"

namespace veld::nav {

class Jumps {
 public:
  Jumps(const Cells& cells, AStar& search, Node goal)
      : cells_(cells),
        search_(search),
        goal_(cells.cell(goal)),
        goal_node_(goal),
        goal_by_column_(cells.node_by_column(goal_)),
        least_cost_(cells.least_cost()) {}

  int operator()(Node node) {
    parent_ = node;
    const Tile at = cells_.cell(node);
    const double so_far = search_.records[node].cost;
    const unsigned ways = cells_.uneven.has(node) ? cells_.moves[node]
                                                  : ways_on(at - cells_.cell(search_.parents[node]),
                                                            cells_.moves[node]);
    if ((ways & 1U) != 0) go_straight<0>(at, so_far);
    if ((ways & 2U) != 0) go_straight<1>(at, so_far);
    if ((ways & 4U) != 0) go_straight<2>(at, so_far);
    if ((ways & 8U) != 0) go_straight<3>(at, so_far);
    int moves = 0;
    if ((ways & 16U) != 0) moves += go_diagonally<0>(at, so_far);
    if ((ways & 32U) != 0) moves += go_diagonally<1>(at, so_far);
    if ((ways & 64U) != 0) moves += go_diagonally<2>(at, so_far);
    if ((ways & 128U) != 0) moves += go_diagonally<3>(at, so_far);
    return 1 + moves / 8;
  }

 private:
  /// A longer one goes back to the heap, which bounds a node's work and spares far-off ground.
  static constexpr int longest_diagonal = 32;

  /// The moves that no other way to their end is as good for, after a jump by `came`.
  static unsigned ways_on(Tile came, unsigned moves) {
    if (came == Tile{}) return moves;
    const unsigned along_x = came.x > 0 ? 0 : 2;
    const unsigned along_y = came.y > 0 ? 1 : 3;
    if (std::abs(came.x) == std::abs(came.y)) {
      const unsigned first = (along_x + 1) % 4 == along_y ? along_x : along_y;
      return moves & (1U << along_x | 1U << along_y | 16U << first);
    }
    const unsigned way = std::abs(came.x) > std::abs(came.y) ? along_x : along_y;
    const unsigned right = (way + 1) % 4;
    const unsigned back = (way + 2) % 4;
    const unsigned left = (way + 3) % 4;
    unsigned ways = 1U << way;
    if ((moves & 16U << right) == 0) ways |= 1U << right | 16U << way;
    if ((moves & 16U << back) == 0) ways |= 1U << left | 16U << left;
    return moves & ways;
  }

  void offer(Tile cell, double cost) {
    search_.offer(cells_.node(cell), parent_, cost,
                  [&] { return least_cost_ * open_length(goal_ - cell, diagonal_length); });
  }

  template <unsigned way>
  void go_straight(Tile from, double so_far) {
    const Node at = way % 2 == 0 ? cells_.node(from) : cells_.node_by_column(from);
    const Node goal = way % 2 == 0 ? goal_node_ : goal_by_column_;
    const int far = way < 2 ? cells_.stops[way].ahead(at) : cells_.stops[way].behind(at);
    const Node to_goal = way < 2 ? goal - at : at - goal;
    const Tile stop = from + Tile{compass[way].x * far, compass[way].y * far};
    if (to_goal <= static_cast<Node>(far)) {
      offer(goal_, so_far + static_cast<double>(to_goal) * cells_.costs[goal_node_]);
    } else if (cells_.moves[cells_.node(stop)] != 0) {
      offer(stop, so_far + static_cast<double>(far) * cells_.costs[cells_.node(stop)]);
    }
  }

  /// What the straight jumps on the way find is offered at once, with no node for the turn.
  /// Returns how many moves it made.
  template <unsigned way>
  int go_diagonally(Tile at, double so_far) {
    for (int moves = 1;; ++moves) {
      at = at + compass[4 + way];
      so_far += diagonal_length * cells_.costs[cells_.node(at)];
      if (moves == longest_diagonal || cells_.uneven.has(cells_.node(at))) {
        offer(at, so_far);
        return moves;
      }
      go_straight<way>(at, so_far);
      go_straight<(way + 1) % 4>(at, so_far);
      if ((cells_.moves[cells_.node(at)] & 16U << way) == 0) return moves;
    }
  }

  const Cells& cells_;
  AStar& search_;
  Tile goal_;
  Node goal_node_;
  Node goal_by_column_;
  double least_cost_;
  Node parent_ = no_node;
};

}  // namespace veld::nav
