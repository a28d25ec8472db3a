#include "sim/lifecycle/birthplace.hpp"

#include "nav/mesh/level_shape.hpp"
#include "sim/level/own_access.hpp"
#include "sim/level/standing.hpp"
#include "sim/world/simulation.hpp"
#include "space/tiles.hpp"

namespace veld {

namespace {

/// At random, or at its place in the group's pattern.
Point birthplace_on(const nav::Level& level, const CompiledSpawn& group, Point in_pattern,
                    Rng& rng) {
  constexpr int most_tries = 64;
  const NavMesh& mesh = *level.mesh();
  if (!group.at) {
    MeshSpot spot;
    for (int tries = 0;
         tries < most_tries && (tries == 0 || level.shape()->encloses(spot.position)); ++tries) {
      spot = mesh.random_spot({rng.share(), rng.share(), rng.share()});
    }
    return to_point(spot.position);
  }
  const MeshSpot centre = level.nearest(*group.at);
  if (centre.polygon == no_index) {
    const Point disc = group.pattern == Pattern::scatter ? rng.in_ball(2) : Point{};
    const Point offset = in_pattern + to_point(navmesh::raised({disc[0], disc[1]}, 0, mesh.up()));
    return *group.at + offset * group.radius;
  }
  if (group.pattern != Pattern::scatter) {
    return to_point(mesh.move(centre, to_vec3(in_pattern * group.radius)).position);
  }
  MeshRay ray{.blocked = true};
  for (int tries = 0; tries < most_tries && ray.blocked; ++tries) {
    const Point disc = rng.in_ball(2) * group.radius;
    const Vec3 offset = navmesh::raised({disc[0], disc[1]}, 0, mesh.up());
    ray = mesh.cast(centre, centre.position + offset);
  }
  return to_point(ray.end.position);
}

}  // namespace

Point standing_place(Point point, std::size_t herd, const CompiledBody& body,
                     Simulation& simulation) {
  return standing_place(point, body, simulation.settings(),
                        simulation.refreshed_surroundings(herd, body));
}

Birthplaces::Birthplaces(const CompiledSpawn& group, Simulation& simulation)
    : group_(group),
      simulation_(simulation),
      settings_(simulation.settings()),
      body_(simulation.compiled.species[group.species].body),
      access_(access_at_birth(simulation.compiled.species[group.species], group.vars,
                              settings_.time_at(simulation.step))) {}

bool Birthplaces::is_closed(Point place) const {
  return body_.steered && is_closed_to(access_, simulation_.level_of(group_.species), place);
}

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
    return birthplace_on(simulation_.level_of(group_.species), group_,
                         scatters ? Point{} : in_pattern(), rng);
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

/// Those that can be walked to from `at` without leaving the square round the group.
void Birthplaces::flood_tiles(Tile centre) {
  const Terrain terrain = settings_.terrain();
  const auto reach = static_cast<int>(min(group_.radius + 2, static_cast<float>(max_map_side)));
  // The set's slots are squares of 8 by 8 tiles.
  const auto squares = [reach](int tiles) {
    return static_cast<std::size_t>(std::min(2 * reach, tiles) / 8 + 4);
  };
  joined_.reset(squares(terrain.size().x) * squares(terrain.size().y));
  Array<Tile> waiting{centre};
  joined_.insert(terrain.wrapped(centre));
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    for (const Tile move : {Tile{1, 0}, Tile{-1, 0}, Tile{0, 1}, Tile{0, -1}}) {
      const Tile tile = waiting[next] + move;
      const bool is_near =
          std::abs(tile.x - centre.x) <= reach && std::abs(tile.y - centre.y) <= reach;
      if (is_near && !terrain.blocked(tile) && joined_.insert(terrain.wrapped(tile)))
        waiting.push_back(tile);
    }
  }
  is_flooded_ = true;
}

/// An obstacle counts as a wall if it is as long as the group is wide.
bool Birthplaces::is_beyond_a_wall(Point place) {
  if (!group_.at || group_.radius == 0 || !body_.steered) return false;
  const Point centre = grounded(*group_.at, body_, simulation_.ground());
  const Point image = nearest_image(place, centre, settings_.space);
  const Terrain terrain = settings_.terrain();
  if (settings_.map && !terrain.blocked(tile_at(centre)) && !terrain.blocked(tile_at(place)) &&
      !is_clear_ray(terrain, centre, image)) {
    if (!is_flooded_) flood_tiles(tile_at(centre));
    if (!joined_.contains(tile_at(place))) return true;
  }
  if (body_.ghost || simulation_.obstacles.empty()) return false;
  if (!walls_) {
    const Point reach = Point{{1, 1, 1}} * (1.5F * group_.radius);
    simulation_.obstacles.refresh(settings_.space);
    simulation_.obstacles.find({centre - reach, centre + reach}, simulation_.near_obstacles);
    walls_ = simulation_.near_obstacles.pieces;
    std::erase_if(*walls_, [&](const Piece& piece) {
      return max(piece.half[0], piece.half[1]) < group_.radius;
    });
  }
  const Point eye = unit_along(up_axis(settings_.space)) * (body_.walks ? body_.radius / 2 : 0);
  return std::ranges::any_of(*walls_, [&](const Piece& piece) {
    return cast(piece, ball_beside(piece, centre + eye, 0.0F), image - centre).share < infinity;
  });
}

Point Birthplaces::next(Rng& rng) {
  constexpr int most_tries = 64;
  const bool fixed = group_.at && (group_.radius == 0 || group_.pattern != Pattern::scatter);
  Point place = anywhere(rng);
  for (int tries = 1; tries < most_tries && !fixed; ++tries) {
    const bool on_a_wall = settings_.minds_tiles(body_) &&
                           (settings_.terrain().blocked(tile_at(place)) ||
                            (body_.solid && simulation_.taken.contains(tile_at(place))));
    const bool too_steep =
        body_.steered && simulation_.ground().is_too_steep(place, body_.steepest);
    if (!on_a_wall && !too_steep && !is_closed(place) &&
        !way_out_of_obstacles(place, body_,
                              simulation_.refreshed_surroundings(group_.species, body_)) &&
        !is_beyond_a_wall(place))
      break;
    place = anywhere(rng);
  }
  if (is_beyond_a_wall(place)) {
    const Surroundings around = simulation_.refreshed_surroundings(group_.species, body_);
    const MeshSpot centre = around.level.nearest(
        standing_place(group_.at.value_or(place), group_.species, body_, simulation_));
    place = to_point(
        around
            .walk(centre, nearest_image(place, to_point(centre.position), settings_.space) -
                              to_point(centre.position))
            .end.position);
  }
  ++born_;
  place = standing_place(place, group_.species, body_, simulation_);
  if (is_closed(place)) {
    place = standing_place(nearest_open_to(access_, simulation_.level_of(group_.species), place),
                           group_.species, body_, simulation_);
  }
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
    if (scanned < 0 && is_closed(to_point(centre_of(tile)))) continue;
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
