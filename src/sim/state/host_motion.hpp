#pragma once

#include "sim/state/herd.hpp"

namespace veld {

/// What the velocity of a body that the game moves is derived from.
struct HostMotion {
  Point anchor{};      // where it was at the `place` before last
  float interval = 0;  // the seconds from that to the last
  float unplaced = 0;  // the seconds since

  /// Moves it, and gives it the velocity of its motion since it was last placed.
  void place(Herd& herd, std::size_t row, Point position, const Space& space);
  /// Lets game time pass. One whose `place` is overdue has stopped.
  void pass_time(Herd& herd, std::size_t row, float seconds) {
    if (interval > 0 && unplaced >= interval) herd.set(herd.velocity, row, {});
    unplaced += seconds;
  }
};

}  // namespace veld
