// A search in an archive: its goals, and the labels that it has given. The queue follows from
// those.

#include "nav/mesh/backward_search.hpp"
#include "nav/mesh/stored.hpp"

namespace veld {
namespace {

struct StoredLabel {
  navmesh::Index node = 0;
  navmesh::Index next = 0;
  navmesh::Point2 root{};
  navmesh::Point2 left{};
  navmesh::Point2 right{};
  float base = 0;
  float weight = 0;
  float key = 0;
  std::uint32_t settled = 0;

  /// No sum that a search makes of these overflows.
  [[nodiscard]] bool is_sound() const {
    constexpr float dearest = 1e30F;
    return in_range(root) && in_range(left) && in_range(right) && navmesh::is_fit_cost(weight) &&
           std::abs(base) <= dearest && std::abs(key) <= dearest && settled <= 1;
  }
};
static_assert(sizeof(StoredLabel) == 48);

}  // namespace

template <>
inline constexpr bool is_packed<StoredLabel> = true;

namespace navmesh {

void BackwardSearch::transfer(Archive& archive) {
  const std::size_t count = archive.count(goals_.size(), sizeof(MeshSpot));
  if (!archive.reads()) {
    archive(revision_, first_goal_);
    for (Goal& goal : goals_) archive(goal.spot);
    return write_labels(archive);
  }
  reset();
  archive(revision_, first_goal_);
  archive.require(first_goal_ <= graph_->portals.size() && revision_ <= graph_->revision,
                  "a field");
  labels_.resize(first_goal_);
  for (std::size_t i = 0; i < count; ++i) {
    MeshSpot spot;
    archive(spot);
    archive.require(is_on(*graph_, spot), "a field's goal");
    add_goal(spot, 0);
  }
  read_labels(archive);
}

void BackwardSearch::write_labels(Archive& archive) const {
  for (Index node = 0; node < labels_.size(); ++node) {
    const Label& label = labels_[node];
    if (label.round != round_) continue;
    StoredLabel stored{node,         label.next,  label.root,
                       label.left,   label.right, label.base,
                       label.weight, label.key,   label.settled ? 1U : 0U};
    archive(stored);
  }
  StoredLabel end{.node = no_index};
  archive(end);
}

void BackwardSearch::read_labels(Archive& archive) {
  StoredLabel stored;
  for (archive(stored); stored.node != no_index; archive(stored)) {
    archive.require(stored.node < labels_.size() && stored.is_sound(), "a field's label");
    labels_[stored.node] = {stored.root, stored.left,   stored.right,
                            stored.base, stored.weight, stored.key,
                            stored.next, round_,        stored.settled != 0};
  }
  queue_.clear();
  for (Index node = 0; node < labels_.size(); ++node) {
    const Label& label = labels_[node];
    if (label.round != round_) continue;
    archive.require(is_goal(node) || was_settled(label.next), "a field's way");
    if (!label.settled) queue_.emplace_back(label.key, node);
  }
  std::make_heap(queue_.begin(), queue_.end(), std::greater());
  drop_spent();
}

}  // namespace navmesh
}  // namespace veld
