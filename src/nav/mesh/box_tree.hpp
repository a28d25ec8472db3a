// A bounding volume hierarchy over numbered things.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/array.hpp"
#include "nav/mesh/plan_view.hpp"
#include "veld/navmesh.hpp"

namespace veld::navmesh {

/// The first child of a branch comes right after it.
struct BvhNode {
  Box box{};
  std::uint32_t item = no_index;  // of a leaf
  std::uint32_t second = 0;
};

using BoxTree = Array<BvhNode>;

/// Deeper than a tree of 2^32 things.
inline constexpr std::size_t deepest_tree = 40;

[[nodiscard]] BoxTree tree_of(std::span<const Box> boxes);

/// Calls `visit(leaf)` for those whose box it `meets`, until that returns true. Returns whether it
/// did.
template <class Meets, class Visit>
bool any_leaf(const BoxTree& tree, const Meets& meets, const Visit& visit) {
  std::array<std::uint32_t, deepest_tree> waiting;  // left unset, to save the time
  waiting[0] = 0;
  for (std::size_t count = tree.empty() ? 0 : 1; count > 0;) {
    const std::uint32_t index = waiting[--count];
    const BvhNode& node = tree[index];
    if (!meets(node.box)) continue;
    if (node.item == no_index) {
      waiting[count++] = node.second;
      waiting[count++] = index + 1;
    } else if (visit(node)) {
      return true;
    }
  }
  return false;
}

template <class Visit>
void for_each_leaf(const BoxTree& tree, const Box& box, const Visit& visit) {
  any_leaf(
      tree, [&](const Box& other) { return box.meets(other); },
      [&](const BvhNode& leaf) {
        visit(leaf);
        return false;
      });
}

}  // namespace veld::navmesh
