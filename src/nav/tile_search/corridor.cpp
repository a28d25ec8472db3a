#include "nav/tile_search/corridor.hpp"

#include <optional>

namespace veld::nav {
namespace {

/// Among routes that cost nearly the same, this picks one that makes straight for the targets.
constexpr double greed = 1.02;
constexpr int nodes_a_portal = 4;
/// Portals are few, so a route's cost may be too high by about this much.
constexpr double rival_share = 1.03;
constexpr int portals_to_join = 2;
/// Along a longer route those errors cancel, and its rivals would take much ground.
constexpr std::size_t most_taken_with_rivals = 8192;
/// The routes of a crowd are each other's rivals.
constexpr std::size_t most_routed_with_rivals = 1024;

/// Calls `visit(other, cost)` for each edge of a portal, in the two clusters that it joins.
template <class Visit>
void for_each_edge(const CorridorSearch::Job& job, Node node, const Visit& visit) {
  for (const std::uint32_t cluster :
       {node / Hierarchy::portals_a_cluster, Hierarchy::cluster_beyond(job.cells, node)}) {
    const Hierarchy::Portals portals = job.hierarchy.portals_of(job.cells, cluster);
    for (std::size_t from = 0; from < portals.count; ++from) {
      if (portals.items[from].node != node) continue;
      const Hierarchy::Costs costs = job.hierarchy.costs_from(cluster, portals, from);
      for (std::size_t to = 0; to < portals.count; ++to) visit(portals.items[to], costs[to]);
    }
  }
}

/// The successors of a portal.
class PortalSteps {
 public:
  PortalSteps(const CorridorSearch::Job& job, const Corridor& targets) : job_(job) {
    const Clusters layout(job.cells);
    std::optional<TileRange> box;
    for (std::uint32_t cluster = targets.clusters.next(0); cluster < layout.count();
         cluster = targets.clusters.next(cluster + 1)) {
      const TileRange range = layout.cells_of(cluster, job.cells);
      box = box.value_or(range).joined(range);
    }
    const TileRange all = box.value_or(TileRange{});
    middle_ = (centre_of(all.low) + centre_of(all.high)) * 0.5F;
    half_ = centre_of(all.high + Tile{1, 1}) - middle_;
  }

  void add_source(Node source) const {
    const Tile cell = job_.cells.cell(source);
    const Hierarchy::Portals portals =
        job_.hierarchy.portals_of(job_.cells, Clusters(job_.cells).at(cell));
    const Hierarchy::Costs costs = Hierarchy::costs_from(job_.cells, portals, cell);
    for (std::size_t i = 0; i < portals.count; ++i)
      offer(portals.items[i], portals.items[i].node, costs[i]);
  }

  int operator()(Node node) const {
    const double so_far = job_.search.records[node].cost;
    for_each_edge(job_, node, [&](const Hierarchy::Portal& other, float cost) {
      offer(other, node, so_far + cost);
    });
    return nodes_a_portal;
  }

 private:
  void offer(const Hierarchy::Portal& portal, Node parent, double cost) const {
    if (cost != TileMap::wall)
      job_.search.offer(portal.node, parent, cost, [&] { return estimate(portal.point); });
  }

  /// To the box round the targets.
  [[nodiscard]] double estimate(Vec3 point) const {
    const Vec3 offset = job_.cells.nearest_image(point, middle_) - middle_;
    const Vec3 gap{std::max(std::abs(offset.x) - half_.x, 0.0F),
                   std::max(std::abs(offset.y) - half_.y, 0.0F)};
    return greed * job_.cells.least_cost() * distance_between(gap, {});
  }

  const CorridorSearch::Job& job_;
  Vec3 middle_;
  Vec3 half_;
};

void list_regions(const CorridorSearch::Job& job, Array<Regions::Label>& regions) {
  regions.clear();
  for (const Node source : job.sources) {
    if (source != no_node) regions.push_back(job.cells.regions.labels[source]);
  }
  std::ranges::sort(regions);
}

/// Adds the whole routes to the portals that are marked. A parent is taken before its children, so
/// one pass from the last finds them all.
void add_marked(const CorridorSearch::Job& job, Bits& on_routes) {
  for (std::size_t i = job.search.taken.size(); i-- > 0;) {
    const Node portal = job.search.taken[i];
    if (!on_routes.has(portal)) continue;
    on_routes.set(job.search.parents[portal], true);
    const Tile cell = Hierarchy::cell_near(job.cells, portal);
    job.corridor.add(job.cells, TileRange{cell, cell}.widened(job.margin));
  }
}

/// Where a route joins from elsewhere that is nearly as good, only the cells can tell which is
/// better. One that has merely run alongside does not count.
void mark_rivals(const CorridorSearch::Job& job, Bits& on_routes) {
  const AStar& search = job.search;
  const auto comes_from_elsewhere = [&](Node portal) {
    for (int back = 0; back < portals_to_join; ++back) portal = search.parents[portal];
    return !job.corridor.holds(job.cells, Hierarchy::cell_near(job.cells, portal));
  };
  for (const Node portal : search.taken) {
    if (!on_routes.has(portal)) continue;
    const double best = search.records[portal].cost;
    for_each_edge(job, portal, [&](const Hierarchy::Portal& other, float cost) {
      const double before = search.records[other.node].cost;
      if (search.has_taken(other.node) && before < best && before + cost <= rival_share * best &&
          comes_from_elsewhere(other.node)) {
        on_routes.set(other.node, true);
      }
    });
  }
}

/// Returns the nodes that it spent.
std::int64_t add_routes(const CorridorSearch::Job& job, const Corridor& targets, Bits& on_routes) {
  const Array<Node>& taken = job.search.taken;
  on_routes.clear_all(std::size_t{Clusters(job.cells).count()} * Hierarchy::portals_a_cluster);
  for (const Node portal : taken) {
    on_routes.set(portal, targets.clusters.has(portal / Hierarchy::portals_a_cluster) ||
                              targets.clusters.has(Hierarchy::cluster_beyond(job.cells, portal)));
  }
  add_marked(job, on_routes);
  std::size_t spent = taken.size() / 4;
  if (const std::size_t routed = on_routes.count();
      taken.size() <= most_taken_with_rivals && routed <= most_routed_with_rivals) {
    mark_rivals(job, on_routes);
    add_marked(job, on_routes);
    spent += routed * nodes_a_portal;
  }
  return static_cast<std::int64_t>(spent);
}

}  // namespace

void Corridor::add(const Cells& cells, TileRange range) {
  if (is_whole()) return;
  Clusters(cells).for_each_in(range, cells,
                              [&](std::uint32_t cluster) { clusters.set(cluster, true); });
}

bool Corridor::is_most_of_map(const Cells& cells) const {
  return is_whole() || clusters.count() > Clusters(cells).count() / 2;
}

/// Each row of a run of clusters may begin and end in the middle of a page.
std::size_t Corridor::most_pages(const Cells& cells) const {
  if (is_whole()) return cells.costs.size() / page_size + 1;
  const Clusters layout(cells);
  std::size_t in_a_row = 0;
  for (std::uint32_t cluster = clusters.next(0); cluster < layout.count();
       cluster = clusters.next(cluster + 1)) {
    const bool begins_run =
        cluster % static_cast<std::uint32_t>(layout.columns) == 0 || !clusters.has(cluster - 1);
    in_a_row += cluster_side + (begins_run ? 2 * page_size : 0);
  }
  return in_a_row * cluster_side / page_size;
}

void CorridorSearch::start(const Cells& cells, AStar& search) {
  search.make_room(std::size_t{Clusters(cells).count()} * Hierarchy::portals_a_cluster);
  search.forget();
  next_source = next_target = 0;
}

bool CorridorSearch::run(const Job& job, std::int64_t& budget) {
  const Cells& cells = job.cells;
  const PortalSteps steps(job, targets);
  for (; next_source < job.sources.size(); ++next_source) {
    const Node source = job.sources[next_source];
    if (budget <= 0) return false;
    if (source == no_node) continue;
    steps.add_source(source);
    job.corridor.add(cells, TileRange{cells.cell(source), cells.cell(source)}.widened(job.margin));
    budget -= nodes_a_source;
  }

  list_regions(job, regions);
  const std::uint32_t count = Clusters(cells).count();
  for (; (next_target = targets.clusters.next(next_target)) < count; ++next_target, --budget) {
    if (budget <= 0) return false;
    const Hierarchy::Portals portals = job.hierarchy.portals_of(cells, next_target);
    for (const Hierarchy::Portal& portal : portals.all()) {
      const Regions::Label region = cells.regions.labels[cells.node(portal.cell)];
      if (job.search.has_taken(portal.node) || !std::ranges::binary_search(regions, region))
        continue;
      const AStar::Progress progress = job.search.run(portal.node, budget, steps);
      if (progress == AStar::Progress::paused) return false;
      if (progress == AStar::Progress::arrived) budget -= steps(portal.node);
    }
  }
  next_target = count;
  budget -= add_routes(job, targets, on_routes);
  return true;
}

}  // namespace veld::nav
