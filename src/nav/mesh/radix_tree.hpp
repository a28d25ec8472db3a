// A bounding volume hierarchy whose things come and go one at a time.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "nav/mesh/box_tree.hpp"

namespace veld::navmesh {

/// A binary radix tree of Morton codes. Its shape follows from what it holds, and not from the
/// order in which that came, so a restored world searches it in the same order.
class RadixTree {
 public:
  struct Node : BvhNode {
    std::uint32_t first = 0;
    std::uint32_t bit = 0;  // of the keys, from the highest, in which its children differ
  };

  /// A key is a code of 64 bits and an item of 32.
  static constexpr std::size_t deepest = 98;

  RadixTree() = default;
  /// It tells apart centres that are a `unit` from each other, for two million units.
  explicit RadixTree(float unit) : unit_(unit) {}

  /// Items are small numbers. This one must not be in it.
  void add(std::uint32_t item, const Box& box);
  /// Does nothing if it is not in it.
  void remove(std::uint32_t item);
  void clear() { *this = RadixTree(unit_); }

  [[nodiscard]] float unit() const { return unit_; }
  [[nodiscard]] bool empty() const { return root_ == no_index; }
  [[nodiscard]] std::uint32_t root() const { return root_; }
  [[nodiscard]] const Node& operator[](std::uint32_t node) const { return nodes_[node]; }
  [[nodiscard]] Box bounds() const { return empty() ? Box{} : nodes_[root_].box; }

 private:
  [[nodiscard]] std::uint64_t code_of(const Box& box) const;
  [[nodiscard]] std::uint32_t& child_towards(std::uint32_t item, Node& branch) const;
  std::uint32_t take_node();
  void free_node(std::uint32_t node);

  float unit_ = 1;
  std::uint32_t root_ = no_index;
  std::uint32_t free_ = no_index;  // a list, through `Node::first`
  Array<Node> nodes_;
  Array<std::uint64_t> codes_;  // of each item
};

template <class Meets, class Visit>
bool any_leaf(const RadixTree& tree, const Meets& meets, const Visit& visit) {
  std::array<std::uint32_t, RadixTree::deepest> waiting;  // left unset, to save the time
  waiting[0] = tree.root();
  for (std::size_t count = tree.empty() ? 0 : 1; count > 0;) {
    const RadixTree::Node& node = tree[waiting[--count]];
    if (!meets(node.box)) continue;
    if (node.item == no_index) {
      waiting[count++] = node.second;
      waiting[count++] = node.first;
    } else if (visit(node)) {
      return true;
    }
  }
  return false;
}

template <class Visit>
void for_each_leaf(const RadixTree& tree, const Box& box, const Visit& visit) {
  any_leaf(
      tree, [&](const Box& other) { return box.meets(other); },
      [&](const BvhNode& leaf) {
        visit(leaf);
        return false;
      });
}

}  // namespace veld::navmesh
