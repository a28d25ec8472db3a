// Geometry and random numbers that give the same bits on every machine. This is `veld::core`.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "veld/space.hpp"
#include "veld/vec3.hpp"

namespace veld::math {

[[nodiscard]] float length(Vec3 vector);
/// Zero for a vector that is too short to have a direction.
[[nodiscard]] Vec3 normalized(Vec3 vector);
[[nodiscard]] Vec3 cross(Vec3 a, Vec3 b);
/// The unit vector that is turned so far from x toward y. Right angles are exact.
[[nodiscard]] Vec3 unit_vector(float degrees);
/// From coordinates with one axis up to those with another, by a quarter turn about x.
[[nodiscard]] Vec3 change_up_axis(Vec3 point, Up from, Up to);
/// Of the straight lines from each point to the next.
[[nodiscard]] double polyline_length(std::span<const Vec3> points);

// These two take a shape that a world of that space has accepted.

/// The corners of a shape's core. A polygon in 3D is given at the height `floor`.
[[nodiscard]] std::vector<Vec3> corners_of(const Shape& shape, const Space& space, float floor = 0);
/// From a shape's surface to the nearest of the points: negative inside, and infinite with none.
[[nodiscard]] float least_distance(const Shape& shape, const Space& space,
                                   std::span<const Vec3> points);

/// 64 random bits that depend on `counter` alone.
[[nodiscard]] std::uint64_t random_bits(std::uint64_t counter);

/// One of 2^32 sequences of random numbers.
class Random {
 public:
  explicit Random(std::uint32_t sequence) : sequence_(sequence) {}
  /// The sequence that a seed of 64 bits stands for.
  [[nodiscard]] static Random from_seed(std::uint64_t seed);

  /// The next number, from 0 up to but not including 1.
  float uniform();

 private:
  std::uint32_t sequence_;
  std::uint32_t draws_ = 0;
};

}  // namespace veld::math
