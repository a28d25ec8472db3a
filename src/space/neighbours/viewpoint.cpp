#include "space/neighbours/viewpoint.hpp"

namespace veld {

bool Viewpoint::is_cut(const Bounds& box, const KdTree& tree) const {
  for (int axis = 0; axis < 3; ++axis) {
    const float across = offset(box.high, axis, tree) - offset(box.low, axis, tree);
    if (box.high[axis] - box.low[axis] - across > tree.size(axis) / 2) return true;
  }
  return false;
}

std::optional<Bounds> Viewpoint::offsets_of(const Bounds& box, const KdTree& tree) const {
  if (tree.wraps() && is_cut(box, tree)) return std::nullopt;
  return Bounds{offset(box.low, tree), offset(box.high, tree)};
}

/// It goes by the ball round the node, and is sure only if that is well clear of the view's edge.
Share Viewpoint::share_in_view(const KdTree::Node& node, const KdTree& tree) const {
  if (!half_fov) return Share::all;
  if (tree.wraps() && is_cut(node.bounds, tree)) return Share::some;
  float ahead = 0;
  float square = 0;
  float diagonal = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const float side = node.bounds.high[axis] - node.bounds.low[axis];
    const float centre = offset(node.bounds.low, axis, tree) + side / 2;
    ahead += centre * heading[axis];
    square += centre * centre;
    diagonal += side * side;
  }
  if (node.is_point()) {
    const float margin = view_margin(offset(node.bounds.low, tree), square, heading, *half_fov);
    return margin >= 0 ? Share::all : Share::none;
  }
  const float outside =
      sqrt(max(square - ahead * ahead, 0)) * half_fov->cos - ahead * half_fov->sin;
  if (abs(outside) <= sqrt(diagonal) / 2 + sqrt(square) / 400) return Share::some;
  return outside > 0 ? Share::none : Share::all;
}

}  // namespace veld
