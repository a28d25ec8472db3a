#pragma once

#include "nav/search/node.hpp"

namespace veld::nav {

/// How the nodes of a grid with a rim lie beside each other.
struct Lattice {
  Node columns = 0;
  Node rows = 0;
  bool wraps = false;

  /// For the neighbour of a node on the map. If the map wraps, the rim stands for the far side.
  [[nodiscard]] Node real(Node node) const {
    if (!wraps) return node;
    const auto inside = [](Node place, Node count) {
      return place == 0 ? count - 2 : place == count - 1 ? 1 : place;
    };
    return inside(node / columns, rows) * columns + inside(node % columns, columns);
  }
};

}  // namespace veld::nav
