// The part of `World` that answers questions about the level.

#include "base/random.hpp"
#include "sim/api/queries/query.hpp"
#include "sim/level/standing.hpp"
#include "space/tiles.hpp"

namespace veld {
namespace {

/// The box to seek a place in: all within the radius that the level has.
Bounds bounds_to_try(Point centre, float radius, const nav::Level& ground) {
  const Point reach = Point{{1, 1, 1}} * radius;
  Bounds box{centre - reach, centre + reach};
  if (ground.space().edges == Edges::wall)
    box = {keep_inside(box.low, ground.space()), keep_inside(box.high, ground.space())};
  for (int axis = 0; axis < 3; ++axis) {
    if (const NavMesh* const mesh = ground.mesh()) {
      box.low[axis] = max(box.low[axis], to_point(mesh->bounds()[0])[axis]);
      box.high[axis] = min(box.high[axis], to_point(mesh->bounds()[1])[axis]);
    } else if (axis >= ground.space().dimensions ||
               (axis == ground.body().level_axis && axis != 0)) {
      box.low[axis] = box.high[axis] = centre[axis];
    }
  }
  return box;
}

/// What a callback of the game's threw comes out in place of the answer.
template <class Answer>
Answer unless_thrown(Game& game, const Answer& answer) {
  if (game.ground || game.ray_cast) game.rethrow();
  return answer;
}

}  // namespace

WayInfo World::find_way(SpeciesHandle species, Vec3 from, Vec3 to, std::span<Vec3> corners) const {
  const Query query(*simulation_);
  return unless_thrown(
      *simulation_->game,
      query.find_way(simulation_->herd_of(species), simulation_->place_of(from, "start"),
                     simulation_->place_of(to, "goal"), corners));
}

bool World::can_reach(SpeciesHandle species, Vec3 from, Vec3 to) const {
  const Query query(*simulation_);
  return unless_thrown(*simulation_->game, query.reaches(simulation_->herd_of(species),
                                                         simulation_->place_of(from, "start"),
                                                         simulation_->place_of(to, "goal")));
}

bool World::would_cut_off(SpeciesHandle species, const Shape& shape, Vec3 from, Vec3 to) const {
  const Query query(*simulation_);
  const Space& space = simulation_->settings().space;
  if (const std::string why = why_invalid(shape, space); !why.empty())
    throw Error("the obstacle " + why);
  Shape tried = shape;
  for (Vec3& point : tried.points) point = to_vec3(simulation_->place_of(point, "point"));
  return unless_thrown(*simulation_->game, query.would_cut_off(simulation_->herd_of(species), tried,
                                                               simulation_->place_of(from, "start"),
                                                               simulation_->place_of(to, "goal")));
}

bool World::tiles_would_cut_off(SpeciesHandle species, Tile corner, Tile opposite, Vec3 from,
                                Vec3 to) const {
  const Query query(*simulation_);
  if (!simulation_->tiles) throw Error("the world has no map; ask would_cut_off with a shape");
  for (const Tile tile : {corner, opposite}) {
    if (!simulation_->tiles->contains(tile))
      throw Error("the tile " + tile_text(tile) + " is off the map");
  }
  return unless_thrown(
      *simulation_->game,
      query.would_cut_off(simulation_->herd_of(species), nav::TileRange::between(corner, opposite),
                          simulation_->place_of(from, "start"), simulation_->place_of(to, "goal")));
}

Vec3 World::nearest_ground(SpeciesHandle species, Vec3 point) const {
  const Query query(*simulation_);
  const std::size_t herd = simulation_->herd_of(species);
  const Point place = query.place_to_stand(simulation_->place_of(point, "point"),
                                           query.body_of(herd), query.surroundings(herd, false));
  return unless_thrown(*simulation_->game, simulation_->origin.to_game(place));
}

std::optional<Vec3> World::random_place(SpeciesHandle species, Vec3 from, float radius,
                                        std::uint32_t seed) const {
  constexpr int most_tries = 256;
  const Query query(*simulation_);
  const std::size_t herd = simulation_->herd_of(species);
  const CompiledSettings& settings = simulation_->settings();
  const Point centre = simulation_->place_of(from, "start");
  const CompiledBody body = query.body_of(herd);
  const Surroundings around = query.surroundings(herd, false);
  const Bounds box = bounds_to_try(centre, checked_number(radius, "radius", 0), around.level);
  Rng rng(random_key(seed, Stream::choice, 0, 0));
  std::optional<Vec3> found;
  for (int tries = 0; tries < most_tries && !found; ++tries) {
    Point point{};
    for (int axis = 0; axis < 3; ++axis)
      point[axis] = box.low[axis] + (box.high[axis] - box.low[axis]) * rng.share();
    point = keep_wrapped(point, settings.space);
    if (settings.map && around.level.terrain().blocked(tile_at(point))) continue;
    const Point place = query.place_to_stand(point, body, around);
    // To keep one that had to be moved would crowd the places against the walls.
    const bool was_moved =
        !body.on_tiles && length(level(place - point, around.level.body().level_axis)) > 1e-3F;
    if (!was_moved && length(offset_between(centre, place, settings.space)) <= radius &&
        query.reaches(herd, centre, place))
      found = simulation_->origin.to_game(place);
  }
  return unless_thrown(*simulation_->game, found);
}

bool World::sees(SpeciesHandle species, Vec3 from, Vec3 to) const {
  const Query query(*simulation_);
  const std::size_t herd = simulation_->herd_of(species);
  const Space& space = simulation_->settings().space;
  const Point start = keep_wrapped(simulation_->place_of(from, "start"), space);
  const Point end = nearest_image(simulation_->place_of(to, "end"), start, space);
  const float eye = query.body_of(herd).eye;
  return unless_thrown(*simulation_->game,
                       query.surroundings(herd, false).sees(start, eye, end, eye));
}

Cast World::cast(SpeciesHandle species, Vec3 from, Vec3 to) const {
  const Query query(*simulation_);
  const std::size_t herd = simulation_->herd_of(species);
  const CompiledSettings& settings = simulation_->settings();
  const Point start = simulation_->place_of(from, "start");
  const Point end = simulation_->place_of(to, "end");
  const CompiledBody body = query.body_of(herd);
  const Surroundings around = query.surroundings(herd, false);
  const MeshSpot spot = around.level.nearest(query.place_to_stand(start, body, around));
  const Point way = end - nearest_image(to_point(spot.position), start, settings.space);
  const nav::Walk walk = around.walk(spot, level(way, around.level.body().level_axis));
  const Point reached = keep_wrapped(to_point(walk.end.position), settings.space);
  return unless_thrown(
      *simulation_->game,
      Cast{simulation_->origin.to_game(
               settings.on_mesh(body) ? reached : grounded(reached, body, around.ground)),
           walk.blocked});
}

}  // namespace veld
