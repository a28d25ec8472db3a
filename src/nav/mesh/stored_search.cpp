// A search in an archive: its goals, bends and nodes. The queue and the lists follow from those.

#include "nav/mesh/backward_search.hpp"
#include "nav/mesh/stored.hpp"

namespace veld {

template <>
inline constexpr bool is_packed<navmesh::Bend> = true;
template <>
inline constexpr bool is_packed<navmesh::SearchNode> = true;
static_assert(sizeof(navmesh::Bend) == 16 && sizeof(navmesh::SearchNode) == 52);

namespace navmesh {

void BackwardSearch::check_read(Archive& archive) const {
  // No sum that a search makes of these overflows.
  const auto is_cost = [](float cost) { return std::abs(cost) <= 1e30F; };
  archive.require(revision_ <= graph_->revision, "a field");
  const Array<Bend>& bends = corridors_.bends;
  for (const MeshSpot& goal : goals_) archive.require(is_on(*graph_, goal), "a field's goal");
  for (Index i = 0; i < bends.size(); ++i) {
    const auto& [at, cost, next] = bends[i];
    archive.require(in_range(at) && is_cost(cost) && (next < i || next == no_index),
                    "a field's corner");
  }
  const auto leads_to_apex = [&](Index bend, Index apex) {
    while (bend < bends.size() && bend != apex) bend = bends[bend].next;
    return bend < bends.size();
  };
  for (Index i = 0; i < size(); ++i) {
    const SearchNode& node = nodes_[i];
    const auto [apex, left, right, weight] = node.corridor;
    archive.require(node.polygon < graph_->polygons.size() &&
                        (is_goal(i) ? node.next < goals_.size()
                                    : node.next < i && node.portal < graph_->portals.size()),
                    "a field's way");
    archive.require(leads_to_apex(left, apex) && leads_to_apex(right, apex) &&
                        is_fit_cost(weight) && is_cost(node.key) &&
                        std::ranges::all_of(node.costs, is_cost) && node.stage <= SearchNode::spent,
                    "a field's node");
  }
}

void BackwardSearch::transfer(Archive& archive) {
  Aim aim = aim_;
  archive.choice(aim, Aim::among_goals);
  if (archive.reads()) begin(aim);
  archive(revision_, goals_, corridors_.bends, nodes_);
  if (!archive.reads()) return;
  if (archive.validates()) check_read(archive);
  std::fill(by_portal_.begin(), by_portal_.end(), no_index);
  std::fill(goals_by_polygon_.begin(), goals_by_polygon_.end(), no_index);
  for (Index i = 0; i < size(); ++i) {
    SearchNode& node = nodes_[i];
    node.sibling =
        std::exchange(is_goal(i) ? goals_by_polygon_[node.polygon] : by_portal_[node.portal], i);
    if (node.stage == SearchNode::waiting) queue_.emplace_back(node.key, i);
  }
  std::make_heap(queue_.begin(), queue_.end(), std::greater());
}

}  // namespace navmesh
}  // namespace veld
