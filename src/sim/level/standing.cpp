#include "sim/level/standing.hpp"

#include "space/tiles.hpp"

namespace veld {
namespace {

Point nearest_on_tile(Point point, Tile tile) {
  const Point middle = to_point(centre_of(tile));
  return {{clamp(point[0], middle[0] - 0.49F, middle[0] + 0.49F),
           clamp(point[1], middle[1] - 0.49F, middle[1] + 0.49F), 0}};
}

/// Whether a move from under an obstacle meets none but those that it starts under.
bool meets_no_other(Point point, Point way, float radius, const Surroundings& around) {
  const Point reach = Point{{1, 1, 1}} * (length(way) + radius);
  around.obstacles.find({point - reach, point + reach}, around.found);
  const std::span<const Piece> pieces = around.found.pieces;
  return std::ranges::none_of(pieces, [&](const Piece& piece) {
    const auto covers = [&](const Piece& part) {
      return part.owner == piece.owner &&
             from_core(part, point - part.centre).length <= part.radius;
    };
    return cast(piece, ball_beside(piece, point, 0.9F * radius), way).share < infinity &&
           std::ranges::none_of(pieces, covers);
  });
}

}  // namespace

Point nearest_tile_place(Point point, Tile size, const std::function<bool(Tile)>& is_open) {
  const std::int64_t widest = 2 * std::int64_t{std::max(size.x, size.y)} + 1;
  Point best = point;
  float least = infinity;
  for (std::int64_t turn = 0; turn < widest * widest; ++turn) {
    const Tile offset = spiral(turn);
    if (static_cast<float>(std::max(std::abs(offset.x), std::abs(offset.y)) - 1) > least) break;
    if (!is_open(tile_at(point) + offset)) continue;
    const Point place = nearest_on_tile(point, tile_at(point) + offset);
    if (length(place - point) >= least) continue;
    best = place;
    least = length(place - point);
  }
  return best;
}

Point grounded(Point point, const CompiledBody& body, const Ground& ground) {
  if (!body.steered || !(body.walks || ground.exists())) return point;
  const int up = up_axis(ground.space);
  point[up] = body.walks ? ground.height(point) : max(point[up], ground.height(point));
  return point;
}

std::optional<Point> way_out_of_obstacles(Point point, const CompiledBody& body,
                                          const Surroundings& around) {
  if (!body.steered || body.ghost || around.obstacles.empty()) return std::nullopt;
  const bool on_tiles = body.on_tiles;

  return around.obstacles.way_out(on_tiles ? to_point(centre_of(tile_at(point))) : point,
                                  body.radius, on_tiles ? 0 : body.radius * 0.999F, body.walks,
                                  around.found);
}

std::optional<Point> open_way_out(Point point, Point shortest, const CompiledBody& body,
                                  const Surroundings& around) {
  const MeshSpot spot = around.level.nearest(point);
  const auto is_open = [&](Point way) {
    return !way_out_of_obstacles(point + way, body, around) &&
           !around.level.cast(spot, way).blocked && meets_no_other(point, way, body.radius, around);
  };
  if (is_open(shortest)) return shortest;
  constexpr int rings = 64;
  constexpr int directions = 16;
  const int across = 3 - up_axis(around.level.space());
  float distance = length(shortest);
  for (int ring = 0; ring < rings; ++ring) {
    for (int turn = 0; turn < directions; ++turn) {
      const auto [cos, sin] = from_degrees(360.0F / directions * static_cast<float>(turn));
      const Point way = (unit_along(0) * cos + unit_along(across) * sin) * distance;
      if (is_open(way)) return way;
    }
    distance *= 1.1F;
  }
  return std::nullopt;
}

Point standing_place(Point point, const CompiledBody& body, const CompiledSettings& settings,
                     const Surroundings& around) {
  const auto fitted = [&](Point place) {
    if (!body.steered) return keep_inside(place, settings.space);
    const nav::Level& level = around.level;
    place = to_point(level.nearest(place).position);
    if (!body.on_tiles) place = keep_wrapped(level.off_walls(place), settings.space);
    return settings.on_mesh(body) ? place : grounded(place, body, around.ground);
  };
  const auto is_on_a_wall = [&](Point place) {
    return settings.minds_tiles(body) && settings.terrain().blocked(tile_at(place));
  };
  point = fitted(point);
  constexpr int most_pushes = 4;
  Point place = point;
  for (int push = 0; push <= most_pushes && (push == 0 || !is_on_a_wall(place)); ++push) {
    const std::optional<Point> out = way_out_of_obstacles(place, body, around);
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
    if (!is_on_a_wall(place) && !way_out_of_obstacles(place, body, around)) return place;
    distance *= 1.01F;
  }
  return point;
}

Point nearest_standing_place(Point point, const CompiledBody& body,
                             const CompiledSettings& settings, const Surroundings& around) {
  point = keep_inside(point, settings.space);
  const Terrain terrain = settings.terrain();
  if (settings.map && terrain.blocked(tile_at(point)))
    point = nearest_tile_place(point, terrain.size(),
                               [&](Tile tile) { return !terrain.blocked(tile); });
  point = standing_place(point, body, settings, around);
  return body.on_tiles ? to_point(centre_of(tile_at(point))) : point;
}

}  // namespace veld
