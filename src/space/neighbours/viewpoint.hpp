// What one agent can find in a `KdTree`, and in what order. A search spends its time here, so this
// works an axis at a time: GCC passes a whole `Point` through memory, and then stalls on it.
#pragma once

#include <cstdint>
#include <optional>

#include "base/angle.hpp"
#include "space/neighbours/kd_tree.hpp"
#include "space/neighbours/neighbour.hpp"

namespace veld {

/// The lower comes first.
struct Rank {
  std::uint64_t key = ~std::uint64_t{0};
  std::uint32_t tie = 0;

  /// `square` is that of a distance, or another number that is not negative.
  [[nodiscard]] static Rank of(float square, std::uint32_t tie) {
    return {std::uint64_t{bits_of(square)} << 32U | tie};
  }
  /// The greatest value first, and of those the nearest.
  [[nodiscard]] static Rank of_noise(float value, float square, std::uint32_t sender) {
    const std::uint32_t bits = bits_of(value + 0.0F);  // which turns -0 into 0
    return {std::uint64_t{value < 0 ? bits : bits ^ 0x7FFFFFFFU} << 32U | bits_of(square), sender};
  }

  friend bool operator<(const Rank& a, const Rank& b) {
    return a.key != b.key ? a.key < b.key : a.tie < b.tie;
  }
};

enum class Ranking : std::uint8_t {
  nearest,  // ties go to the lower index
  loudest,  // of noises
  // These two are for steering, and go by `coarse` keys. Ties go to the lower place.
  centres,
  gaps,
};

/// A `coarse` key leaves these bits free, for the kernel that lists the nearest few.
inline constexpr std::uint32_t spare_key_bits = 511;

/// A positive number, less its lowest bits.
template <class Real>
VELD_INLINE Real coarse(Real key) {
  return from_bits(bits_of(max(key, Real(1e-30F))) & ~spare_key_bits);
}

/// How much of a node something holds for. `some` is always a safe answer.
enum class Share : std::uint8_t { none, some, all };

struct Viewpoint {
  Point position{};
  Point heading{};
  std::optional<Angle> half_fov{};
  float range = 0;
  std::uint32_t index = 0;  // its own, which it never finds
  float team = 0;
  bool own_team = true;  // whether it finds those, and the next, those of others
  bool other_teams = true;
  Ranking ranking = Ranking::nearest;
  // For `Ranking::gaps`.
  float radius = 0;
  float least_radius = 0;  // among the members

  /// How far off it finds a member of that size. A larger body is in range from that much farther.
  [[nodiscard]] VELD_INLINE float reach(float size) const {
    if (ranking == Ranking::gaps) return range + max(size - radius, 0);
    return ranking == Ranking::loudest ? min(range, size) : range;
  }
  [[nodiscard]] VELD_INLINE bool reaches(float size, float square) const {
    return square <= reach(size) * reach(size);
  }

  /// `square` is that of the distance. For a node, this is a bound on the ranks of its members.
  [[nodiscard]] VELD_INLINE Rank rank(const KdTree::MemberData& data, float square) const {
    if (ranking == Ranking::nearest) return Rank::of(square, data.index);
    if (ranking == Ranking::loudest) return Rank::of_noise(data.value, square, data.index);
    if (ranking == Ranking::centres) return Rank::of(coarse(square), data.place);
    return Rank::of(coarse(sqrt(square) - (data.size - least_radius)), data.place);
  }

  /// One part of `offset_between` its position and a point.
  [[nodiscard]] VELD_INLINE float offset(const Point& point, int axis, const KdTree& tree) const {
    const float part = point[axis] - position[axis];
    if (!tree.wraps()) return part;
    const float size = tree.size(axis);
    return part > size / 2 ? part - size : part < -size / 2 ? part + size : part;
  }
  [[nodiscard]] VELD_INLINE Point offset(const Point& point, const KdTree& tree) const {
    return {{offset(point, 0, tree), offset(point, 1, tree), offset(point, 2, tree)}};
  }
  [[nodiscard]] VELD_INLINE float square_to(const Point& point, const KdTree& tree) const {
    const Point way = offset(point, tree);
    return dot(way, way);
  }

  /// Both round as the distance of a member does, so they bound that.
  [[nodiscard]] VELD_INLINE float square_gap(const Bounds& box, const KdTree& tree) const {
    return square_to(box, tree, [](float low, float high) { return max(max(low, -high), 0); });
  }
  [[nodiscard]] VELD_INLINE float square_to_farthest(const Bounds& box, const KdTree& tree) const {
    return square_to(box, tree, [](float low, float high) { return max(-low, high); });
  }

  /// Whether a member is in range, in view and of a team that it looks for.
  [[nodiscard]] VELD_INLINE bool admits(const KdTree::Member& member, float square,
                                        const KdTree& tree) const {
    return reaches(member.data.size, square) && (member.team == team ? own_team : other_teams) &&
           (!half_fov ||
            view_margin(offset(member.position, tree), square, heading, *half_fov) >= 0);
  }

  [[nodiscard]] VELD_INLINE Share share_of_teams(const KdTree::Node& node) const {
    const bool has_own = team >= node.least_team && team <= node.most_team;
    const bool has_others = node.least_team != team || node.most_team != team;
    if (!(own_team && has_own) && !(other_teams && has_others)) return Share::none;
    return (own_team || !has_own) && (other_teams || !has_others) ? Share::all : Share::some;
  }
  /// By its field of view alone.
  [[nodiscard]] Share share_in_view(const KdTree::Node& node, const KdTree& tree) const;

  /// The box as offsets from the position. Nothing if the seam of a wrapped world cuts it.
  [[nodiscard]] std::optional<Bounds> offsets_of(const Bounds& box, const KdTree& tree) const;

 private:
  /// `along(low, high)` measures an interval of offsets.
  template <class Along>
  [[nodiscard]] VELD_INLINE float square_to(const Bounds& box, const KdTree& tree,
                                            Along along) const {
    float square = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const float low = box.low[axis] - position[axis];
      const float high = box.high[axis] - position[axis];
      float part = along(low, high);
      if (tree.wraps()) {
        const float size = tree.size(axis);
        part = min(part, min(along(low - size, high - size), along(low + size, high + size)));
      }
      square += part * part;
    }
    return square;
  }
  [[nodiscard]] bool is_cut(const Bounds& box, const KdTree& tree) const;
};

}  // namespace veld
