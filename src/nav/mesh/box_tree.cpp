#include "nav/mesh/box_tree.hpp"

#include <numeric>
#include <vector>

namespace veld::navmesh {
namespace {

void add_bvh_node(BoxTree& tree, std::span<const Box> boxes, std::span<std::uint32_t> items) {
  Box box;
  for (const std::uint32_t item : items) {
    box.add(boxes[item].low);
    box.add(boxes[item].high);
  }
  const std::size_t index = tree.size();
  tree.push_back({box, items.size() == 1 ? items[0] : no_index});
  if (items.size() == 1) return;

  const Vec3 size = box.high - box.low;
  float Vec3::*axis = size.x >= size.y ? &Vec3::x : &Vec3::y;
  if (size.z > size.*axis) axis = &Vec3::z;
  const auto rank = [&](std::uint32_t i) {
    return std::pair((boxes[i].low + boxes[i].high).*axis, i);
  };
  const std::size_t half = items.size() / 2;
  std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                   [&](std::uint32_t a, std::uint32_t b) { return rank(a) < rank(b); });
  add_bvh_node(tree, boxes, items.first(half));
  tree[index].second = static_cast<std::uint32_t>(tree.size());
  add_bvh_node(tree, boxes, items.subspan(half));
}

}  // namespace

BoxTree tree_of(std::span<const Box> boxes) {
  std::vector<std::uint32_t> items(boxes.size());
  std::iota(items.begin(), items.end(), 0);
  BoxTree tree;
  tree.reserve(2 * items.size());
  if (!items.empty()) add_bvh_node(tree, boxes, items);
  return tree;
}

}  // namespace veld::navmesh
