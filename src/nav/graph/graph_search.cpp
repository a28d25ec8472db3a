#include "nav/graph/graph_search.hpp"

namespace veld::nav {

void GraphSearch::start(const GraphData& data, AStar& search, FoundWay& way) {
  way.reset();
  version = data.version;
  nearest = from;
  search.start(from);
  if (!or_nearest && data.island_of(from) != data.island_of(to)) way.status = Status::no_way;
}

void GraphSearch::run(const GraphData& data, AStar& search, FoundWay& way, std::int64_t& budget) {
  while (way.status == Status::searching) {
    const AStar::Progress progress =
        search.run(to, budget, [&](Node node) { return expand(data, search, node); });
    if (progress == AStar::Progress::paused) return;
    if (progress == AStar::Progress::arrived && trace(data, search, to, way)) {
      way.status = Status::found;
    } else if (version != data.version) {
      start(data, search, way);
    } else {
      const bool is_near = or_nearest && trace(data, search, nearest, way);
      way.status = is_near ? Status::nearest : Status::no_way;
    }
  }
}

int GraphSearch::expand(const GraphData& data, AStar& search, Node node) {
  const auto to_goal = [&](Node waypoint) {
    return distance_between(data.positions[waypoint], data.positions[to]);
  };
  if (or_nearest && to_goal(node) < to_goal(nearest)) nearest = node;
  const double so_far = search.records[node].cost;
  for (const GraphData::Link& link : data.links[node]) {
    const float cost =
        entry_costs.empty() || entry_costs[link.to] == 0 ? link.cost : entry_costs[link.to];
    if (link.cost == TileMap::wall || cost == TileMap::wall) continue;
    constexpr double obstructed_cost = 16;
    const bool is_obstructed =
        std::binary_search(obstructed.begin(), obstructed.end(), std::pair(node, link.to));
    search.offer(link.to, node, so_far + link.length * cost * (is_obstructed ? obstructed_cost : 1),
                 [&] { return std::min(data.least_cost, least_entry_cost) * to_goal(link.to); });
  }
  return 1 + static_cast<int>(data.links[node].size() / 16);
}

/// Whether the way to `last` is still open.
bool GraphSearch::trace(const GraphData& data, const AStar& search, Node last,
                        FoundWay& way) const {
  way.waypoints.assign(1, last);
  for (Node node = last; node != from; node = search.parents[node]) {
    const GraphData::Link* const link = data.find(search.parents[node], node);
    if (link->cost == TileMap::wall) return false;
    way.length += link->length;
    way.cost += link->length * link->cost;
    way.waypoints.push_back(search.parents[node]);
  }
  std::reverse(way.waypoints.begin(), way.waypoints.end());
  for (const Node node : way.waypoints) way.points.push_back(data.positions[node]);
  return true;
}

}  // namespace veld::nav
