#include "space/path_legs.hpp"

#include <algorithm>

namespace veld {
namespace {

std::vector<Point> without_repeats(std::span<const Vec3> given, bool loop) {
  const auto same = [](Point a, Point b) { return split(a - b).length == 0; };
  std::vector<Point> points;
  for (const Vec3 point : given) {
    if (points.empty() || !same(points.back(), to_point(point))) points.push_back(to_point(point));
  }
  if (loop && points.size() > 1 && same(points.back(), points.front())) points.pop_back();
  return points;
}

Leg leg_between(Point from, Point to) {
  const auto [along, distance] = split(to - from);
  return {lerp(from, to, 0.5F), distance / 2, along, infinity, {}, 0};
}

/// The radius to take a corner on: the curve's own, or else the arc that cuts it by `cut`.
float turning_radius(const Leg& leg, const Leg& next, float cut) {
  const float cos = sqrt(max(1 + dot(leg.along, next.along), 0) / 2);  // of half the turn
  const float sin = length(next.along - leg.along) / 2;
  if (sin < 1e-4F) return infinity;
  const float arc = cut * cos * (1 + cos) / (sin * sin);
  return max(min(arc, cut + min(leg.half, next.half) * cos / sin), cut);
}

}  // namespace

PathLegs::PathLegs(const Route& route, steer::PathDirection direction, steer::PathEnd end)
    : half_width(route.width / 2) {
  std::vector<Point> points = without_repeats(route.points, route.loop);
  if (route.loop && points.size() > 1) points.push_back(points.front());
  if (direction == steer::PathDirection::backward) std::reverse(points.begin(), points.end());
  const auto add_legs = [&] {
    for (std::size_t i = 1; i < points.size(); ++i) {
      legs.push_back(leg_between(points[i - 1], points[i]));
    }
    if (legs.empty()) legs.push_back(leg_between(points[0], points[0]));
    legs.back().ends = 1;
  };
  add_legs();
  rests = points.size() == 1 || (!route.loop && end == steer::PathEnd::stop);
  if (rests) {
    legs.back().room = 0;
    legs.push_back(leg_between(points.back(), points.back()));
  } else if (end == steer::PathEnd::turn_back) {
    std::reverse(points.begin(), points.end());
    add_legs();
  } else if (split(points.back() - points.front()).length > 0) {
    legs.push_back(leg_between(points.back(), points.front()));
  }

  for (std::size_t i = 0; i + (rests ? 2 : 0) < legs.size(); ++i) {
    Leg& leg = legs[i];
    const Leg& next = legs[(i + 1) % legs.size()];
    leg.skew = sideways(next.along, leg.along) * (1 / max(1 + dot(leg.along, next.along), 1));
    leg.room = turning_radius(leg, next, half_width / 2);
  }
  // It must also be able to brake for what comes later, which on a loop may be in the next lap.
  for (std::size_t i = (rests ? 1 : 2) * legs.size() - 1; i > 0; --i) {
    const Leg& next = legs[i % legs.size()];
    Leg& leg = legs[(i - 1) % legs.size()];
    leg.room = min(min(leg.room, next.room + 4 * next.half), 1e18F);
  }
}

std::vector<Vec3> spline_through(std::span<const Vec3> points, bool loop) {
  constexpr int parts = 16;
  const std::vector<Point> knots = without_repeats(points, loop);
  const std::size_t count = knots.size();
  if (count < 3) return {points.begin(), points.end()};

  std::vector<Vec3> curve;
  for (std::size_t i = 0; i + (loop ? 0 : 1) < count; ++i) {
    const Point from = knots[i];
    const Point span = knots[(i + 1) % count] - from;
    const Point before = loop || i > 0 ? from - knots[(i + count - 1) % count] : span;
    const Point after = loop || i + 2 < count ? knots[(i + 2) % count] - from - span : span;
    const auto tangent = [&](Point other) {
      const float own = sqrt(length(span));
      const float others = sqrt(length(other));
      return (other * (own * own / others) + span * others) * (1 / (own + others));
    };
    for (int part = 0; part < parts; ++part) {
      const float t = static_cast<float>(part) / parts;
      curve.push_back(to_vec3(from + span * (t * t * (3 - 2 * t)) +
                              tangent(before) * (t * (1 - t) * (1 - t)) -
                              tangent(after) * (t * t * (1 - t))));
    }
  }
  if (!loop) curve.push_back(to_vec3(knots.back()));
  return curve;
}

}  // namespace veld
