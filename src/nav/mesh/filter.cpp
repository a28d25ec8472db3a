#include "nav/mesh/filter.hpp"

namespace veld::navmesh {
namespace {

void label_regions(Filter& filter, const GraphView& view) {
  const Graph& graph = view.graph();
  filter.regions.assign(graph.polygons.size(), no_index);
  filter.rows.clear();
  for (Index seed = 0; seed < graph.polygons.size(); ++seed) {
    if (filter.regions[seed] != no_index) continue;
    filter.regions[seed] = static_cast<Index>(filter.rows.size());
    filter.rows.push_back(no_index);
    for (filter.waiting.assign(1, seed); !filter.waiting.empty();) {
      const Index polygon = filter.waiting.back();
      filter.waiting.pop_back();
      for (const Portal& portal : graph.portals_of(polygon)) {
        if (filter.regions[portal.to] != no_index || !view.is_open(portal) ||
            !view.is_open(graph.portals[portal.twin]))
          continue;
        filter.regions[portal.to] = filter.regions[seed];
        filter.waiting.push_back(portal.to);
      }
    }
  }
}

void list_one_ways(Filter& filter, const GraphView& view) {
  filter.row_count = 0;
  filter.one_ways.clear();
  const auto row_of = [&](Index polygon) {
    Index& row = filter.rows[filter.regions[polygon]];
    if (row == no_index) row = filter.row_count++;
    return row;
  };
  for (Index polygon = 0; polygon < filter.regions.size(); ++polygon) {
    for (const Portal& portal : view.graph().portals_of(polygon)) {
      if (filter.regions[polygon] == filter.regions[portal.to] || !view.is_open(portal)) continue;
      const Index from = row_of(polygon);
      filter.one_ways.emplace_back(from, row_of(portal.to));
    }
  }
  std::ranges::sort(filter.one_ways);
}

void follow_one_ways(Filter& filter) {
  const auto& ways = filter.one_ways;
  filter.leads.assign(std::size_t{filter.row_count} * filter.row_count, false);
  for (Index start = 0; start < filter.row_count; ++start) {
    for (filter.waiting.assign(1, start); !filter.waiting.empty();) {
      const Index row = filter.waiting.back();
      filter.waiting.pop_back();
      auto way = std::lower_bound(ways.begin(), ways.end(), std::pair(row, Index{0}));
      for (; way != ways.end() && way->first == row; ++way) {
        const std::size_t cell = std::size_t{start} * filter.row_count + way->second;
        if (!filter.leads[cell]) filter.waiting.push_back(way->second);
        filter.leads[cell] = true;
      }
    }
  }
}

}  // namespace

void refresh(Filter& filter, const Graph& graph) {
  filter.revision.reset();
  filter.cheapest = infinity;
  bool closes = false;
  for (const Array<float>* costs : {&filter.area_costs, &filter.link_costs}) {
    for (const float cost : *costs) {
      closes = closes || cost == infinity;
      if (cost != Filter::own_cost) filter.cheapest = std::min(filter.cheapest, cost);
    }
  }
  if (!closes) return;
  const GraphView view(graph, &filter);
  label_regions(filter, view);
  list_one_ways(filter, view);
  follow_one_ways(filter);
  filter.revision = graph.revision;
}

/// Whoever is in a closed area may cross the rest of it to get out.
bool GraphView::passes_filter(const Portal& portal) const {
  const Index area = graph_->polygons[portal.to].area;
  const bool may_enter = filter_->of_area(area) < infinity;
  if (portal.link != no_index) return may_enter && filter_->of_link(portal.link) < infinity;
  return may_enter || graph_->polygons[portal.from].area == area;
}

float GraphView::filtered_cost(Index polygon) const {
  const Polygon& own = graph_->polygons[polygon];
  const float cost = filter_->of_area(own.area);
  return cost_among(filter_->cost_maps,
                    cost == Filter::own_cost || cost == infinity ? own.cost : cost,
                    to_point(raised(own.centre, 0, graph_->up)));
}

bool GraphView::leads_to(Index from, Index to) const {
  if (!has_own_regions()) return navmesh::leads_to(*graph_, from, to);
  if (filter_->regions[from] == filter_->regions[to]) return true;
  const Index start = filter_->rows[filter_->regions[from]];
  const Index end = filter_->rows[filter_->regions[to]];
  return start != no_index && end != no_index &&
         filter_->leads[std::size_t{start} * filter_->row_count + end];
}

MeshSpot GraphView::nearest_reachable(Index from, Vec3 point) const {
  if (!has_own_regions()) return nearest_spot(*graph_, point, from);
  return nearest_spot(*graph_, point, from, infinity,
                      [this, from](const MeshSpot& spot) { return leads_to(from, spot.polygon); });
}

}  // namespace veld::navmesh
