#include "sim/lifecycle/birthplace.hpp"

#include "nav/mesh/plan_view.hpp"
#include "sim/world/simulation.hpp"
#include "space/tiles.hpp"

namespace veld {

namespace {

Point grounded(Point point, const CompiledBody& body, const Ground& ground) {
  if (!body.steered || !(body.walks || ground.exists())) return point;
  const int up = up_axis(ground.space);
  point[up] = body.walks ? ground.height(point) : max(point[up], ground.height(point));
  return point;
}

/// At random, or at its place in the group's pattern.
Point birthplace_on(const NavMesh& mesh, const CompiledSpawn& group, Point in_pattern, Rng& rng) {
  if (!group.at)
    return to_point(mesh.random_spot({rng.share(), rng.share(), rng.share()}).position);
  const MeshSpot centre = mesh.nearest(to_vec3(*group.at));
  if (group.pattern != Pattern::scatter) {
    return to_point(mesh.move(centre, to_vec3(in_pattern * group.radius)).position);
  }
  constexpr int most_tries = 64;
  MeshRay ray{.blocked = true};
  for (int tries = 0; tries < most_tries && ray.blocked; ++tries) {
    const Point disc = rng.in_ball(2) * group.radius;
    const Vec3 offset = navmesh::raised({disc[0], disc[1]}, 0, mesh.up());
    ray = mesh.cast(centre, centre.position + offset);
  }
  return to_point(ray.end.position);
}

std::optional<Point> way_out_of_obstacles(Point point, const CompiledBody& body,
                                          Simulation& simulation) {
  if (!body.steered || body.ghost || simulation.obstacles.empty()) return std::nullopt;
  const bool on_tiles = body.on_tiles;
  simulation.obstacles.refresh(simulation.settings().space);
  return simulation.obstacles.way_out(on_tiles ? to_point(centre_of(tile_at(point))) : point,
                                      body.radius, on_tiles ? 0 : body.radius * 0.999F, body.walks,
                                      simulation.near_obstacles);
}

}  // namespace

Point standing_place(Point point, std::size_t herd, Simulation& simulation) {
  const CompiledBody& body = simulation.compiled.species[herd].body;
  const CompiledSettings& settings = simulation.settings();
  const auto fitted = [&](Point place) {
    if (!body.steered) return keep_inside(place, settings.space);
    place = to_point(simulation.level_of(herd).nearest(place).position);
    return settings.on_mesh(body) ? place : grounded(place, body, simulation.ground());
  };
  const auto is_on_a_wall = [&](Point place) {
    return settings.minds_tiles(body) && settings.terrain().blocked(tile_at(place));
  };
  point = fitted(point);
  constexpr int most_pushes = 4;
  Point place = point;
  for (int push = 0; push <= most_pushes && (push == 0 || !is_on_a_wall(place)); ++push) {
    const std::optional<Point> out = way_out_of_obstacles(place, body, simulation);
    if (!out) return place;
    place = fitted(place + *out);
  }

  // It is among several, so it tries a widening spiral.
  constexpr int most_tries = 2000;
  const int across = 3 - up_axis(settings.space);
  float distance = max(body.radius, 1e-2F);
  for (int tries = 0; tries < most_tries; ++tries) {
    const auto [cos, sin] = from_degrees(137.5F * static_cast<float>(tries));
    place = fitted(point + (unit_along(0) * cos + unit_along(across) * sin) * distance);
    if (!is_on_a_wall(place) && !way_out_of_obstacles(place, body, simulation)) return place;
    distance *= 1.01F;
  }
  return point;
}

Birthplaces::Birthplaces(const CompiledSpawn& group, Simulation& simulation)
    : group_(group),
      simulation_(simulation),
      settings_(simulation.settings()),
      body_(simulation.compiled.species[group.species].body) {}

/// From -1 to 1 along the two level axes.
Point Birthplaces::in_pattern() const {
  const Point across = unit_along(3 - up_axis(settings_.space));
  if (group_.pattern == Pattern::ring) {
    const auto [cos, sin] = from_degrees(
        static_cast<float>(360.0 * static_cast<double>(born_) / static_cast<double>(group_.count)));
    return unit_along(0) * cos + across * sin;
  }
  const auto side =
      static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(group_.count))));
  const auto part = [side](std::size_t step) {
    return side == 1 ? 0 : 2 * static_cast<float>(step) / static_cast<float>(side - 1) - 1;
  };
  return unit_along(0) * part(born_ % side) + across * part(born_ / side);
}

Point Birthplaces::anywhere(Rng& rng) const {
  const Space& space = settings_.space;
  if (settings_.on_mesh(body_)) {
    const bool scatters = group_.pattern == Pattern::scatter;
    return birthplace_on(*settings_.mesh, group_, scatters ? Point{} : in_pattern(), rng);
  }
  Point place = to_point(space.size);
  if (group_.at) {
    const bool scatters = group_.pattern == Pattern::scatter;
    place = *group_.at + (scatters ? rng.in_ball(space.dimensions) : in_pattern()) * group_.radius;
  } else {
    for (float& part : place.parts) part *= rng.share();
    if (body_.has_band()) {
      const int up = up_axis(space);
      const float low = max(body_.min_altitude, 0);
      const float high = min(body_.max_altitude, max(to_point(space.size)[up], low));
      place[up] = simulation_.ground().height(place) + low + (high - low) * rng.share();
    }
  }
  return grounded(keep_inside(place, space), body_, simulation_.ground());
}

bool Birthplaces::claim(Tile tile) {
  return !settings_.minds_tiles(body_) ||
         (!settings_.terrain().blocked(tile) && (!body_.solid || simulation_.taken.insert(tile)));
}

Point Birthplaces::next(Rng& rng) {
  constexpr int most_tries = 64;
  const bool fixed = group_.at && (group_.radius == 0 || group_.pattern != Pattern::scatter);
  Point place = anywhere(rng);
  for (int tries = 1; tries < most_tries && !fixed; ++tries) {
    const bool on_a_wall = settings_.minds_tiles(body_) &&
                           (settings_.terrain().blocked(tile_at(place)) ||
                            (body_.solid && simulation_.taken.contains(tile_at(place))));
    if (!on_a_wall && !way_out_of_obstacles(place, body_, simulation_)) break;
    place = anywhere(rng);
  }
  ++born_;
  place = standing_place(place, group_.species, simulation_);
  if (!claim(tile_at(place))) return first_free_tile();
  return body_.on_tiles ? to_point(centre_of(tile_at(place))) : place;
}

Point Birthplaces::first_free_tile() {
  // There is little room, so it takes the first that there is: round `at`, or else row by row.
  const Terrain terrain = settings_.terrain();
  const Tile size = terrain.size();
  const std::int64_t rounds = terrain.bounded() ? 4 * std::int64_t{size.x} * size.y : INT64_MAX;
  const Tile centre = tile_at(group_.at.value_or(to_point(settings_.space.size * 0.5F)));
  for (;; ++searched_) {
    const std::int64_t scanned = searched_ - rounds;
    const Tile tile =
        scanned < 0 ? terrain.wrapped(centre + spiral(searched_))
                    : Tile{static_cast<int>(scanned % size.x), static_cast<int>(scanned / size.x)};
    if (claim(tile)) return to_point(centre_of(tile));
  }
}

std::size_t free_tiles(const CompiledSettings& settings, std::size_t solids, std::size_t wanted) {
  const Terrain terrain = settings.terrain();
  if (!terrain.bounded()) return wanted;
  const Tile size = terrain.size();
  std::uint64_t open = settings.map ? 0 : static_cast<std::uint64_t>(size.x) * size.y;
  for (int y = 0; settings.map && y < size.y && open < solids + wanted; ++y) {
    for (int x = 0; x < size.x; ++x) open += terrain.blocked({x, y}) ? 0 : 1;
  }
  return static_cast<std::size_t>(
      std::min<std::uint64_t>(open - std::min<std::uint64_t>(open, solids), wanted));
}

}  // namespace veld
