// A path as one follower goes along it.
#pragma once

#include <span>
#include <vector>

#include "base/vec.hpp"
#include "veld/path.hpp"

namespace veld {

/// One straight part. `Real` is a float in a track, and `Lanes` where each agent has its own.
template <class Real, int N>
struct BasicLeg {
  Vec<Real, N> middle;
  Real half;  // of its length
  Vec<Real, N> along;
  Real room;          // the square of the speed to end it at, over the acceleration
  Vec<Real, N> skew;  // how much sooner it ends for each unit aside: a corner is mitred
  Real ends;          // 1 if the path ends with it, and else 0
};
using Leg = BasicLeg<float, 3>;

struct PathLegs {
  std::vector<Leg> legs{};  // the first comes after the last
  float half_width = 0;
  bool rests = false;  // on its last leg, which has no length

  /// The route has a point.
  PathLegs(const Route& route, steer::PathDirection direction, steer::PathEnd end);
};

/// Short, straight parts along the centripetal Catmull-Rom spline through the points, which has no
/// loop or cusp between two of them.
[[nodiscard]] std::vector<Vec3> spline_through(std::span<const Vec3> points, bool loop);

}  // namespace veld
