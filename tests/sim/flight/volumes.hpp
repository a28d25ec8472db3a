// Levels of boxes for flyers, as obstacles or as triangles, and what is true of them.
#pragma once

#include <array>
#include <queue>
#include <set>

#include "veld/navmesh.hpp"
#include "worlds.hpp"

namespace veld::worlds {

struct Slab {
  std::array<float, 3> low{};
  std::array<float, 3> high{};

  [[nodiscard]] Shape shape() const {
    const Vec3 from{low[0], low[1], low[2]};
    const Vec3 to{high[0], high[1], high[2]};
    return {.points = {(from + to) * 0.5F}, .size = to - from};
  }
  [[nodiscard]] double distance_to(Vec3 point) const {
    return distance(point,
                    {std::clamp(point.x, low[0], high[0]), std::clamp(point.y, low[1], high[1]),
                     std::clamp(point.z, low[2], high[2])});
  }
  /// Whether a line comes inside it, once it is grown by `rim` on every side.
  [[nodiscard]] bool stops(Vec3 from, Vec3 to, float rim) const {
    const std::array start{from.x, from.y, from.z};
    const std::array way{to.x - from.x, to.y - from.y, to.z - from.z};
    float enters = 0;
    float leaves = 1;
    for (std::size_t axis = 0; axis < 3 && enters < leaves; ++axis) {
      const float part = way[axis] == 0 ? 1e-20F : way[axis];
      const float first = (low[axis] - rim - start[axis]) / part;
      const float second = (high[axis] + rim - start[axis]) / part;
      enters = std::max(enters, std::min(first, second));
      leaves = std::min(leaves, std::max(first, second));
    }
    return enters < leaves;
  }
};

using Slabs = std::vector<Slab>;

inline double clearance_of(Vec3 point, const Slabs& slabs) {
  double least = HUGE_VAL;
  for (const Slab& slab : slabs) least = std::min(least, slab.distance_to(point));
  return least;
}

/// A closed hall of 30 by 10 by 20, with y up.
inline Slabs hall() {
  return {{{-1, -1, -1}, {31, 0, 21}},  {{-1, 10, -1}, {31, 11, 21}}, {{-1, -1, -1}, {0, 11, 21}},
          {{30, -1, -1}, {31, 11, 21}}, {{-1, -1, -1}, {31, 11, 0}},  {{-1, -1, 20}, {31, 11, 21}}};
}

/// A wall across that hall from `near` to `far` along z, with a square window.
inline void add_wall(Slabs& slabs, float x, float thickness, Vec3 window, float side,
                     float near = -0.5F, float far = 20.5F) {
  const float end = x + thickness;
  const float half = side / 2;
  slabs.insert(slabs.end(),
               {{{x, -0.5F, near}, {end, 10.5F, window.z - half}},
                {{x, -0.5F, window.z + half}, {end, 10.5F, far}},
                {{x, -0.5F, window.z - half}, {end, window.y - half, window.z + half}},
                {{x, window.y + half, window.z - half}, {end, 10.5F, window.z + half}}});
}

inline Slabs hall_with_window(float side) {
  Slabs slabs = hall();
  add_wall(slabs, 15, 0.4F, {0, 7, 16}, side);
  return slabs;
}

/// A rotation that lines up with no axis.
inline Vec3 tilted(Vec3 point) {
  return Vec3{0.8F, 0.36F, -0.48F} * point.x + Vec3{0, 0.8F, 0.6F} * point.y +
         Vec3{0.6F, -0.48F, 0.64F} * point.z;
}
inline Vec3 untilted(Vec3 point) {
  const auto along = [&](Vec3 axis) { return static_cast<float>(dot(point, tilted(axis))); };
  return {along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1})};
}

inline Vec3 corner_on_face(const Slab& slab, std::size_t face, int i, int j, int parts) {
  std::array<float, 3> at{};
  const std::array shares{face < 3 ? parts : 0, face < 3 ? i : j, face < 3 ? j : i};
  for (std::size_t k = 0; k < 3; ++k) {
    const std::size_t axis = (face + k) % 3;
    at[axis] = slab.low[axis] + (slab.high[axis] - slab.low[axis]) * static_cast<float>(shares[k]) /
                                    static_cast<float>(parts);
  }
  return {at[0], at[1], at[2]};
}

/// Each face is cut into `parts` by `parts` quads. The navmesh is the floor of the hall.
inline std::shared_ptr<MeshData> triangles_of(const Slabs& slabs, int parts = 1,
                                              bool tilt = false) {
  auto mesh = std::make_shared<MeshData>();
  mesh->polygons = {{.corners = {{0, 0, 0}, {15, 0, 0}, {15, 0, 20}, {0, 0, 20}}}};
  for (const Slab& slab : slabs) {
    for (std::size_t face = 0; face < 6; ++face) {
      const auto corner = [&](int i, int j) {
        const Vec3 at = corner_on_face(slab, face, i, j, parts);
        return tilt ? tilted(at) : at;
      };
      for (int quad = 0; quad < parts * parts; ++quad) {
        const int i = quad % parts;
        const int j = quad / parts;
        mesh->shape.push_back({corner(i, j), corner(i + 1, j), corner(i + 1, j + 1)});
        mesh->shape.push_back({corner(i, j), corner(i + 1, j + 1), corner(i, j + 1)});
      }
    }
  }
  return mesh;
}

/// With no `mesh`, the slabs are obstacles.
inline World world_among(const Slabs& slabs, std::shared_ptr<MeshData> mesh,
                         const std::string& cast, const std::string& settings = "",
                         const WorldOptions& options = {}) {
  Scene scene = parse_scene("<scene version='1'><world space='3d' rate='30' " + settings + "/>" +
                            cast + "</scene>");
  scene.world.navmesh.data = std::move(mesh);
  World world(scene, options);
  for (const Slab& slab : scene.world.navmesh.data ? Slabs{} : slabs)
    world.add_obstacle(slab.shape());
  return world;
}

inline std::set<float> places_along(const Slab& slab, const Slabs& slabs, std::size_t axis,
                                    float rim) {
  constexpr float spacing = 0.7F;
  const float size = slab.high[axis] - slab.low[axis] + 2 * rim;
  const float parts = std::ceil(size / spacing);
  std::set<float> places;
  for (float part = 0; part <= parts; ++part)
    places.insert(slab.low[axis] - rim + size * part / parts);
  for (const Slab& other : slabs) places.insert({other.low[axis] - rim, other.high[axis] + rim});
  return places;
}

/// The corners of the boxes, grown by the radius, and points along their edges, also where those
/// meet another box, inside the hall.
inline std::vector<Vec3> points_on_edges(const Slabs& slabs, float radius) {
  const float rim = radius * 1.001F;
  std::vector<Vec3> points;
  for (const Slab& slab : slabs) {
    for (std::size_t edge = 0; edge < 12; ++edge) {
      const std::size_t axis = edge / 4;
      std::array<float, 3> at{};
      for (std::size_t k = 1; k < 3; ++k) {
        const std::size_t other = (axis + k) % 3;
        at[other] = (edge & k) != 0 ? slab.high[other] + rim : slab.low[other] - rim;
      }
      for (const float place : places_along(slab, slabs, axis, rim)) {
        if (place < slab.low[axis] - rim || place > slab.high[axis] + rim) continue;
        at[axis] = place;
        const Vec3 point{at[0], at[1], at[2]};
        const auto holds = [&](const Slab& any) { return any.stops(point, point, radius); };
        if (Slab{{0, 0, 0}, {30, 10, 20}}.distance_to(point) == 0 &&
            std::ranges::none_of(slabs, holds))
          points.push_back(point);
      }
    }
  }
  return points;
}

/// By A* on the visibility graph of those points. Infinite if there is no way.
inline double shortest_among(const Slabs& slabs, float radius, Vec3 from, Vec3 to) {
  std::vector<Vec3> points = points_on_edges(slabs, radius);
  points.insert(points.begin(), {from, to});
  std::vector<double> costs(points.size(), HUGE_VAL);
  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  std::vector<bool> is_settled(points.size());
  for (open.emplace(costs[0] = 0, 0); !open.empty() && open.top().second != 1;) {
    const std::size_t here = open.top().second;
    open.pop();
    if (is_settled[here]) continue;
    is_settled[here] = true;
    const Slab* last_stop = slabs.data();  // is the likeliest to stop the next line too
    for (std::size_t next = 1; next < points.size(); ++next) {
      const auto stops = [&](const Slab& slab) {
        last_stop = &slab;
        return slab.stops(points[here], points[next], radius);
      };
      if (costs[next] <= costs[here]) continue;
      const double cost = costs[here] + distance(points[here], points[next]);
      if (cost < costs[next] && !stops(*last_stop) &&
          std::none_of(slabs.rbegin(), slabs.rend(), stops))
        open.emplace((costs[next] = cost) + distance(points[next], to), next);
    }
  }
  return costs[1];
}

}  // namespace veld::worlds
