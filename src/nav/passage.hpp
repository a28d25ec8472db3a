#pragma once

#include <array>
#include <optional>

#include "nav/detour.hpp"

namespace veld::nav {

/// A stretch of the level in which two bodies cannot pass each other, as a line from the room at
/// one end to the room at the other. Those two points are its mouths.
class Passage {
 public:
  /// Where a point is in relation to it.
  struct Place {
    /// From the first mouth. Outside, it runs on below 0 or past `length` by the distance from the
    /// nearer mouth.
    float along = 0;
    bool is_inside = false;
  };

  /// The one in which a body stands, with the points of its way `ahead`, for a body or two. Nothing
  /// if both ends are dead ends. It spends little more than `budget` nodes.
  [[nodiscard]] static std::optional<Passage> find(const Sightlines& lines, const MeshSpot& spot,
                                                   std::span<const Point> ahead,
                                                   DetourSearch& search, std::int64_t budget);

  [[nodiscard]] float length() const { return length_; }
  /// Of the body that it was found for.
  [[nodiscard]] float radius() const { return radius_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] std::span<const Point> line() const { return {line_.data(), count_}; }
  /// Whether there is room beyond the end that a `direction` of 1 or -1 leads to.
  [[nodiscard]] bool opens_toward(float direction) const { return opens_[direction > 0 ? 1 : 0]; }

  [[nodiscard]] Place place_of(Point point) const;
  [[nodiscard]] Point point_at(float along) const;
  /// The way from a point at that `along` in a `direction` of 1 or -1. Past a mouth it leads out
  /// into the room.
  [[nodiscard]] Point way_from(Point point, float along, float direction) const;

  void transfer(Archive& archive);

 private:
  static constexpr std::size_t most_points = 64;

  /// Adds points as far as the next room, and returns whether it came to one.
  bool extend(const Sightlines& lines, MeshSpot from, Point behind, DetourSearch& search,
              std::int64_t budget, std::size_t most);
  void measure();

  std::array<Point, most_points> line_{};
  std::uint32_t count_ = 0;
  std::array<bool, 2> opens_{};
  float radius_ = 0;
  float length_ = 0;
  Bounds bounds_{};
};

}  // namespace veld::nav
