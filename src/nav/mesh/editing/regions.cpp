// What leads where, kept up as the graph changes.
//
// A flood spreads from each changed polygon, and floods that meet become one. They stop once no two
// that still spread are in the same old region, so the time follows the smaller side of a split.
#include "nav/mesh/editing/edit_steps.hpp"

namespace veld::navmesh {
namespace {

bool is_two_way(const Graph& graph, const Portal& portal) {
  return portal.open && graph.portals[portal.twin].open;
}

Index root_of(Regions& regions, Index polygon) {
  Index group = regions.group_of[polygon];
  while (regions.groups[group].parent != group) {
    Index& parent = regions.groups[group].parent;
    group = parent = regions.groups[parent].parent;
  }
  return group;
}

void spread_from(Graph& graph, Index polygon) {
  Regions& regions = graph.regions;
  const Index root = root_of(regions, polygon);
  for (const Portal& portal : graph.portals_of(polygon)) {
    if (!is_two_way(graph, portal)) continue;
    if (regions.group_of[portal.to] != no_index) {
      regions.groups[root_of(regions, portal.to)].parent = root;
    } else {
      regions.group_of[portal.to] = root;
      regions.reached.push_back(portal.to);
    }
  }
}

/// Whether two floods that still spread, from `reached[next]` on, may yet be one region.
bool is_undecided(Graph& graph, std::size_t next) {
  Regions& regions = graph.regions;
  for (Regions::Group& group : regions.groups) group.spreads = false;
  for (const Index polygon : std::span(regions.reached).subspan(next))
    regions.groups[root_of(regions, polygon)].spreads = true;
  bool is_shared = false;
  for (const Index seed : regions.seeds) {
    const Index root = root_of(regions, seed);
    const Index region = graph.polygons[seed].region;
    if (region == no_index || !regions.groups[root].spreads) continue;
    const Index other = std::exchange(regions.all[region].group, root);
    is_shared = is_shared || (other != no_index && other != root);
  }
  for (const Index seed : regions.seeds) {
    const Index region = graph.polygons[seed].region;
    if (region != no_index) regions.all[region].group = no_index;
  }
  return is_shared;
}

Index new_region(Regions& regions) {
  if (regions.unused.empty()) {
    regions.all.emplace_back();
    regions.unused.reserve(regions.all.capacity());
    return static_cast<Index>(regions.all.size() - 1);
  }
  const Index region = regions.unused.back();
  regions.unused.pop_back();
  return region;
}

/// A flood that still spreads keeps the largest of its old regions.
void choose_regions(Graph& graph) {
  Regions& regions = graph.regions;
  for (const Index seed : regions.seeds) {
    Regions::Group& group = regions.groups[root_of(regions, seed)];
    const Index region = graph.polygons[seed].region;
    if (!group.spreads || region == no_index) continue;
    if (group.region == no_index ||
        regions.all[region].polygons > regions.all[group.region].polygons)
      group.region = region;
  }
  for (const Index seed : regions.seeds) {
    Regions::Group& group = regions.groups[root_of(regions, seed)];
    if (group.region == no_index) group.region = new_region(regions);
  }
}

void list_one_ways(Graph& graph) {
  Regions& regions = graph.regions;
  std::erase_if(regions.with_one_ways, [&](Index polygon) {
    return graph.is_vacant(polygon) || regions.group_of[polygon] != no_index;
  });
  for (const Index seed : regions.seeds) {
    const auto is_one_way = [&](const Portal& one) { return one.open && !is_two_way(graph, one); };
    if (std::ranges::any_of(graph.portals_of(seed), is_one_way))
      regions.with_one_ways.push_back(seed);
  }
}

/// Few regions have a one-way portal, so a table of all pairs of those is small.
void tabulate_leads(Graph& graph) {
  Regions& regions = graph.regions;
  auto& ways = regions.found;
  ways.clear();
  for (const Index polygon : regions.with_one_ways) {
    for (const Portal& portal : graph.portals_of(polygon)) {
      const std::pair way(graph.polygons[polygon].region, graph.polygons[portal.to].region);
      if (portal.open && way.first != way.second) ways.push_back(way);
    }
  }
  std::ranges::sort(ways);
  ways.erase(std::unique(ways.begin(), ways.end()), ways.end());
  if (ways == regions.one_ways) return;
  for (const auto& [from, to] : regions.one_ways)
    regions.all[from].row = regions.all[to].row = no_index;
  regions.one_ways = ways;
  regions.rows = 0;
  const auto row_of = [&](Index region) {
    Index& row = regions.all[region].row;
    if (row == no_index) row = regions.rows++;
    return row;
  };
  for (auto& [from, to] : ways) {
    from = row_of(from);
    to = row_of(to);
  }
  std::ranges::sort(ways);
  regions.leads.assign(std::size_t{regions.rows} * regions.rows, false);
  Array<Index>& waiting = regions.reached;
  for (Index start = 0; start < regions.rows; ++start) {
    for (waiting.assign(1, start); !waiting.empty();) {
      const Index row = waiting.back();
      waiting.pop_back();
      auto way = std::lower_bound(ways.begin(), ways.end(), std::pair(row, Index{0}));
      for (; way != ways.end() && way->first == row; ++way) {
        const std::size_t cell = std::size_t{start} * regions.rows + way->second;
        if (!regions.leads[cell]) waiting.push_back(way->second);
        regions.leads[cell] = true;
      }
    }
  }
}

}  // namespace

void leave_region(Graph& graph, Index polygon) {
  const Index region = std::exchange(graph.polygons[polygon].region, no_index);
  if (region != no_index && --graph.regions.all[region].polygons == 0)
    graph.regions.unused.push_back(region);
}

void add_seed(Graph& graph, Index polygon) {
  Regions& regions = graph.regions;
  regions.group_of.resize(graph.polygons.size(), no_index);
  if (regions.group_of[polygon] != no_index) return;
  regions.group_of[polygon] = static_cast<Index>(regions.seeds.size());
  regions.groups.push_back({regions.group_of[polygon]});
  regions.seeds.push_back(polygon);
}

void seed_everywhere(Graph& graph) {
  Regions& regions = graph.regions;
  regions.all.clear();
  regions.unused.clear();
  regions.with_one_ways.clear();
  regions.one_ways.clear();
  regions.seeds.clear();
  regions.groups.clear();
  regions.group_of.clear();
  for (Index polygon = 0; polygon < graph.polygons.size(); ++polygon) {
    graph.polygons[polygon].region = no_index;
    if (!graph.is_vacant(polygon)) add_seed(graph, polygon);
  }
}

void update_regions(Graph& graph) {
  Regions& regions = graph.regions;
  list_one_ways(graph);
  regions.reached = regions.seeds;
  std::size_t next = 0;
  for (bool spreads = true; spreads; spreads = is_undecided(graph, next)) {
    for (const std::size_t end = regions.reached.size(); next < end; ++next)
      spread_from(graph, regions.reached[next]);
  }
  choose_regions(graph);
  // NOLINTNEXTLINE(modernize-loop-convert): it grows
  for (std::size_t i = 0; i < regions.reached.size(); ++i) {
    const Index polygon = regions.reached[i];
    const Index region = regions.groups[root_of(regions, polygon)].region;
    if (graph.polygons[polygon].region == region) continue;
    leave_region(graph, polygon);
    graph.polygons[polygon].region = region;
    ++regions.all[region].polygons;
    if (i >= next) spread_from(graph, polygon);
  }
  for (const Index polygon : regions.reached) regions.group_of[polygon] = no_index;
  regions.seeds.clear();
  regions.groups.clear();
  tabulate_leads(graph);

  // A query must find the memory there.
  GroundShares& shares = graph.shares;
  shares.is_current = false;
  grow_to(shares.of_regions, regions.all.size());
  grow_to(shares.members, graph.polygons.size());
  grow_to(shares.covered, graph.polygons.size() + 1);
}

bool leads_to(const Graph& graph, Index from, Index to) {
  const Index start = graph.polygons[from].region;
  const Index end = graph.polygons[to].region;
  if (start == end) return true;
  if (start == no_index || end == no_index) return false;
  const Regions& regions = graph.regions;
  const Index row = regions.all[start].row;
  const Index column = regions.all[end].row;
  return row != no_index && column != no_index &&
         regions.leads[std::size_t{row} * regions.rows + column];
}

}  // namespace veld::navmesh
