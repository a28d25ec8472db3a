// A navmesh with the costs and gates of some agents. The geometry stays the mesh's own.
#pragma once

#include "nav/mesh/graph.hpp"
#include "space/influence/cost_map.hpp"

namespace veld::navmesh {

struct Filter {
  /// Leaves an area or a link the cost that the mesh gives it. `infinity` closes one.
  static constexpr float own_cost = 0;

  Array<float> area_costs;
  Array<float> link_costs;
  std::span<const CostMap> cost_maps;
  std::uint32_t changes = 0;  // of the cost maps

  // What `refresh` derives.
  float cheapest = infinity;
  std::optional<std::uint32_t> revision;  // of the graph; none if it closes nothing
  Array<Index> regions;                   // of each polygon
  Array<Index> rows;                      // of each region in `leads`, if it has a one-way portal
  Array<bool> leads;
  Index row_count = 0;

  // Scratch.
  Array<Index> waiting;
  Array<std::pair<Index, Index>> one_ways;

  [[nodiscard]] float of_area(Index area) const {
    return area < area_costs.size() ? area_costs[area] : own_cost;
  }
  [[nodiscard]] float of_link(Index link) const {
    return link < link_costs.size() ? link_costs[link] : own_cost;
  }
};

/// Call it whenever the costs or the graph have changed.
void refresh(Filter& filter, const Graph& graph);

/// All that walks or searches reads what is open, and what it costs, from this.
class GraphView {
 public:
  explicit GraphView(const Graph& whole, const Filter* filter = nullptr)
      : graph_(&whole), filter_(filter) {}
  explicit GraphView(const NavMesh& mesh) : GraphView(mesh.graph(), mesh.filter()) {}

  [[nodiscard]] const Graph& graph() const { return *graph_; }

  [[nodiscard]] bool is_open(const Portal& portal) const {
    return portal.open && (filter_ == nullptr || passes_filter(portal));
  }
  [[nodiscard]] bool passable(const Edge& edge) const {
    return edge.portal != no_index && is_open(graph_->portals[edge.portal]);
  }
  [[nodiscard]] bool is_open_ground(Index polygon) const {
    const Index area = graph_->polygons[polygon].area;
    return graph_->areas[area].open && (filter_ == nullptr || filter_->of_area(area) < infinity);
  }

  [[nodiscard]] float cost_of(Index polygon) const {
    return filter_ == nullptr ? graph_->polygons[polygon].cost : filtered_cost(polygon);
  }
  [[nodiscard]] float link_cost(Index link) const {
    const float cost = filter_ == nullptr ? Filter::own_cost : filter_->of_link(link);
    return cost == Filter::own_cost || cost == infinity ? graph_->links[link].cost : cost;
  }
  /// No area or link costs less.
  [[nodiscard]] float cheapest() const {
    return filter_ == nullptr ? graph_->cheapest : std::min(graph_->cheapest, filter_->cheapest);
  }
  [[nodiscard]] std::uint32_t revision() const {
    return graph_->revision + (filter_ == nullptr ? 0 : filter_->changes);
  }

  [[nodiscard]] bool leads_to(Index from, Index to) const;
  /// Among the polygons that `from` leads to.
  [[nodiscard]] MeshSpot nearest_reachable(Index from, Vec3 point) const;

 private:
  [[nodiscard]] bool has_own_regions() const {
    return filter_ != nullptr && filter_->revision == graph_->revision;
  }
  [[nodiscard]] bool passes_filter(const Portal& portal) const;
  [[nodiscard]] float filtered_cost(Index polygon) const;

  const Graph* graph_;
  const Filter* filter_;
};

}  // namespace veld::navmesh
