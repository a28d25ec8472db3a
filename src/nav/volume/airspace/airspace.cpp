#include "nav/volume/airspace/airspace.hpp"

namespace veld::nav {
namespace {

/// A wrapped world is searched with its 26 neighbours round it.
template <class Visit>
void for_each_copy(Piece piece, const Space& space, const Visit& visit) {
  constexpr std::array<float, 3> worlds{0, -1, 1};
  const Point centre = piece.centre;
  for (std::size_t i = 0; i < (space.edges == Edges::wrap ? 27 : 1); ++i) {
    piece.centre = centre + Point{{space.size.x * worlds[i % 3], space.size.y * worlds[i / 3 % 3],
                                   space.size.z * worlds[i / 9]}};
    visit(piece);
  }
}

}  // namespace

Airspace::Airspace(const Space& space, float radius, FlightLimits limits, Relief relief,
                   const navmesh::LevelShape* shape)
    : space_(space),
      up_(up_axis(space)),
      radius_(max(radius, 0.01F)),
      limits_(std::move(limits)),
      relief_(std::move(relief)),
      solids_(shape, up_) {
  // A line between two points of any other region stays inside it.
  if (!limits_.region || limits_.region->region.corners.empty()) return;
  for (const Piece& edge : limits_.region->region.pieces) add_obstacle(edge);
}

void Airspace::add_obstacle(const Piece& piece) {
  for_each_copy(piece, space_, [&](const Piece& copy) { solids_.add(copy); });
}

void Airspace::remove_obstacle(const Piece& piece) {
  for_each_copy(piece, space_, [&](const Piece& copy) { solids_.remove(copy); });
}

bool Airspace::is_empty() const {
  return solids_.empty() && relief_.is_flat() && !limits_.region &&
         limits_.min_altitude == -infinity && limits_.max_altitude == infinity;
}

float Airspace::floor_altitude() const {
  if (!relief_.exists()) return limits_.min_altitude;
  return max(limits_.min_altitude, min(berth(), limits_.max_altitude));
}

float Airspace::most_roughness() const {
  return max(limits_.max_altitude - floor_altitude(), 2 * radius_) / 2;
}

Split<float, 3> Airspace::gap_to_region(Point point) const {
  const Fence& fence = *limits_.region;
  return clearance(point + fence.to_nearest_image(point, space_), fence.region);
}

Point Airspace::confined(Point point) const {
  for (int side = 0; side < 3 && limits_.region; ++side) {
    const auto [outward, distance] = gap_to_region(point);
    point = point - outward * max(distance + radius_ / 2, 0);
  }
  if (space_.edges != Edges::wrap) point = keep_inside(point, space_);
  if (!has_altitudes()) return point;
  const float ground = relief_.height(point);
  point[up_] = clamp(point[up_], ground + floor_altitude(), ground + limits_.max_altitude);
  return point;
}

std::optional<Point> Airspace::fitted(Point point) const {
  constexpr int most_pushes = 4;
  for (int push = 0; push <= most_pushes; ++push) {
    point = confined(point);
    const Point out = solids_.way_out(point, berth(), Solids::Kinds::all);
    // In a gap that it only just fits, the last push is to the middle.
    if (length(out) >= 0.9F * (berth() - radius_)) {
      point = point + limit(out, push + 1 < most_pushes ? infinity : length(out) / 2);
      continue;
    }
    const bool is_beyond =
        (space_.edges == Edges::wall && point[up_] > to_point(space_.size)[up_]) ||
        (limits_.region && gap_to_region(point).length > 0);
    return is_beyond ? std::nullopt : std::optional(point);
  }
  return std::nullopt;
}

bool Airspace::is_clear(Point from, Point to, float share) const {
  if (!solids_.is_clear(from, to, radius_ * share)) return false;
  if (!has_altitudes()) return true;
  // No straight line would stay in a thin band over hills.
  const float bottom = floor_altitude();
  const float slack = max(radius_, (4 * radius_ - (limits_.max_altitude - bottom)) / 2);
  const float low =
      relief_.exists() ? max(bottom - slack, min(bottom - radius_ / 2, 0)) : bottom - slack;
  return relief_.is_between(from, to, low, limits_.max_altitude + slack, radius_ * share * 0.45F);
}

float Airspace::cost(Point from, Point to) const {
  const float straight = length(to - from);
  if (!limits_.climb) return straight;
  const float spiral = abs(to[up_] - from[up_]) / max(limits_.climb->sin, 0.01F);
  // The little that is left of the straight length tells equal spirals apart.
  return straight + 0.95F * max(spiral - straight, 0);
}

Bounds Airspace::bounds_round(Bounds ends) const {
  const Point size = to_point(space_.size);
  Bounds box = ends;
  solids_.widen(box);
  if (!relief_.is_flat()) {
    const Point detour = level(Point{{1, 1, 1}}, up_) * length(ends.high - ends.low);
    box.include({ends.low - detour, ends.high + detour});
    const Point rise = unit_along(up_) * ends.low[up_];
    box.include({rise, level(size, up_) + rise});
    const Relief::Survey ground = relief_.survey(box);
    box.low[up_] = min(box.low[up_], max(ground.low + floor_altitude(), ends.low[up_] - 1e4F));
    box.high[up_] = max(box.high[up_], ground.high + floor_altitude());
  }
  const Point margin = Point{{1, 1, 1}} * (8 * radius_ + 2 * limits_.turning_radius);
  box = {box.low - margin, box.high + margin};
  if (space_.edges == Edges::wrap) {
    box = {size * -1, size * 2};
  } else {
    box = {keep_inside(box.low, space_), keep_inside(box.high, space_)};
  }
  box.include(ends);
  if (is_level()) {
    box.low[up_] = ends.low[up_];
    box.high[up_] = ends.high[up_];
  }
  return box;
}

Airspace::Cut Airspace::cut(const Cube& cube) const {
  Cut found{.is_capped =
                space_.edges == Edges::wall && cube.high()[up_] > to_point(space_.size)[up_]};
  if (limits_.region) {
    const float distance = gap_to_region(cube.centre).length;
    const float reach = 1.74F * cube.half;
    if (distance > reach) return {.is_outside = true};
    found.is_inside = distance < -reach - radius_;
    found.is_capped = found.is_capped || !found.is_inside;
  }
  const float bottom = cube.low()[up_];
  const float top = cube.high()[up_];
  if (!has_altitudes() ||
      (limits_.max_altitude == infinity && bottom >= relief_.highest() + floor_altitude()))
    return found;
  const Relief::Survey ground = relief_.survey({cube.low(), cube.high()});
  found.samples = ground.samples;
  found.is_outside =
      top < ground.low + floor_altitude() || bottom > ground.high + limits_.max_altitude;
  if (bottom >= ground.high + floor_altitude() && top <= ground.low + limits_.max_altitude)
    return found;
  found.is_inside = false;
  found.roughness = ground.roughness;
  found.has_hills = ground.roughness > radius_ / 2;
  return found;
}

}  // namespace veld::nav
