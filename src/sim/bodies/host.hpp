#pragma once

#include <cstddef>

#include "sim/bodies/body.hpp"
#include "sim/state/herd.hpp"

namespace veld {

/// The game moves it. It gives the positions, and the velocities are derived here.
struct HostBody {
  // The parts of a `HostMotion`.
  enum Vector { anchor };
  enum Number { interval, unplaced };

  static constexpr std::string_view name = "host";
  static constexpr BodyTraits traits{
      .steered = false, .vectors = anchor + 1, .numbers = unplaced + 1};
  static constexpr std::array attributes{&Body::turn};

  static void compile(const BodyCompiler& compiler) {
    if (!compiler.body.physics) return;
    compiler.scope.error(compiler.written.physics.place,
                         R"(a host body is never steered; use kind="point", or physics="false")");
  }

  /// Moves one, and gives it the velocity of its motion since it was last placed.
  static void place(Herd& herd, std::size_t row, Point position, const Space& space);
  /// Stops deriving its velocity, until it is placed without one.
  static void forget_placements(Herd& herd, std::size_t row);
  /// Lets game time pass. One whose `place` is overdue has stopped.
  static void pass_time(Herd& herd, float seconds);
};

}  // namespace veld
