#include "veld/tools/math.hpp"

#include "base/angle.hpp"
#include "base/random.hpp"
#include "nav/mesh/plan_view.hpp"
#include "nav/search/node.hpp"
#include "space/edges.hpp"
#include "space/obstacles/convex_shape.hpp"

namespace veld::math {

float length(Vec3 vector) { return veld::length(to_point(vector)); }
Vec3 normalized(Vec3 vector) { return to_vec3(direction(to_point(vector))); }
Vec3 cross(Vec3 a, Vec3 b) { return to_vec3(veld::cross(to_point(a), to_point(b))); }
Vec3 change_up_axis(Vec3 point, Up from, Up to) { return navmesh::turned(point, from, to); }

Vec3 unit_vector(float degrees) {
  const Angle angle = from_degrees(degrees);
  return {angle.cos, angle.sin};
}

double polyline_length(std::span<const Vec3> points) {
  double sum = 0;
  for (std::size_t i = 1; i < points.size(); ++i)
    sum += nav::distance_between(points[i - 1], points[i]);
  return sum;
}

std::vector<Vec3> corners_of(const Shape& shape, const Space& space, float floor) {
  const ConvexShape figure(shape, space);
  const Point lift = unit_along(up_axis(space)) * (space.dimensions == 3 ? floor : 0);
  std::vector<Vec3> corners;
  corners.reserve(figure.corners.size());
  for (const Point corner : figure.corners) corners.push_back(to_vec3(corner + lift));
  if (!corners.empty()) return corners;

  const Piece& piece = figure.pieces[0];
  corners = {to_vec3(piece.centre)};
  for (int axis = 0; axis < space.dimensions; ++axis) {
    const Vec3 half = to_vec3(piece.axes[axis] * piece.half[axis]);
    for (std::size_t i = 0, count = piece.half[axis] > 0 ? corners.size() : 0; i < count; ++i) {
      corners.push_back(corners[i] + half);
      corners[i] = corners[i] - half;
    }
  }
  return corners;
}

float least_distance(const Shape& shape, const Space& space, std::span<const Vec3> points) {
  const ConvexShape figure(shape, space);
  float least = infinity;
  for (const Vec3 point : points) least = min(least, clearance(to_point(point), figure).length);
  return least;
}

std::uint64_t random_bits(std::uint64_t counter) { return scramble(counter); }
Random Random::from_seed(std::uint64_t seed) {
  return Random(random_key(seed, Stream::birth, 0, 0));
}
float Random::uniform() { return random_share(random_word(sequence_, draws_++)); }

}  // namespace veld::math
