#include "nav/mesh/backward_search.hpp"

namespace veld::navmesh {
namespace {

/// Costs that differ by less than this share count as equal. More than rounding would save little
/// time, and would bend ways round the corners of tiles.
constexpr float same_share = 2e-6F;
/// It takes memory for so many nodes at once, so that on a small mesh only a first search
/// allocates.
constexpr std::size_t most_reserved = 4096;

}  // namespace

void BackwardSearch::begin(Aim aim) {
  aim_ = aim;
  revision_ = graph_->revision;
  seekers_polygon_ = no_index;
  best_ = {};
  nodes_.clear();
  goals_.clear();
  queue_.clear();
  corridors_.bends.clear();
  by_portal_.resize(graph_->portals.size(), no_index);
  goals_by_polygon_.resize(graph_->polygons.size(), no_index);
  const std::size_t goals =
      aim == Aim::among_goals
          ? std::min(graph_->edges.size() + graph_->polygons.size(), most_reserved)
          : 1;
  const std::size_t nodes = std::min(2 * graph_->portals.size(), most_reserved) + goals;
  goals_.reserve(goals);
  nodes_.reserve(nodes);
  queue_.reserve(nodes);
  corridors_.bends.reserve(3 * nodes);
}

void BackwardSearch::reset(const MeshSpot& seeker) {
  begin(Aim::seeker);
  seeker_ = plan_of(seeker.position, graph_->up);
  seekers_polygon_ = seeker.polygon;
}

Index BackwardSearch::newest_by(Index portal) const {
  const Index node = portal < by_portal_.size() ? by_portal_[portal] : no_index;
  return node < size() && nodes_[node].portal == portal ? node : no_index;
}

Index BackwardSearch::newest_goal_in(Index polygon) const {
  const Index node = polygon < goals_by_polygon_.size() ? goals_by_polygon_[polygon] : no_index;
  return node < size() && is_goal(node) && nodes_[node].polygon == polygon ? node : no_index;
}

void BackwardSearch::add(SearchNode node) {
  const Index index = size();
  const bool ends = node.portal == no_index;
  node.sibling = ends ? newest_goal_in(node.polygon) : newest_by(node.portal);
  nodes_.push_back(node);
  (ends ? goals_by_polygon_[node.polygon] : by_portal_[node.portal]) = index;
  if (node.polygon == seekers_polygon_) {
    const float cost = corridors_.cost_from(node.corridor, seeker_);
    if (cost < best_.cost) best_ = {index, cost};
  }
  queue_.emplace_back(node.key, index);
  std::push_heap(queue_.begin(), queue_.end(), std::greater());
}

void BackwardSearch::add_goal(const MeshSpot& spot, float cost) {
  goals_.push_back(spot);
  add({.polygon = spot.polygon,
       .next = static_cast<Index>(goals_.size() - 1),
       .corridor = corridors_.start_at(plan_of(spot.position, graph_->up), cost,
                                       view_.cost_of(spot.polygon)),
       .key = cost});
}

/// Where the cheapest way crosses the last portal of a corridor, and the cost from there. With no
/// seeker, the middle is the fairest place for a crossing that `is_fixed` for all ways.
Bend BackwardSearch::crossing(const Corridor& corridor, const Portal& portal, bool is_fixed) const {
  const Point2 from = portal.right.at;
  const Point2 span = portal.left.at - from;
  if (aim_ != Aim::seeker) {
    const Point2 point = is_fixed
                             ? from + span * 0.5F
                             : nearest_on(from, portal.left.at, corridors_.bends[corridor.apex].at);
    return {point, corridors_.cost_from(corridor, point)};
  }
  // A way that has to come back is as long as one to the seeker's mirror image.
  const float behind = cross(span, seeker_ - from);
  const Point2 image =
      behind > 0 ? seeker_ - leftward(span) * (2 * behind / square(span)) : seeker_;
  const Index bend = corridors_.bend_for(corridor, image);
  const Point2 root = corridors_.bends[bend].at;
  const float ours = std::abs(cross(span, root - from));
  const float sum = ours + std::abs(behind);
  const Point2 point =
      nearest_on(from, portal.left.at, sum > 0 ? root + (image - root) * (ours / sum) : root);
  return {point, corridors_.cost_by(bend, corridor.weight, point)};
}

/// Whether no node of its portal, in either direction, is as good. Those that it beats are spent.
bool BackwardSearch::admit(const SearchNode& node, bool by_key) {
  const auto beats = [&](const SearchNode& one, const SearchNode& other, float slack) {
    if (one.key > other.key + slack) return false;
    const std::size_t left = one.portal == other.portal ? 0 : 2;
    return by_key ||
           (one.costs[left] <= other.costs[0] + slack && one.costs[1] <= other.costs[1] + slack &&
            one.costs[2 - left] <= other.costs[2] + slack);
  };
  const Portal& portal = graph_->portals[node.portal];
  const std::array lists{newest_by(node.portal),
                         portal.link == no_index ? newest_by(portal.twin) : no_index};
  const float slack = same_share * std::abs(node.costs[1]);
  for (const Index newest : lists) {
    for (Index i = newest; i != no_index; i = nodes_[i].sibling) {
      if (beats(nodes_[i], node, slack)) return false;
    }
  }
  for (const Index newest : lists) {
    for (Index i = newest; i != no_index; i = nodes_[i].sibling) {
      if (beats(node, nodes_[i], 0)) nodes_[i].stage = SearchNode::spent;
    }
  }
  return true;
}

/// For whoever comes in by the twin of `portal`, and goes on by the node `from`.
void BackwardSearch::extend(Index from, const Portal& portal) {
  const Corridor before = nodes_[from].corridor;
  const std::size_t bend_count = corridors_.bends.size();
  const Portal& twin = graph_->portals[portal.twin];
  const float weight = view_.cost_of(portal.to);
  const bool is_walked = portal.link == no_index;
  // A funnel knows nothing of costs, so where they change it starts again from one point.
  const bool restarts = !is_walked || weight != before.weight;
  const bool by_key = restarts || aim_ == Aim::among_goals;
  SearchNode node{.polygon = portal.to, .portal = portal.twin, .next = from};
  Bend point{twin.left.at};
  if (is_walked) {
    node.corridor = corridors_.through(before, portal);
    point = crossing(node.corridor, portal, by_key);
  } else {
    const MeshLink& link = graph_->links[portal.link];
    const Vec3 span = link.to - link.from;
    const float size = std::sqrt(span.x * span.x + span.y * span.y + span.z * span.z);
    point.cost = corridors_.cost_from(before, portal.left.at) + view_.link_cost(portal.link) * size;
  }
  if (restarts) node.corridor = corridors_.start_at(point.at, point.cost, weight);
  if (restarts && is_walked) node.corridor = corridors_.through(node.corridor, portal);
  node.costs = {corridors_.bends[node.corridor.left].cost,
                corridors_.cost_from(node.corridor, (twin.left.at + twin.right.at) * 0.5F),
                corridors_.bends[node.corridor.right].cost};
  if (aim_ == Aim::seeker) {
    node.key = point.cost + view_.cheapest() * length(seeker_ - point.at);
  } else {
    node.key = by_key ? point.cost : std::min({point.cost, node.costs[0], node.costs[2]});
  }
  if (admit(node, by_key)) {
    add(node);
  } else {
    corridors_.bends.resize(bend_count);
  }
}

void BackwardSearch::drop_spent() {
  while (!queue_.empty() && nodes_[queue_.front().second].stage == SearchNode::spent) {
    std::pop_heap(queue_.begin(), queue_.end(), std::greater());
    queue_.pop_back();
  }
}

bool BackwardSearch::enters(Index polygon) const {
  if (!knows(polygon)) return false;
  if (aim_ == Aim::among_goals) return has_goal_in(polygon) || !view_.is_open_ground(polygon);
  return aim_ == Aim::everywhere || polygon == seekers_polygon_ ||
         graph_->polygons[polygon].portals.count > 1;
}

void BackwardSearch::step() {
  if (queue_.empty()) return;
  const Index node = queue_.front().second;
  const Index polygon = nodes_[node].polygon;
  nodes_[node].stage = SearchNode::spent;
  drop_spent();
  if (!knows(polygon)) return;
  const Run run = graph_->polygons[polygon].portals;
  for (Index out = run.first; out < run.first + run.count; ++out) {
    const Portal& portal = graph_->portals[out];
    if (out != nodes_[node].portal && enters(portal.to) &&
        view_.is_open(graph_->portals[portal.twin]))
      extend(node, portal);
  }
  drop_spent();
}

void BackwardSearch::choose_among(Index newest, Point2 point, Choice& best) const {
  for (Index node = newest; node != no_index; node = nodes_[node].sibling) {
    const float cost = corridors_.cost_from(nodes_[node].corridor, point);
    if (cost < best.cost || (cost == best.cost && node < best.node)) best = {node, cost};
  }
}

Choice BackwardSearch::choose_goal(Index polygon, Point2 point) const {
  Choice best;
  if (knows(polygon)) choose_among(newest_goal_in(polygon), point, best);
  return best;
}

Choice BackwardSearch::choose(Index polygon, Point2 point) const {
  Choice best = choose_goal(polygon, point);
  const Run run = knows(polygon) ? graph_->polygons[polygon].portals : Run{};
  for (Index portal = run.first; portal < run.first + run.count; ++portal) {
    choose_among(newest_by(portal), point, best);
  }
  return best;
}

}  // namespace veld::navmesh
