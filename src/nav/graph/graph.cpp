#include <utility>

#include "base/boxed.hpp"
#include "base/float_mode.hpp"
#include "nav/graph/graph_data.hpp"
#include "veld/nav.hpp"

template class veld::Boxed<veld::nav::GraphData>;

namespace veld::nav {

void GraphData::require(Node waypoint) const {
  if (waypoint < positions.size()) return;
  throw Error("there is no waypoint " + std::to_string(waypoint) + ": the graph has " +
              std::to_string(positions.size()) + ", numbered from 0");
}

const GraphData::Link* GraphData::find(Node from, Node to) const {
  if (from >= links.size()) return nullptr;
  const auto found = std::ranges::find(links[from], to, &Link::to);
  return found == links[from].end() ? nullptr : &*found;
}

void GraphData::link(Node from, Node to, float cost) {
  require(from);
  require(to);
  if (!(cost > 0)) throw Error("the cost of a link must be above 0");
  const StandardFloatMode mode;
  Array<Link>& out = links[from];
  const auto known = std::find_if(out.begin(), out.end(), [&](Link link) { return link.to == to; });
  if (known == out.end()) {
    out.push_back({to, cost, distance_between(positions[from], positions[to])});
  } else {
    known->cost = cost;
  }
  least_cost = std::min(least_cost, cost);
  ++version;

  Node low = island_of(from);
  Node high = island_of(to);
  if (low == high) return;
  if (heights[low] > heights[high]) std::swap(low, high);
  islands[low] = high;
  if (heights[low] == heights[high]) ++heights[high];
}

Waypoint Graph::add(Vec3 position) {
  require_finite_point(position, "a waypoint");
  const auto waypoint = static_cast<Waypoint>(size());
  data_->links.resize(size() + 1);
  data_->heights.resize(size() + 1);
  data_->islands.resize(size() + 1, waypoint);
  data_->positions.push_back(position);
  return waypoint;
}

void Graph::link(Waypoint a, Waypoint b, float cost) {
  data_->link(a, b, cost);
  data_->link(b, a, cost);
}

void Graph::link_one_way(Waypoint from, Waypoint to, float cost) { data_->link(from, to, cost); }

std::size_t Graph::size() const { return data_->positions.size(); }

Vec3 Graph::position(Waypoint waypoint) const {
  data_->require(waypoint);
  return data_->positions[waypoint];
}

Waypoint Graph::nearest(Vec3 point) const {
  require_finite_point(point, "the point");
  const StandardFloatMode mode;
  Waypoint best = 0;
  double least = distance_between(point, position(best));
  for (Waypoint waypoint = 1; waypoint < size(); ++waypoint) {
    const double distance = distance_between(point, data_->positions[waypoint]);
    if (distance >= least) continue;
    best = waypoint;
    least = distance;
  }
  return best;
}

}  // namespace veld::nav
