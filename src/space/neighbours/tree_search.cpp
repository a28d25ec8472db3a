#include "space/neighbours/tree_search.hpp"

namespace veld {
namespace {

/// How much of a node the walls leave in sight. Those on one spot share one line.
Share share_in_sight(const KdTree::Node& node, const KdTree& tree, const Viewpoint& view,
                     Occluders& walls, bool ask_for_all) {
  constexpr std::uint32_t worth_a_test = 8;
  if (node.count() < worth_a_test) return Share::some;
  const std::optional<Bounds> box = view.offsets_of(node.bounds, tree);
  if (!box) return Share::some;
  if (node.is_point()) return walls.hide(node.best.index, box->low) ? Share::none : Share::all;
  if (ask_for_all && walls.hide_none(*box, node)) return Share::all;
  return walls.hide_all(*box, node) ? Share::none : Share::some;
}

VELD_INLINE float weight_in_view(const KdTree::Member& member, const KdTree& tree,
                                 const Viewpoint& view, Occluders* walls) {
  const bool seen =
      view.admits(member, view.square_to(member.position, tree), tree) &&
      (walls == nullptr || !walls->hide(member.data.index, view.offset(member.position, tree)));
  return seen ? member.weight : 0;
}

float count_below(std::uint32_t number, const KdTree& tree, const Viewpoint& view,
                  Occluders* walls) {
  const KdTree::Node& node = tree.node(number);
  if (!view.reaches(node.best.size, view.square_gap(node.bounds, tree))) return 0;
  Share share = view.share_of_teams(node);
  if (share != Share::none) share = std::min(share, view.share_in_view(node, tree));
  if (share == Share::none) return 0;
  if (walls != nullptr) {
    const Share in_sight = share_in_sight(node, tree, view, *walls, true);
    if (in_sight == Share::none) return 0;
    if (in_sight == Share::all) walls = nullptr;
  }
  if (share == Share::all && walls == nullptr &&
      view.reaches(node.least_size, view.square_to_farthest(node.bounds, tree))) {
    return node.weight;
  }
  if (node.upper != 0) {
    return count_below(number + 1, tree, view, walls) + count_below(node.upper, tree, view, walls);
  }
  float count = 0;
  for (const KdTree::Member& member : tree.members(node)) {
    count += weight_in_view(member, tree, view, walls);
  }
  return count;
}

}  // namespace

float count_in_view(const KdTree& tree, const Viewpoint& view, Occluders* walls) {
  if (tree.empty()) return 0;
  float count = count_below(0, tree, view, walls);
  tree.for_each_of(view.index, [&](const KdTree::Member& own) {
    count -= weight_in_view(own, tree, view, walls);
  });
  return count;
}

void TreeSearch::start(const Viewpoint& its_view, std::size_t wanted, Rank bound) {
  view = its_view;
  wanted_ = wanted;
  bound_ = bound;
  hidden_ = depth_ = waiting_count_ = kept_count_ = 0;
}

/// The worst of ranks for a node that is out of range.
VELD_INLINE Rank TreeSearch::rank_of(std::uint32_t number) const {
  const KdTree::Node& node = tree_->node(number);
  const float square = view.square_gap(node.bounds, *tree_);
  return view.reaches(node.best.size, square) ? view.rank(node.best, square) : Rank{};
}

void TreeSearch::enter(const KdTree& tree) {
  tree_ = &tree;
  if (!tree.empty()) stack_[depth_++] = {rank_of(0), 0};
}

const KdTree::Member* TreeSearch::next(Occluders* walls) {
  // Most searches end at their first line of sight, and should not pay for looking at nodes.
  constexpr std::size_t many_hidden = 3;
  while (waiting_count_ == 0 || !(waiting_[waiting_count_ - 1].rank < bound_)) {
    waiting_count_ = 0;
    if (depth_ == 0) return nullptr;
    const Branch& top = stack_[--depth_];
    if (top.rank < bound_) descend(top.node, hidden_ >= many_hidden ? walls : nullptr);
  }
  return waiting_[--waiting_count_].member;
}

/// Goes down the better half of each node, and leaves the other for later.
void TreeSearch::descend(std::uint32_t number, Occluders* walls) {
  const bool any_team = view.own_team && view.other_teams;
  for (;;) {
    const KdTree::Node& node = tree_->node(number);
    if (!any_team && view.share_of_teams(node) == Share::none) return;
    if (view.half_fov && view.share_in_view(node, *tree_) == Share::none) return;
    if (walls != nullptr && share_in_sight(node, *tree_, view, *walls, false) == Share::none)
      return;
    if (node.upper == 0) return open_leaf(node);
    const Rank lower = rank_of(number + 1);
    const Rank upper = rank_of(node.upper);
    const bool upper_first = upper < lower;
    if (!((upper_first ? upper : lower) < bound_)) return;
    stack_[depth_].rank = upper_first ? lower : upper;
    stack_[depth_].node = upper_first ? number + 1 : node.upper;
    depth_ += stack_[depth_].rank < bound_ ? 1 : 0;
    number = upper_first ? node.upper : number + 1;
  }
}

void TreeSearch::open_leaf(const KdTree::Node& leaf) {
  std::size_t count = 0;
  for (const KdTree::Member& member : tree_->members(leaf)) {
    const float square = view.square_to(member.position, *tree_);
    waiting_[count] = {view.rank(member.data, square), &member};
    const bool waits = waiting_[count].rank < bound_ && member.data.index != view.index &&
                       view.admits(member, square, *tree_);
    count += waits ? 1 : 0;
  }
  waiting_count_ = count;
  for (std::size_t next = 1; next < count && wanted_ > 0; ++next) {
    const Find find = waiting_[next];
    std::size_t slot = next;
    for (; slot > 0 && waiting_[slot - 1].rank < find.rank; --slot)
      waiting_[slot] = waiting_[slot - 1];
    waiting_[slot] = find;
  }
}

void TreeSearch::keep_last() {
  const Find& last = waiting_[waiting_count_];
  kept_count_ = std::min(kept_count_ + 1, wanted_);
  std::size_t slot = kept_count_ - 1;
  for (; slot > 0 && last.rank < kept_[slot - 1].rank; --slot) kept_[slot] = kept_[slot - 1];
  kept_[slot] = last;
  if (kept_count_ == wanted_) bound_ = kept_[wanted_ - 1].rank;
}

void TreeSearch::run(const KdTree& tree, Occluders* walls) {
  enter(tree);
  while (const KdTree::Member* const member = next(walls)) {
    if (walls != nullptr && walls->hide(member->data.index, view.offset(member->position, tree))) {
      note_hidden();
    } else {
      keep_last();
    }
  }
}

}  // namespace veld
