#include "base/boxed.hpp"
#include "base/float_mode.hpp"
#include "nav/searcher.hpp"

namespace veld::nav {

void Searcher::start(const Cells& cells, Vec3 from, Vec3 to, SearchRules rules) {
  a_star.make_room(cells.costs.size());
  tiles.from = flattened(from);
  tiles.to = flattened(to);
  tiles.rules = rules;
  tiles.start(cells, a_star, way);
}

void Searcher::start(const GraphData& data, Node from, Node to, SearchRules rules) {
  a_star.make_room(data.positions.size());
  graph = {.from = from, .to = to, .or_nearest = rules.nearest};
  graph.start(data, a_star, way);
}

std::int64_t Searcher::run(const Cells& cells, std::int64_t budget, const Hierarchy* hierarchy) {
  std::int64_t left = budget;
  tiles.run(cells, hierarchy, a_star, way, left);
  return budget - left;
}

std::int64_t Searcher::run(const GraphData& data, std::int64_t budget) {
  a_star.make_room(data.positions.size());
  std::int64_t left = budget;
  graph.run(data, a_star, way, left);
  return budget - left;
}

struct SearchState {
  Searcher searcher;
  Way way;
  Tile grid_size;  // 0,0 on a graph
  std::size_t graph_size = 0;

  void show() {
    const FoundWay& found = searcher.way;
    way.status = found.status;
    way.points.assign(found.points.begin(), found.points.end());
    way.smoothed.assign(found.smoothed.begin(), found.smoothed.end());
    way.waypoints.assign(found.waypoints.begin(), found.waypoints.end());
    way.length = found.length;
    way.cost = found.cost;
  }

  template <class Level>
  std::int64_t run(const Level& level, std::int64_t budget) {
    const StandardFloatMode mode;
    const std::int64_t spent = searcher.run(level, budget);
    if (searcher.way.status != Status::searching) show();
    return spent;
  }
};

void Search::start(const Grid& grid, Vec3 from, Vec3 to, SearchRules rules) {
  require_finite_point(from, "the start");
  require_finite_point(to, "the goal");
  const StandardFloatMode mode;
  state_->searcher.start(grid.cells(), from, to, rules);
  state_->grid_size = {grid.cells().columns, grid.cells().rows};
  state_->show();
}

void Search::start(const Graph& graph, Waypoint from, Waypoint to, SearchRules rules) {
  graph.data().require(from);
  graph.data().require(to);
  state_->searcher.start(graph.data(), from, to, rules);
  state_->grid_size = {};
  state_->graph_size = graph.size();
  state_->show();
}

std::int64_t Search::run(const Grid& grid, std::int64_t budget) {
  if (way().status != Status::searching) return 0;
  if (state_->grid_size != Tile{grid.cells().columns, grid.cells().rows}) {
    throw Error("this search was not started on this grid");
  }
  return state_->run(grid.cells(), budget);
}

std::int64_t Search::run(const Graph& graph, std::int64_t budget) {
  if (way().status != Status::searching) return 0;
  if (state_->grid_size != Tile{} || graph.size() < state_->graph_size) {
    throw Error("this search was not started on this graph");
  }
  state_->graph_size = graph.size();
  return state_->run(graph.data(), budget);
}

const Way& Search::way() const { return state_->way; }

Way find_way(const Grid& grid, Vec3 from, Vec3 to, SearchRules rules) {
  Search search;
  search.start(grid, from, to, rules);
  search.run(grid);
  return search.way();
}

Way find_way(const Graph& graph, Waypoint from, Waypoint to, SearchRules rules) {
  Search search;
  search.start(graph, from, to, rules);
  search.run(graph);
  return search.way();
}

}  // namespace veld::nav

template class veld::Boxed<veld::nav::SearchState>;
