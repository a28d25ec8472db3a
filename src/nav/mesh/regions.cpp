// What leads where, with the areas and links as they are now.
#include "nav/mesh/graph.hpp"

namespace veld::navmesh {
namespace {

bool is_open(const Graph& graph, Index polygon) {
  return graph.areas[graph.polygons[polygon].area].open;
}

void open_portals(Graph& graph) {
  for (Portal& portal : graph.portals) {
    if (portal.link == no_index) {
      // Whoever is shut in may cross the rest of that area to get out.
      portal.open = is_open(graph, portal.to) ||
                    graph.polygons[portal.from].area == graph.polygons[portal.to].area;
    } else {
      const MeshLink& link = graph.links[portal.link];
      portal.open = link.open && (link.both_ways || !portal.backward) && is_open(graph, portal.to);
    }
  }
}

void add_region(Graph& graph, Index seed) {
  const auto region = static_cast<Index>(graph.regions.size());
  const auto first = static_cast<Index>(graph.members.size());
  const auto acquire = [&](Index polygon) {
    graph.polygons[polygon].region = region;
    graph.members.push_back(polygon);
    graph.covered.push_back(graph.covered.back() + graph.polygons[polygon].size);
  };
  acquire(seed);
  for (Index i = first; i < graph.members.size(); ++i) {
    for (const Portal& portal : graph.portals_of(graph.members[i])) {
      const bool two_way = portal.open && graph.portals[portal.twin].open;
      if (two_way && graph.polygons[portal.to].region == no_index) acquire(portal.to);
    }
  }
  graph.regions.push_back({{first, static_cast<Index>(graph.members.size()) - first}});
}

void find_regions(Graph& graph) {
  graph.regions.clear();
  graph.members.clear();
  graph.covered.assign(1, 0);
  for (Polygon& polygon : graph.polygons) polygon.region = no_index;
  for (const bool open : {true, false}) {
    for (Index i = 0; i < graph.polygons.size(); ++i) {
      if (graph.polygons[i].region == no_index && is_open(graph, i) == open) add_region(graph, i);
    }
    if (open) graph.open_members = static_cast<Index>(graph.members.size());
  }
}

/// Few regions have a one-way portal, so a table of all pairs of those is small.
void tabulate_leads(Graph& graph) {
  graph.rows = 0;
  const auto row_of = [&](Index polygon) {
    Index& row = graph.regions[graph.polygons[polygon].region].row;
    if (row == no_index) row = graph.rows++;
    return row;
  };
  auto& ways = graph.one_ways;
  ways.clear();
  for (const Portal& portal : graph.portals) {
    if (!portal.open || graph.polygons[portal.from].region == graph.polygons[portal.to].region)
      continue;
    const Index from = row_of(portal.from);
    ways.emplace_back(from, row_of(portal.to));
  }
  std::ranges::sort(ways);
  graph.leads.assign(std::size_t{graph.rows} * graph.rows, false);
  Array<Index>& waiting = graph.waiting;
  for (Index start = 0; start < graph.rows; ++start) {
    for (waiting.assign(1, start); !waiting.empty();) {
      const Index row = waiting.back();
      waiting.pop_back();
      auto way = std::lower_bound(ways.begin(), ways.end(), std::pair(row, Index{0}));
      for (; way != ways.end() && way->first == row; ++way) {
        const std::size_t cell = std::size_t{start} * graph.rows + way->second;
        if (!graph.leads[cell]) waiting.push_back(way->second);
        graph.leads[cell] = true;
      }
    }
  }
}

}  // namespace

void refresh(Graph& graph) {
  graph.fresh = false;
  graph.cheapest = infinity;
  for (Polygon& polygon : graph.polygons) {
    polygon.cost = graph.areas[polygon.area].cost;
    graph.cheapest = std::min(graph.cheapest, polygon.cost);
  }
  for (const MeshLink& link : graph.links) graph.cheapest = std::min(graph.cheapest, link.cost);
  open_portals(graph);
  find_regions(graph);
  tabulate_leads(graph);
  graph.fresh = true;
}

bool leads_to(const Graph& graph, Index from, Index to) {
  const Region& start = graph.regions[graph.polygons[from].region];
  const Region& end = graph.regions[graph.polygons[to].region];
  if (&start == &end) return true;
  if (start.row == no_index || end.row == no_index) return false;
  return graph.leads[std::size_t{start.row} * graph.rows + end.row];
}

}  // namespace veld::navmesh
