#include "nav/mesh/radix_tree.hpp"

#include <bit>

namespace veld::navmesh {
namespace {

/// Puts two zeros before each of the lowest 21 bits.
std::uint64_t spread_bits(std::uint64_t bits) {
  bits &= 0x1FFFFFU;
  bits = (bits | bits << 32U) & 0x1F00000000FFFFU;
  bits = (bits | bits << 16U) & 0x1F0000FF0000FFU;
  bits = (bits | bits << 8U) & 0x100F00F00F00F00FU;
  bits = (bits | bits << 4U) & 0x10C30C30C30C30C3U;
  return (bits | bits << 2U) & 0x1249249249249249U;
}

}  // namespace

std::uint64_t RadixTree::code_of(const Box& box) const {
  const auto part = [&](float Vec3::*axis) {
    // Ground often lies about a height of 0, so no large cell has its border there.
    constexpr std::uint64_t origin = 0x0AAAAA;
    const double units = (double{box.low.*axis} + box.high.*axis) / (2.0 * unit_);
    const auto whole = static_cast<std::int64_t>(std::clamp(units, -1e18, 1e18));
    return spread_bits(static_cast<std::uint64_t>(whole) + origin);
  };
  return part(&Vec3::x) << 2U | part(&Vec3::y) << 1U | part(&Vec3::z);
}

std::uint32_t& RadixTree::child_towards(std::uint32_t item, Node& branch) const {
  const std::uint64_t bits =
      branch.bit < 64 ? codes_[item] >> (63 - branch.bit) : item >> (95 - branch.bit);
  return (bits & 1U) != 0 ? branch.second : branch.first;
}

std::uint32_t RadixTree::take_node() {
  if (free_ != no_index) return std::exchange(free_, nodes_[free_].first);
  nodes_.emplace_back();
  return static_cast<std::uint32_t>(nodes_.size() - 1);
}

void RadixTree::free_node(std::uint32_t node) { nodes_[node].first = std::exchange(free_, node); }

void RadixTree::add(std::uint32_t item, const Box& box) {
  grow_to(codes_, std::size_t{item} + 1);
  reserve_more(nodes_, 2);
  codes_[item] = code_of(box);
  const std::uint32_t leaf = take_node();
  nodes_[leaf] = {{box, item}};
  if (empty()) {
    root_ = leaf;
    return;
  }
  std::uint32_t alike = root_;
  while (nodes_[alike].item == no_index) alike = child_towards(item, nodes_[alike]);
  const std::uint32_t other = nodes_[alike].item;
  const auto bit = static_cast<std::uint32_t>(codes_[other] != codes_[item]
                                                  ? std::countl_zero(codes_[other] ^ codes_[item])
                                                  : 64 + std::countl_zero(other ^ item));
  const std::uint32_t branch = take_node();
  std::uint32_t* place = &root_;
  for (; nodes_[*place].item == no_index && nodes_[*place].bit < bit;
       place = &child_towards(item, nodes_[*place])) {
    nodes_[*place].box.add(box);
  }
  nodes_[branch] = {{nodes_[*place].box, no_index, *place}, *place, bit};
  nodes_[branch].box.add(box);
  child_towards(item, nodes_[branch]) = leaf;
  *place = branch;
}

void RadixTree::remove(std::uint32_t item) {
  if (empty() || item >= codes_.size()) return;
  std::array<std::uint32_t*, deepest> path;  // left unset, to save the time
  std::size_t depth = 0;
  for (path[0] = &root_; nodes_[*path[depth]].item == no_index; ++depth)
    path[depth + 1] = &child_towards(item, nodes_[*path[depth]]);
  const std::uint32_t leaf = *path[depth];
  if (nodes_[leaf].item != item) return;
  free_node(leaf);
  if (depth == 0) {
    root_ = no_index;
    return;
  }
  const Node& parent = nodes_[*path[--depth]];
  free_node(std::exchange(*path[depth], parent.first == leaf ? parent.second : parent.first));
  while (depth > 0) {
    Node& above = nodes_[*path[--depth]];
    above.box = nodes_[above.first].box;
    above.box.add(nodes_[above.second].box);
  }
}

}  // namespace veld::navmesh
