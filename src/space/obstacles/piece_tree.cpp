#include "space/obstacles/piece_tree.hpp"

namespace veld {

Bounds bounds_of(const Piece& piece) {
  const float skin = (length(piece.centre) + piece.half[0] + piece.half[1] + 1) * 0x1p-17F;
  const Point extent = piece.extent() + Point{{skin, skin, skin}};
  Bounds bounds{piece.centre - extent, piece.centre + extent};
  bounds.include({bounds.low + piece.shift, bounds.high + piece.shift});
  return bounds;
}

void PieceTree::build() {
  leaves_.clear();
  nodes_.clear();
  for (std::uint32_t i = 0; i < pieces_.size(); ++i)
    leaves_.push_back({bounds_of(pieces_[i]), 0, i});
  if (!leaves_.empty()) build(0, leaves_.size());

  // Pieces that are found together should lie together.
  spare_.clear();
  for (std::size_t at = 0; at < nodes_.size(); ++at) {
    if (nodes_[at].next != at + 1) continue;
    spare_.push_back(pieces_[nodes_[at].piece]);
    nodes_[at].piece = static_cast<std::uint32_t>(spare_.size() - 1);
  }
  pieces_.swap(spare_);
}

void PieceTree::build(std::size_t first, std::size_t end) {
  const auto middle_of = [](const Node& leaf) { return leaf.bounds.low + leaf.bounds.high; };
  Node node = leaves_[first];
  Bounds middles{middle_of(node), middle_of(node)};
  for (std::size_t i = first + 1; i < end; ++i) {
    node.bounds.include(leaves_[i].bounds);
    middles.include({middle_of(leaves_[i]), middle_of(leaves_[i])});
  }
  node.next = static_cast<std::uint32_t>(nodes_.size() + 2 * (end - first) - 1);
  nodes_.push_back(node);
  if (end - first == 1) return;

  const auto sides = (middles.high - middles.low).parts;
  const auto axis = static_cast<int>(std::max_element(sides.begin(), sides.end()) - sides.begin());
  const std::size_t half = (first + end) / 2;
  std::nth_element(
      leaves_.data() + first, leaves_.data() + half, leaves_.data() + end,
      [&](const Node& a, const Node& b) { return middle_of(a)[axis] < middle_of(b)[axis]; });
  build(first, half);
  build(half, end);
}

}  // namespace veld
