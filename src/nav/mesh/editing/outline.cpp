#include "nav/mesh/editing/outline.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>

namespace veld::navmesh {
namespace {

Corner unit_corner(Corner way) {
  const double size = std::sqrt(way.x * way.x + way.y * way.y);
  return {way.x / size, way.y / size};
}

Corner corner_of(Point point, Up up) {
  const Point2 plan = plan_of(to_vec3(point), up);
  return {plan.x, plan.y};
}

double dot(Corner a, Corner b) { return a.x * b.x + a.y * b.y; }

void add_corner(Outline& outline, Corner corner) {
  if (outline.empty() || (outline.back() != corner && outline.front() != corner))
    outline.push_back(corner);
}

/// The directions of a cutter's sides: a piece's own four, and enough between them to round it.
std::vector<Corner> sides_of(Corner ahead, double reach, double slack) {
  constexpr std::size_t most_sides = 64;
  std::vector<Corner> sides{ahead, {-ahead.y, ahead.x}, {-ahead.x, -ahead.y}, {ahead.y, -ahead.x}};
  while (sides.size() < most_sides) {
    const double cos = std::sqrt((1 + dot(sides[0], sides[1])) / 2);  // of half the turn
    if (reach / cos - reach <= slack) break;
    std::vector<Corner> finer;
    for (std::size_t i = 0; i < sides.size(); ++i) {
      const Corner next = sides[(i + 1) % sides.size()];
      finer.push_back(sides[i]);
      finer.push_back(unit_corner({sides[i].x + next.x, sides[i].y + next.y}));
    }
    sides = std::move(finer);
  }
  return sides;
}

struct Extent {
  Corner low{};
  Corner high{};

  explicit Extent(const Outline& outline) : low(outline[0]), high(outline[0]) {
    for (const Corner corner : outline) {
      low = {std::min(low.x, corner.x), std::min(low.y, corner.y)};
      high = {std::max(high.x, corner.x), std::max(high.y, corner.y)};
    }
  }
  [[nodiscard]] bool meets(const Cutter& cutter) const {
    return low.x < cutter.high.x && cutter.low.x < high.x && low.y < cutter.high.y &&
           cutter.low.y < high.y;
  }
};

/// A line across the longer side that parts many cutters into two fair shares. Without it, the
/// first few would cut long slivers.
std::optional<HalfPlane> dividing_line(const Extent& extent,
                                       std::span<const Cutter* const> cutters) {
  constexpr std::size_t few = 3;
  if (cutters.size() <= few) return std::nullopt;
  const bool wide = extent.high.x - extent.low.x >= extent.high.y - extent.low.y;
  const double Corner::*const axis = wide ? &Corner::x : &Corner::y;
  std::vector<double> middles;
  middles.reserve(cutters.size());
  for (const Cutter* cutter : cutters) {
    middles.push_back((std::max(cutter->low.*axis, extent.low.*axis) +
                       std::min(cutter->high.*axis, extent.high.*axis)) /
                      2);
  }
  const auto median = middles.begin() + static_cast<std::ptrdiff_t>(middles.size() / 2);
  std::nth_element(middles.begin(), median, middles.end());
  const auto cut = std::ranges::count_if(cutters, [&](const Cutter* cutter) {
    return cutter->low.*axis < *median && *median < cutter->high.*axis;
  });
  if (2 * static_cast<std::size_t>(cut) > cutters.size()) return std::nullopt;
  return HalfPlane{wide ? Corner{1, 0} : Corner{0, 1}, *median};
}

/// The planes that bound what a cutter covers, by the length that they bound. The rest would cut
/// for nothing.
std::vector<HalfPlane> bounding_planes(const Cutter& cutter, const Outline& covered, double slack) {
  std::vector<std::pair<double, HalfPlane>> found;
  for (const HalfPlane& plane : cutter.planes) {
    double least = std::numeric_limits<double>::infinity();
    double most = -least;
    for (const Corner corner : covered) {
      if (plane.beyond(corner) < -2 * slack) continue;
      const double along = dot({-plane.normal.y, plane.normal.x}, corner);
      least = std::min(least, along);
      most = std::max(most, along);
    }
    if (most > least) found.emplace_back(most - least, plane);
  }
  std::ranges::stable_sort(found, [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<HalfPlane> planes;
  planes.reserve(found.size());
  for (const auto& each : found) planes.push_back(each.second);
  return planes;
}

struct Uncut {
  Outline outline;
  std::vector<const Cutter*> cutters;
};

/// Cuts one outline once, and adds the parts that have yet to be seen to.
void cut_once(Uncut next, double slack, std::vector<Uncut>& waiting, std::vector<Outline>& left) {
  const Extent extent(next.outline);
  std::erase_if(next.cutters, [&](const Cutter* cutter) { return !extent.meets(*cutter); });
  if (const std::optional<HalfPlane> line = dividing_line(extent, next.cutters)) {
    Halves halves = halves_of(next.outline, *line, slack);
    if (!halves.within.empty() && !halves.beyond.empty()) {
      waiting.push_back({std::move(halves.within), next.cutters});
      return waiting.push_back({std::move(halves.beyond), std::move(next.cutters)});
    }
  }
  while (!next.cutters.empty()) {
    const Cutter& cutter = *next.cutters.back();
    next.cutters.pop_back();
    const Outline covered = cutter.overlap(next.outline, slack);
    if (covered.empty()) continue;
    for (const HalfPlane& plane : bounding_planes(cutter, covered, slack)) {
      Halves halves = halves_of(next.outline, plane, slack);
      if (!halves.beyond.empty()) waiting.push_back({std::move(halves.beyond), next.cutters});
      next.outline = std::move(halves.within);
    }
    return;
  }
  left.push_back(std::move(next.outline));
}

}  // namespace

Halves halves_of(const Outline& outline, const HalfPlane& plane, double slack) {
  const auto is_beyond = [&](Corner corner) { return plane.beyond(corner) > slack; };
  const auto is_within = [&](Corner corner) { return plane.beyond(corner) < -slack; };
  if (std::ranges::none_of(outline, is_within)) return {.beyond = outline};
  if (std::ranges::none_of(outline, is_beyond)) return {.within = outline};

  Halves halves;
  halves.within.reserve(outline.size() + 1);
  halves.beyond.reserve(outline.size() + 1);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const Corner from = outline[i];
    const Corner to = outline[(i + 1) % outline.size()];
    const double first = plane.beyond(from);
    const double second = plane.beyond(to);
    add_corner(first > 0 ? halves.beyond : halves.within, from);
    if ((first > 0) == (second > 0)) continue;
    // The cut runs through a corner that is near it, so that it leaves no short edge.
    const double share = first / (first - second);
    Corner crossing{from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
    if (std::min(std::abs(first), std::abs(second)) <= slack) crossing = share < 0.5 ? from : to;
    add_corner(halves.within, crossing);
    add_corner(halves.beyond, crossing);
  }
  return halves;
}

void cut_off(std::vector<Outline>& parts, const HalfPlane& plane, double slack,
             std::vector<Outline>& beyond) {
  for (const Outline& part : std::exchange(parts, {})) {
    Halves halves = halves_of(part, plane, slack);
    if (!halves.within.empty()) parts.push_back(std::move(halves.within));
    if (!halves.beyond.empty()) beyond.push_back(std::move(halves.beyond));
  }
}

Cutter::Cutter(const Piece& piece, double reach, double slack, Up up) {
  const Corner centre = corner_of(piece.centre, up);
  const auto half_width = [&](Corner normal) {
    double sum = reach;
    for (int i = 0; i < 3; ++i) {
      if (piece.half[i] < endless)
        sum += piece.half[i] * std::abs(dot(normal, corner_of(piece.axes[i], up)));
    }
    return sum;
  };
  const Corner ahead = corner_of(piece.axes[0], up);
  for (const Corner side :
       sides_of(dot(ahead, ahead) > 1e-12 ? unit_corner(ahead) : Corner{1, 0}, reach, slack)) {
    planes.push_back({side, dot(side, centre) + half_width(side)});
  }
  const double rim = reach / 2;  // as far as the sharpest corner stands out
  const Corner half{half_width({1, 0}) + rim, half_width({0, 1}) + rim};
  low = {centre.x - half.x, centre.y - half.y};
  high = {centre.x + half.x, centre.y + half.y};
}

Outline Cutter::overlap(Outline outline, double slack) const {
  for (const HalfPlane& plane : planes) {
    if (std::ranges::none_of(outline, [&](Corner at) { return plane.beyond(at) < -slack; }))
      return {};
  }
  for (std::size_t i = 0; i < planes.size() && !outline.empty(); ++i)
    outline = halves_of(outline, planes[i], slack).within;
  return outline;
}

bool Cutter::touches(Point2 from, Point2 to) const {
  double enters = 0;
  double leaves = 1;
  for (const HalfPlane& plane : planes) {
    const double first = plane.beyond({from.x, from.y});
    const double second = plane.beyond({to.x, to.y});
    if (first > 0 && second > 0) return false;
    if (first > 0) enters = std::max(enters, first / (first - second));
    if (second > 0) leaves = std::min(leaves, first / (first - second));
  }
  return enters <= leaves;
}

void subtract(Outline outline, std::vector<const Cutter*> cutters, double slack,
              std::vector<Outline>& left) {
  std::vector<Uncut> waiting;
  waiting.push_back({std::move(outline), std::move(cutters)});
  while (!waiting.empty()) {
    Uncut next = std::move(waiting.back());
    waiting.pop_back();
    cut_once(std::move(next), slack, waiting, left);
  }
}

}  // namespace veld::navmesh
