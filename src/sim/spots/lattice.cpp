#include "sim/spots/lattice.hpp"

#include "sim/level/standing.hpp"
#include "space/tiles.hpp"
#include "veld/navmesh.hpp"

namespace veld {

PlaceLattice::PlaceLattice(const Surroundings& around, const CompiledBody& body, float spacing)
    : around_(around),
      body_(body),
      space_(around.level.space()),
      up_(up_axis(space_)),
      on_mesh_(around.level.mesh() != nullptr),
      sides_{{spacing, spacing, spacing}},
      slack_(max(0.49F * spacing, body.on_tiles ? 0.75F : 0)) {
  if (space_.dimensions == 2 || body.walks)
    sides_[up_] = on_mesh_ ? max(body.height, spacing / 8) : 0;
}

std::optional<LatticeBox> PlaceLattice::cells_within(Point centre, float radius) const {
  constexpr float most = 1e9F;
  LatticeBox cells;
  for (int axis = 0; axis < 3; ++axis) {
    if (sides_[axis] == 0) continue;
    float low = centre[axis] - radius - slack_;
    float high = centre[axis] + radius + slack_;
    if (on_mesh_ && axis == up_) {
      low = max(low, to_point(around_.level.mesh()->bounds()[0])[axis] - 0.01F);
      high = min(high, to_point(around_.level.mesh()->bounds()[1])[axis] + 0.01F);
    }
    if (!(low <= high && abs(low) + abs(high) < most * sides_[axis])) return std::nullopt;
    // The layers of a navmesh are shifted, so that a floor at 0 is not on a border between two.
    const float shift = on_mesh_ && axis == up_ ? 0.75F : 0;
    cells.low[axis] = static_cast<std::int32_t>(floor(low / sides_[axis] + shift));
    cells.high[axis] = static_cast<std::int32_t>(floor(high / sides_[axis] + shift));
  }
  return cells;
}

Bounds PlaceLattice::bounds_of(const LatticeBox& cells) const {
  Bounds box;
  for (int axis = 0; axis < 3; ++axis) {
    const float side = sides_[axis];
    const auto low = static_cast<float>(cells.low[axis]);
    const auto high = static_cast<float>(cells.high[axis]);
    if (side == 0) {
      box.high[axis] = around_.ground.exists() ? farthest : 0;
      box.low[axis] = -box.high[axis];
    } else if (on_mesh_ && axis == up_) {
      box.low[axis] = (low - 0.75F) * side;
      box.high[axis] = (high + 0.25F) * side;
    } else {
      box.low[axis] = (low + 0.5F) * side - 1.01F * slack_;
      box.high[axis] = (high + 0.5F) * side + 1.01F * slack_;
    }
  }
  return box;
}

Bounds PlaceLattice::bounds_round(Point point) const {
  Point reach = Point{{1, 1, 1}} * (1.01F * slack_);
  if (space_.dimensions == 2 || body_.walks) reach[up_] = space_.dimensions == 2 ? 0 : farthest;
  return {point - reach, point + reach};
}

std::optional<Point> PlaceLattice::place_in(LatticeCell cell) const {
  Point middle{};
  for (int axis = 0; axis < 3; ++axis) {
    middle[axis] =
        (static_cast<float>(cell[axis]) + (on_mesh_ && axis == up_ ? 0 : 0.5F)) * sides_[axis];
  }
  if (!on_mesh_) return place_at(middle);
  // The floor that is nearest may be off to one side, and the one at its height is not.
  const Bounds layer = bounds_of({cell, cell});
  const auto is_in_layer = [&](Point point, float margin) {
    return point[up_] >= layer.low[up_] - margin && point[up_] < layer.high[up_] + margin;
  };
  const Point floor = to_point(around_.level.nearest(middle).position);
  if (!is_in_layer(floor, sides_[up_] / 4)) return std::nullopt;
  middle[up_] = floor[up_];
  const std::optional<Point> place = place_at(middle);
  return place && is_in_layer(*place, 0) ? place : std::nullopt;
}

std::optional<Point> PlaceLattice::place_at(Point point) const {
  point = keep_wrapped(point, space_);
  std::optional<Point> place = on_level(point);
  if (!place || !is_near(*place, point)) return std::nullopt;
  if (const Point fitted = around_.fitted(*place); fitted.parts != place->parts) {
    place = on_level(keep_wrapped(fitted, space_));
    if (!place || !is_near(*place, point)) return std::nullopt;
  } else if (!body_.on_tiles) {
    return place;
  }
  return way_out_of_obstacles(*place, body_, around_) ? std::nullopt : place;
}

std::optional<Point> PlaceLattice::on_level(Point point) const {
  if (body_.on_tiles) point = to_point(centre_of(tile_at(point)));
  const std::optional<Point> open = around_.level.nearest_open(point);
  if (!open || on_mesh_) return open;
  if (body_.on_tiles) return open->parts == point.parts ? open : std::nullopt;
  const Point place = grounded(*open, body_, around_.ground);
  if (!body_.has_band()) return place;
  const float altitude = place[up_] - around_.ground.height(place);
  return altitude >= body_.min_altitude && altitude <= body_.max_altitude ? std::optional(place)
                                                                          : std::nullopt;
}

bool PlaceLattice::is_near(Point place, Point point) const {
  const Point offset = level(offset_between(point, place, space_), body_.walks ? up_ : 0);
  return dot(offset, offset) <= slack_ * slack_;
}

}  // namespace veld
