#include "io/meshes/triangulate.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace veld::meshes {
namespace {

using Projected = std::array<double, 2>;

/// Twice the triangle's area, above 0 if it runs anticlockwise.
double turn(const Projected& a, const Projected& b, const Projected& c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/// As long as twice the triangle's area.
Vertex normal_of(const Vertex& a, const Vertex& b, const Vertex& c) {
  const auto along = [&](std::size_t axis) {
    const auto seen = [&](const Vertex& v) {
      return Projected{v[(axis + 1) % 3], v[(axis + 2) % 3]};
    };
    return turn(seen(a), seen(b), seen(c));
  };
  return {along(0), along(1), along(2)};
}

/// Whether the triangles on either side of the diagonal from `a` to `c` face opposite ways.
bool folds(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d) {
  const Vertex one = normal_of(a, b, c);
  const Vertex other = normal_of(a, c, d);
  return one[0] * other[0] + one[1] * other[1] + one[2] * other[2] < 0;
}

/// Along the shorter diagonal that lies inside it. The digests in baked meshes depend on this order
/// of corners, and on how floats break a tie.
Triangulation cut_quad(std::span<const Vertex> face) {
  if (folds(face[0], face[1], face[2], face[3])) return {{{1, 2, 3}, {3, 0, 1}}};
  if (folds(face[1], face[2], face[3], face[0])) return {{{2, 3, 0}, {0, 1, 2}}};
  const auto diagonal = [&](std::size_t from) {
    float sum = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float span =
          static_cast<float>(face[from + 2][axis]) - static_cast<float>(face[from][axis]);
      sum += span * span;
    }
    return sum;
  };
  if (diagonal(0) < diagonal(1)) return {{{0, 1, 2}, {0, 2, 3}}};
  return {{{0, 1, 3}, {1, 2, 3}}};
}

/// The face as seen along the axis that is nearest to its normal, so that it runs anticlockwise.
std::vector<Projected> projected(std::span<const Vertex> face) {
  Vertex normal{};
  Vertex shadow{};  // in which the two halves of a bow tie do not cancel
  for (std::size_t corner = 2; corner < face.size(); ++corner) {
    const Vertex part = normal_of(face[0], face[corner - 1], face[corner]);
    for (std::size_t i = 0; i < 3; ++i) {
      normal[i] += part[i];
      shadow[i] += std::abs(part[i]);
    }
  }
  const auto axis = static_cast<std::size_t>(std::ranges::max_element(shadow) - shadow.begin());
  std::size_t across = (axis + 1) % 3;
  std::size_t along = (axis + 2) % 3;
  if (normal[axis] < 0) std::swap(across, along);
  std::vector<Projected> points;
  points.reserve(face.size());
  for (const Vertex& v : face)
    points.push_back({v[across] - face[0][across], v[along] - face[0][along]});
  return points;
}

/// Ear clipping, the ear with the shortest diagonal first.
class EarClipper {
 public:
  explicit EarClipper(std::vector<Projected> points) : points_(std::move(points)) {
    const std::size_t count = points_.size();
    for (std::size_t i = 0; i < count; ++i) {
      corners_.push_back({.before = (i + count - 1) % count, .after = (i + 1) % count});
      rounding_ = std::max(rounding_, 1e-12 * squared_distance(0, i));
    }
  }

  Triangulation clip() {
    Triangulation result;
    std::size_t left = points_.size();
    if (is_convex()) {
      for (std::size_t i = 2; i < left; ++i) result.triangles.push_back({0, i - 1, i});
      return result;
    }
    for (std::size_t i = 0; i < left; ++i) rank(i);
    for (; left > 2; --left) {
      const std::size_t tip = best_tip();
      if (std::abs(turn_at(tip)) > rounding_) {
        result.triangles.push_back({corners_[tip].before, tip, corners_[tip].after});
      }
      remove(tip);
    }
    return result;
  }

 private:
  static constexpr std::size_t none = std::numeric_limits<std::size_t>::max();

  /// In the order in which they are clipped. A spike has no width. Only an outline that crosses
  /// itself runs out of ears, and then loses its smallest corner.
  enum class Tip { spike, ear, other };

  struct Corner {
    std::size_t before = 0;
    std::size_t after = 0;
    std::size_t blocker = none;  // a corner that keeps it from being an ear
    std::pair<Tip, double> rank{};
  };

  [[nodiscard]] double squared_distance(std::size_t a, std::size_t b) const {
    const double x = points_[a][0] - points_[b][0];
    const double y = points_[a][1] - points_[b][1];
    return x * x + y * y;
  }

  [[nodiscard]] double turn_of(std::size_t a, std::size_t b, std::size_t c) const {
    return turn(points_[a], points_[b], points_[c]);
  }

  [[nodiscard]] double turn_at(std::size_t tip) const {
    return turn_of(corners_[tip].before, tip, corners_[tip].after);
  }

  [[nodiscard]] bool is_convex() const {
    for (std::size_t i = 0; i < points_.size(); ++i) {
      if (turn_at(i) <= rounding_) return false;
    }
    return true;
  }

  [[nodiscard]] bool blocks(std::size_t other, std::size_t tip) const {
    const std::size_t a = corners_[tip].before;
    const std::size_t c = corners_[tip].after;
    const auto in_angle = [&](std::size_t p) {
      return turn_of(a, tip, p) >= -rounding_ && turn_of(tip, c, p) >= -rounding_;
    };
    if (points_[other] == points_[a] || points_[other] == points_[c]) return false;
    if (points_[other] != points_[tip])
      return in_angle(other) && turn_of(c, a, other) >= -rounding_;
    // The outline comes to the tip twice. That does no harm unless it turns within the ear.
    return in_angle(corners_[other].before) && in_angle(corners_[other].after);
  }

  void rank(std::size_t tip) {
    Corner& corner = corners_[tip];
    const double size = turn_at(tip);
    const double diagonal = squared_distance(corner.before, corner.after);
    corner.blocker = none;
    corner.rank = {Tip::other, std::abs(size)};
    if (size > rounding_) {
      for (std::size_t i = corners_[corner.after].after; i != corner.before;
           i = corners_[i].after) {
        if (!blocks(i, tip)) continue;
        corner.blocker = i;
        return;
      }
      corner.rank = {Tip::ear, diagonal};
    } else if (size >= -rounding_ && diagonal <= std::max(squared_distance(tip, corner.before),
                                                          squared_distance(tip, corner.after))) {
      corner.rank = {Tip::spike, 0};
    }
  }

  [[nodiscard]] std::size_t best_tip() const {
    std::size_t best = first_;
    for (std::size_t i = corners_[first_].after; i != first_; i = corners_[i].after) {
      if (corners_[i].rank < corners_[best].rank) best = i;
    }
    return best;
  }

  void remove(std::size_t tip) {
    const std::size_t before = corners_[tip].before;
    const std::size_t after = corners_[tip].after;
    corners_[before].after = after;
    corners_[after].before = before;
    first_ = after;
    const auto changed = [&](std::size_t i) { return i == before || i == tip || i == after; };
    std::size_t i = first_;
    do {
      if (changed(i) || changed(corners_[i].blocker)) rank(i);
      i = corners_[i].after;
    } while (i != first_);
  }

  std::vector<Projected> points_;
  std::vector<Corner> corners_;
  std::size_t first_ = 0;  // of those that are left
  double rounding_ = 0;    // a turn this small is straight
};

}  // namespace

Triangulation triangulate(std::span<const Vertex> face) {
  if (face.size() == 3) return {{{0, 1, 2}}};
  const std::vector<Projected> points = projected(face);
  Triangulation result = face.size() == 4 ? cut_quad(face) : EarClipper(points).clip();
  double forward = 0;
  double backward = 0;
  for (const auto& [a, b, c] : result.triangles) {
    const double size = turn(points[a], points[b], points[c]);
    (size > 0 ? forward : backward) += std::abs(size);
  }
  // A face with next to no width may seem to cross itself through rounding alone.
  double reach = 0;
  for (const auto& [x, y] : points) reach = std::max(reach, x * x + y * y);
  result.crossed = backward > 1e-3 * std::max(forward, reach);
  return result;
}

}  // namespace veld::meshes
