// Gives the polygons and portals the costs and doors that the areas and links now have.
#include "nav/mesh/editing/edit_steps.hpp"

namespace veld::navmesh {
namespace {

void renew_portals(Graph& graph, Index polygon) {
  const Run run = graph.polygons[polygon].portals;
  for (Portal& out : std::span(graph.portals).subspan(run.first, run.count)) {
    for (Portal* const portal : {&out, &graph.portals[out.twin]}) {
      if (portal->open == should_be_open(graph, *portal)) continue;
      portal->open = !portal->open;
      add_seed(graph, portal->from);
      add_seed(graph, portal->to);
    }
  }
}

void renew_area(Graph& graph, Index area) {
  AreaState& state = graph.books.areas[area];
  state.cost = graph.areas[area].cost;
  state.open = graph.areas[area].open;
  Box changed;
  for_each_leaf(graph.tree, state.box, [&](const BvhNode& leaf) {
    if (graph.polygons[leaf.item].area != area) return;
    graph.polygons[leaf.item].cost = state.cost;
    renew_portals(graph, leaf.item);
    changed.add(leaf.box);
  });
  log_change(graph, changed);
}

void renew_link(Graph& graph, Index index) {
  LinkState& state = graph.books.links[index];
  const MeshLink& link = graph.links[index];
  state.cost = link.cost;
  state.open = link.open;
  if (state.polygons[0] == no_index) return;
  renew_portals(graph, state.polygons[0]);
  log_change(graph, {lower(link.from, link.to), upper(link.from, link.to)});
}

}  // namespace

bool should_be_open(const Graph& graph, const Portal& portal) {
  const Index area = graph.polygons[portal.to].area;
  const bool is_open = graph.books.areas[area].open;
  // Whoever is shut in may cross the rest of that area to get out.
  if (portal.link == no_index) return is_open || graph.polygons[portal.from].area == area;
  return is_open && graph.books.links[portal.link].open &&
         (graph.links[portal.link].both_ways || !portal.backward);
}

void find_cheapest(Graph& graph, bool links_changed) {
  Bookkeeping& books = graph.books;
  if (links_changed) {
    books.cheapest_link = infinity;
    for (const LinkState& link : books.links) {
      if (link.used) books.cheapest_link = std::min(books.cheapest_link, link.cost);
    }
  }
  float cheapest = books.cheapest_link;
  for (const AreaState& area : books.areas) {
    if (area.polygons > 0) cheapest = std::min(cheapest, area.cost);
  }
  if (cheapest == infinity) cheapest = 1;
  // Cheaper ground is worth a longer way round than any plan has reckoned with.
  if (std::exchange(graph.cheapest, cheapest) > cheapest) clear_log(graph);
}

void refresh(Graph& graph) {
  const bool is_whole = std::exchange(graph.fresh, false);
  const std::uint32_t before = graph.revision;
  const auto is_changed = [&](const auto& part, const auto& state) {
    const bool differs = part.cost != state.cost || part.open != state.open;
    if (differs) graph.revision = before + 1;
    return differs || !is_whole;
  };
  try {
    if (!is_whole) seed_everywhere(graph);
    for (Index i = 0; i < graph.areas.size(); ++i) {
      if (is_changed(graph.areas[i], graph.books.areas[i])) renew_area(graph, i);
    }
    for (Index i = 0; i < graph.links.size(); ++i) {
      if (is_changed(graph.links[i], graph.books.links[i])) renew_link(graph, i);
    }
    if (graph.revision != before || !is_whole) {
      update_regions(graph);
      find_cheapest(graph, true);
    }
  } catch (...) {
    graph.revision = before;
    throw;
  }
  graph.fresh = true;
}

}  // namespace veld::navmesh
