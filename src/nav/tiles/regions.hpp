#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/array.hpp"
#include "nav/tiles/lattice.hpp"

namespace veld::nav {

/// Which cells are connected. No move cuts a corner, so 8 neighbours connect what 4 do.
/// A change takes time for the smaller side of what it joins or parts, not for the whole map.
struct Regions {
  using Label = std::uint32_t;
  static constexpr Label closed = 0;

  Array<Label> labels;
  Array<std::uint32_t> sizes;  // for each label
  Array<Label> spare;
  Lattice lattice;
  std::array<Array<Node>, 2> floods;  // scratch

  /// A cell is open if its cost is finite. Those on the rim must not be.
  void build(std::span<const float> costs, Lattice nodes);
  /// So that opening or closing this many cells allocates nothing.
  void make_room(std::size_t cells);
  void open(Node cell);
  void close(Node cell);

 private:
  [[nodiscard]] std::array<Node, 4> beside(Node cell) const {
    return {lattice.real(cell + 1), lattice.real(cell + lattice.columns), lattice.real(cell - 1),
            lattice.real(cell - lattice.columns)};
  }
  Label new_label();
  void shrink(Label label, std::size_t cells);
  void relabel(Node first, Label to);
  void part_if_cut(Node a, Node b);
};

}  // namespace veld::nav
