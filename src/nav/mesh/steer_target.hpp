// What an agent makes for, and the heading that takes it there.
#pragma once

#include <cstdint>

#include "nav/mesh/graph.hpp"
#include "veld/navmesh_way.hpp"

namespace veld::navmesh {

struct SteerTarget {
  /// All but the first two are of a portal.
  enum Kind : std::uint32_t { nothing, goal, left_end, right_end, middle, link };

  Kind kind = nothing;
  Index index = 0;
};

/// A glance packs a mark's index, three bits of its kind, and three of the calls that it has left.
inline MeshGlance remember(SteerTarget mark, const MeshHeading& heading) {
  if (heading.stale || mark.index >> 26U != 0) return {};
  return {mark.index << 6U | mark.kind << 3U | 7U, heading.distance};
}

/// Whether the agent is still on its way to the mark, and not yet rounding it.
inline bool still_valid(MeshGlance glance, const MeshHeading& heading, float margin) {
  return heading.distance > std::max(glance.distance * 0.75F, margin) &&
         heading.distance <= glance.distance;
}

/// Uses up one of the glance's calls.
inline SteerTarget recall(const Graph& graph, MeshGlance& glance) {
  if ((glance.mark & 7U) == 0) return {};
  --glance.mark;
  const SteerTarget mark{static_cast<SteerTarget::Kind>(glance.mark >> 3U & 7U), glance.mark >> 6U};
  if (mark.kind == SteerTarget::goal) return mark;
  // The glance may be of another mesh.
  if (mark.index >= graph.portals.size()) return {};
  return mark.kind != SteerTarget::link || graph.portals[mark.index].link != no_index
             ? mark
             : SteerTarget{};
}

/// An agent's point of view.
struct Sight {
  const Graph& graph;
  Point2 position;
  float margin;

  [[nodiscard]] float radius(const Portal& portal, const PortalEnd& corner) const {
    return std::max(portal.least_margin, std::min(corner.room, margin));
  }

  /// The ray that touches a circle round `offset`, or runs round it from inside. A radius above 0
  /// passes it on the left.
  [[nodiscard]] static Point2 tangent(Point2 offset, float radius) {
    const float reach = std::sqrt(std::max(square(offset) - radius * radius, 0.0F));
    return offset * reach + leftward(offset) * radius;
  }

  [[nodiscard]] MeshHeading heading(SteerTarget mark, Vec3 goal) const {
    if (mark.kind == SteerTarget::nothing) return {};
    if (mark.kind == SteerTarget::goal) return straight(MeshAim::goal, goal);
    const Portal& portal = graph.portals[mark.index];
    if (mark.kind == SteerTarget::middle) {
      return straight(MeshAim::corner,
                      (graph.position_of(portal.left) + graph.position_of(portal.right)) * 0.5F);
    }
    if (mark.kind == SteerTarget::link) {
      MeshHeading result = straight(MeshAim::link, graph.position_of(portal.left));
      result.link = portal.link;
      result.landing = {graph.position_of(graph.portals[portal.twin].left), portal.to};
      return result;
    }
    const bool left = mark.kind == SteerTarget::left_end;
    const PortalEnd& corner = left ? portal.left : portal.right;
    const Point2 offset = corner.at - position;
    // On the very corner there is no way round it, so the agent steps off into the portal.
    const Point2 ray = length(offset) <= 8 * graph.tolerance
                           ? graph.polygons[portal.to].centre - position
                           : tangent(offset, radius(portal, corner) * (left ? -1.0F : 1.0F));
    return {.aim = MeshAim::corner,
            .direction = raised(unit(ray), 0, graph.up),
            .point = graph.position_of(corner),
            .distance = length(offset)};
  }

  [[nodiscard]] MeshHeading straight(MeshAim aim, Vec3 point) const {
    const Point2 offset = plan_of(point, graph.up) - position;
    return {.aim = aim,
            .direction = raised(unit(offset), 0, graph.up),
            .point = point,
            .distance = length(offset)};
  }
};

}  // namespace veld::navmesh
