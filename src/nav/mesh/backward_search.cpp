#include "nav/mesh/backward_search.hpp"

namespace veld::navmesh {
namespace {

/// Moves the root to a point from which all of a portal is in sight.
void take_root(Label& label, Point2 root, const Portal& portal) {
  label.base = label.cost_from(root);
  label.root = root;
  label.left = portal.left.at;
  label.right = portal.right.at;
}

/// The corner that hides all of a portal from the root, if one does.
std::optional<Point2> hiding(const Label& label, const Portal& portal) {
  const Point2 left = label.left - label.root;
  const Point2 right = label.right - label.root;
  const Point2 new_left = portal.left.at - label.root;
  const Point2 new_right = portal.right.at - label.root;
  if (cross(left, new_right) > 0 && cross(left, new_left) >= 0) return label.left;
  if (cross(right, new_left) < 0 && cross(right, new_right) <= 0) return label.right;
  return std::nullopt;
}

/// Narrows the rays to a portal, after turning what corners hide it. The label came through
/// `before`.
void look_through(Label& label, const Portal& before, const Portal& portal) {
  for (int turns = 0; turns < 2; ++turns) {
    const std::optional<Point2> corner = hiding(label, portal);
    if (!corner) break;
    take_root(label, *corner, before);
  }
  if (cross(label.left - label.root, portal.left.at - label.root) <= 0) label.left = portal.left.at;
  if (cross(label.right - label.root, portal.right.at - label.root) >= 0)
    label.right = portal.right.at;
}

}  // namespace

float Label::cost_from(Point2 point) const {
  const Point2 offset = point - root;
  const bool round_left = cross(left - root, offset) > 0;
  if (!round_left && cross(right - root, offset) >= 0) return base + weight * length(offset);
  const Point2 corner = round_left ? left : right;
  return base + weight * (length(corner - root) + length(point - corner));
}

void BackwardSearch::reset(std::optional<Point2> seeker) {
  if (++round_ == 0) {
    labels_.clear();
    round_ = 1;
  }
  seeker_ = seeker;
  revision_ = graph_->revision;
  first_goal_ = static_cast<Index>(graph_->portals.size());
  labels_.reserve(graph_->portals.size() + 1);
  labels_.resize(graph_->portals.size());
  last_goals_.resize(graph_->polygons.size(), no_index);
  goals_.clear();
  queue_.clear();
  queue_.reserve(graph_->portals.size() + 1);
}

Index BackwardSearch::last_goal_in(Index polygon) const {
  if (goals_.empty() || polygon >= last_goals_.size()) return no_index;
  const Index node = last_goals_[polygon];
  return is_goal(node) && node < labels_.size() && goal(node).polygon == polygon ? node : no_index;
}

void BackwardSearch::add_goal(const MeshSpot& spot, float cost) {
  const auto node = static_cast<Index>(labels_.size());
  const Point2 point = plan_of(spot.position, graph_->up);
  goals_.push_back({spot, last_goal_in(spot.polygon)});
  last_goals_[spot.polygon] = node;
  labels_.emplace_back();
  enqueue(node, {point, point, point, cost, view_.cost_of(spot.polygon), cost});
}

void BackwardSearch::enqueue(Index node, const Label& label) {
  labels_[node] = label;
  labels_[node].round = round_;
  labels_[node].settled = false;
  queue_.emplace_back(label.key, node);
  std::push_heap(queue_.begin(), queue_.end(), std::greater());
}

/// Where the way most likely crosses a portal.
Point2 BackwardSearch::crossing(Point2 root, const Portal& portal) const {
  const Point2 from = portal.right.at;
  const Point2 span = portal.left.at - from;
  if (!seeker_) return from + span * 0.5F;
  // The shortest way between two points by a line divides as their distances from it do.
  const float ours = std::abs(cross(span, root - from));
  const float sum = ours + std::abs(cross(span, *seeker_ - from));
  return nearest_on(from, portal.left.at, sum > 0 ? root + (*seeker_ - root) * (ours / sum) : root);
}

/// The label for whoever comes in by the twin of `portal`, and goes on by `node`.
Label BackwardSearch::through(Index node, const Portal& portal) const {
  Label label = labels_[node];
  const float weight = view_.cost_of(portal.to);
  Point2 point{};
  if (portal.link == no_index) {
    // Nothing hides a portal from a goal in its own polygon.
    look_through(label, is_goal(node) ? portal : graph_->portals[graph_->portals[node].twin],
                 portal);
    point = crossing(label.root, portal);
    if (weight != label.weight) take_root(label, point, portal);
  } else {
    const MeshLink& link = graph_->links[portal.link];
    const Vec3 span = link.to - link.from;
    const float size = std::sqrt(span.x * span.x + span.y * span.y + span.z * span.z);
    point = graph_->portals[portal.twin].left.at;
    label = {point, point, point,
             label.cost_from(portal.left.at) + view_.link_cost(portal.link) * size};
  }
  label.weight = weight;
  label.key = label.cost_from(point) + (seeker_ ? view_.cheapest() * length(*seeker_ - point) : 0);
  return label;
}

/// A portal is crossed in one direction only, so no way doubles back through it.
bool BackwardSearch::is_due(Index node) const {
  if (was_settled(node)) return false;
  if (is_goal(node)) return knows(goal(node).polygon);
  const Portal& portal = graph_->portals[node];
  return portal.laid <= revision_ && graph_->portals[portal.twin].laid <= revision_ &&
         !was_settled(portal.twin);
}

void BackwardSearch::drop_spent() {
  while (!queue_.empty() && !is_due(queue_.front().second)) {
    std::pop_heap(queue_.begin(), queue_.end(), std::greater());
    queue_.pop_back();
  }
}

Index BackwardSearch::step() {
  const Index node = queue_.front().second;
  std::pop_heap(queue_.begin(), queue_.end(), std::greater());
  queue_.pop_back();
  labels_[node].settled = true;
  const Run run = graph_->polygons[polygon_of(node)].portals;
  for (Index out = run.first; out < run.first + run.count; ++out) {
    const Index in = graph_->portals[out].twin;
    if (!view_.is_open(graph_->portals[in]) || !knows(graph_->portals[out].to) || !is_due(in))
      continue;
    Label label = through(node, graph_->portals[out]);
    label.next = node;
    if (labels_[in].round != round_ || label.key < labels_[in].key) enqueue(in, label);
  }
  drop_spent();
  return node;
}

Choice BackwardSearch::choose_goal(Index polygon, Point2 point) const {
  Choice best;
  if (!knows(polygon)) return best;
  for (Index node = last_goal_in(polygon); node != no_index;
       node = goals_[node - first_goal_].sibling) {
    const float cost = labels_[node].cost_from(point);
    if (cost <= best.cost) best = {node, cost};
  }
  return best;
}

Choice BackwardSearch::choose(Index polygon, Point2 point) const {
  if (!knows(polygon)) return {};
  Choice best = choose_goal(polygon, point);
  const Run run = graph_->polygons[polygon].portals;
  for (Index node = run.first; node < run.first + run.count; ++node) {
    if (!settled(node)) continue;
    const float cost = labels_[node].cost_from(point);
    if (cost < best.cost) best = {node, cost};
  }
  return best;
}

}  // namespace veld::navmesh
