// The narrowest place on a way, and the way round it.
#pragma once

#include <optional>
#include <span>

#include "sim/planning/planner.hpp"

namespace veld {

/// A line from wall to wall that a way passes through.
struct Door {
  Point middle{};
  Point onward{};  // across the line, of length 1
  Point along{};
  float width = 0;  // that is left to a body's centre

  /// 1 if a move goes through it onward, -1 if it does the other way, and else 0.
  [[nodiscard]] int side_crossed(Point from, Point to, float radius) const;
};

/// Nothing if the way has room for a crowd all along its start.
[[nodiscard]] std::optional<Door> narrowest_door(const nav::Sightlines& lines,
                                                 std::span<const Point> way);

/// Finds the cheapest way from the front of a door to its back that does not go through it.
class WayRoundSearch {
 public:
  struct Corner {
    Point place{};
    float cost = 0;  // from the front of the door
  };

  /// Empty if there is none that costs up to `dearest`, and is found within so many nodes.
  [[nodiscard]] std::span<const Corner> find(const SpeciesLevel& own, const Door& door,
                                             float dearest, std::int64_t nodes);

 private:
  template <class Ground>
  void search(const Ground& ground, const Door& door, float radius, float dearest,
              std::int64_t nodes);

  nav::AStar a_star_;
  nav::Paged<Point, nav::Reuse::as_it_was> places_;  // where the best way so far meets each node
  Array<Corner> corners_;
};

}  // namespace veld
