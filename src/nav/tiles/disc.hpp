// A round body among the walls of a map.
#pragma once

#include <optional>

#include "space/terrain.hpp"

namespace veld::nav {

class TileDisc {
 public:
  /// It is a little smaller than the body, which then fits a corridor of its own width.
  TileDisc(const Terrain& terrain, float body_radius)
      : terrain_(terrain), radius_(radius_for(body_radius)) {}
  static float radius_for(float body_radius) { return body_radius - min(body_radius / 20, 0.02F); }

  struct Slide {
    Point end{};
    std::array<Point, 2> walls{};
  };

  /// Its centre never enters a wall, at any speed. One that starts too near a wall gets no nearer.
  [[nodiscard]] Slide slide(Point from, Point way) const;
  /// How much of a straight way it can go; 1 for all.
  [[nodiscard]] float share_of(Point from, Point way) const;
  /// The nearest place where it touches no wall, if it is pushed there with no wall between.
  [[nodiscard]] std::optional<Point> pushed_clear(Point point) const;

 private:
  /// The way from the nearest wall, and how far that is, up to the radius.
  [[nodiscard]] Split<float, 3> nearest_wall(Point point) const;
  [[nodiscard]] float room_to_keep(Point point) const;
  [[nodiscard]] int hops_in(Point way) const;
  bool push_out(Point& point, float room, std::array<Point, 2>& walls) const;

  const Terrain& terrain_;
  float radius_;
};

}  // namespace veld::nav
