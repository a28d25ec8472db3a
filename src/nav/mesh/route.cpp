// Following a route, and getting back onto it.

#include "nav/mesh/filter.hpp"
#include "nav/mesh/funnel.hpp"
#include "nav/mesh/turns.hpp"

namespace veld {
namespace navmesh {
namespace {

static_assert(sizeof(MeshRoute) == 12 * sizeof(std::uint32_t));

/// How far along its route an agent is looked for, and how far off it.
constexpr int hops_ahead = 12;
constexpr int hops_aside = 3;

struct Rejoined {
  Turns turns;
  int skipped = 0;
};

/// The route from a polygon that is `aside` portals off it, joining as far along as can be.
std::optional<Rejoined> rejoin(GraphView view, Turns turns, Index polygon, int aside) {
  if (aside == 0) {
    for (int skipped = 0; skipped < hops_ahead; ++skipped) {
      if (turns.polygon() == polygon) return Rejoined{turns, skipped};
      if (turns.take() == nullptr) break;
    }
    return std::nullopt;
  }
  const Graph& graph = view.graph();
  std::optional<Rejoined> best;
  const Run run = graph.polygons[polygon].portals;
  for (Index index = run.first; index < run.first + run.count; ++index) {
    const Portal& portal = graph.portals[index];
    if (!view.is_open(portal) || portal.link != no_index) continue;
    std::optional<Rejoined> found = rejoin(view, turns, portal.to, aside - 1);
    if (found && (!best || found->skipped > best->skipped) && found->turns.put(index)) best = found;
  }
  return best;
}

bool catch_up(GraphView view, MeshRoute& route, Index polygon) {
  const Graph& graph = view.graph();
  for (int aside = 0; aside <= hops_aside && route.polygon < graph.polygons.size(); ++aside) {
    if (const auto found = rejoin(view, Turns(graph, route), polygon, aside)) {
      found->turns.store(route);
      route.glance = {};
      return true;
    }
  }
  route = {};
  return false;
}

/// Also tells whether the route is stale.
SteerTarget look_along(GraphView view, const MeshRoute& route, Funnel funnel, bool& stale) {
  stale = route.partial != 0 && route.hops < portals_ahead / 2;
  const Graph& graph = view.graph();
  Turns turns(graph, route);
  for (int i = 0; i < portals_ahead && !turns.empty(); ++i) {
    const Portal* const portal = turns.take();
    if (portal == nullptr || !view.is_open(*portal)) {
      stale = true;
      return funnel.cut_short();
    }
    if (const std::optional<SteerTarget> mark = funnel.pass(*portal)) return *mark;
  }
  if (!turns.empty() || route.partial != 0) return funnel.cut_short();
  return funnel.to_end(plan_of(route.end, graph.up), {SteerTarget::goal});
}

}  // namespace
}  // namespace navmesh

MeshHeading follow(const NavMesh& mesh, MeshRoute& route, const MeshSpot& spot, float margin) {
  using namespace navmesh;
  const Graph& graph = mesh.graph();
  check(graph, spot);
  if (route.polygon < graph.polygons.size() && graph.polygons[route.polygon].laid > route.revision)
    route = {};
  const bool is_lost =
      route.polygon != spot.polygon && !catch_up(GraphView(mesh), route, spot.polygon);
  const Sight sight{graph, plan_of(spot.position, graph.up), margin};
  SteerTarget mark = recall(graph, route.glance);
  // Every path returns this one, as a copy of what was just written stalls the processor.
  MeshHeading heading = sight.heading(mark, route.end);
  heading.stale = is_lost;
  if (is_lost || (mark.kind != SteerTarget::nothing && still_valid(route.glance, heading, margin)))
    return heading;
  bool stale = false;
  mark = look_along(GraphView(mesh), route, Funnel(sight, spot.polygon), stale);
  heading = sight.heading(mark, route.end);
  heading.stale = stale;
  route.glance = remember(mark, heading);
  return heading;
}

}  // namespace veld
