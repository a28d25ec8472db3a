// Geometry in plan.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/real.hpp"
#include "veld/space.hpp"
#include "veld/vec3.hpp"

namespace veld::navmesh {

/// No coordinate is larger, so no product of two overflows.
inline constexpr float farthest = 1e9F;

struct Point2 {
  float x = 0;
  float y = 0;

  friend constexpr bool operator==(Point2, Point2) = default;
  friend constexpr Point2 operator+(Point2 a, Point2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Point2 operator-(Point2 a, Point2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Point2 operator*(Point2 a, float k) { return {a.x * k, a.y * k}; }
};

constexpr float dot(Point2 a, Point2 b) { return a.x * b.x + a.y * b.y; }
/// Above 0 if `b` points to the left of `a`.
constexpr float cross(Point2 a, Point2 b) { return a.x * b.y - a.y * b.x; }
constexpr Point2 leftward(Point2 a) { return {-a.y, a.x}; }
constexpr float square(Point2 a) { return dot(a, a); }
inline float length(Point2 a) { return std::sqrt(square(a)); }

inline Point2 unit(Point2 a) {
  const float size = length(a);
  return size > 1e-18F ? a * (1 / size) : Point2{};
}

inline Point2 nearest_on(Point2 from, Point2 to, Point2 point) {
  const Point2 span = to - from;
  const float along = dot(point - from, span);
  if (along <= 0) return from;
  return along >= square(span) ? to : from + span * (along / square(span));
}

constexpr Point2 plan_of(Vec3 point, Up up) { return {point.x, up == Up::y ? point.z : point.y}; }
constexpr float height_of(Vec3 point, Up up) { return up == Up::y ? point.y : point.z; }
constexpr Vec3 raised(Point2 point, float height, Up up) {
  return up == Up::y ? Vec3{point.x, height, point.y} : Vec3{point.x, point.y, height};
}

/// By a quarter turn about x, if the axes differ.
constexpr Vec3 turned(Vec3 point, Up from, Up to) {
  if (from == to) return point;
  return to == Up::y ? Vec3{point.x, point.z, -point.y} : Vec3{point.x, -point.z, point.y};
}

/// False for what is not a number, too.
inline bool in_range(Point2 a) { return std::abs(a.x) <= farthest && std::abs(a.y) <= farthest; }
inline bool in_range(Vec3 a) { return in_range(Point2{a.x, a.y}) && std::abs(a.z) <= farthest; }

inline Vec3 lower(Vec3 a, Vec3 b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
inline Vec3 upper(Vec3 a, Vec3 b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

struct Box {
  Vec3 low{infinity, infinity, infinity};
  Vec3 high{-infinity, -infinity, -infinity};

  void add(Vec3 point) {
    low = lower(low, point);
    high = upper(high, point);
  }
  void add(const Box& other) {
    low = lower(low, other.low);
    high = upper(high, other.high);
  }
  [[nodiscard]] bool empty() const { return low.x > high.x; }
  /// Wider by a margin in plan, with no top and no bottom.
  [[nodiscard]] Box column(float margin, Up up) const {
    return widened(raised({margin, margin}, 8 * farthest, up));
  }
  [[nodiscard]] Box widened(Vec3 by) const { return {low - by, high + by}; }
  [[nodiscard]] bool meets(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y && low.z <= other.high.z && other.low.z <= high.z;
  }
};

}  // namespace veld::navmesh
