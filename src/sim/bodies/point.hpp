#pragma once

#include "sim/bodies/body.hpp"
#include "steer/flight.hpp"

namespace veld {

/// It accelerates any way, within its force, its speeds and its rate of turn.
struct PointBody {
  static constexpr std::string_view name = "point";
  static constexpr BodyTraits traits{.holonomic = true};
  static constexpr std::array attributes{&Body::gravity, &Body::min_speed, &Body::turn};

  static void compile(const BodyCompiler& compiler) {
    CompiledBody& body = compiler.body;
    body.min_speed = compiler.number(&Body::min_speed).value_or(0);
    if (body.min_speed > body.speed && compiler.speed_is_known) {
      compiler.scope.error(compiler.written.min_speed.place,
                           "\"min-speed\" is " + number_text(body.min_speed) +
                               ", above the top speed of " + number_text(body.speed) +
                               "; raise \"speed\"");
    }
    if (body.min_speed > 0) {
      body.turn_rate = min(compiler.top_spin,
                           min(body.force / body.min_speed, 1 / max(compiler.response, 1e-6F)));
    } else if (body.turn) {
      body.turn_rate = compiler.top_spin;
    }
  }

  template <class Real, int N>
  static VELD_INLINE void drive(const DriveRules& rules, Drive<Real, N, PointBody>& self) {
    const CompiledBody& body = rules.body;
    // With nothing asked it coasts, though no faster than its state's speed.
    const auto idle = self.demand.weight == 0.0F;
    const rule::Demand<Real, N> demand{select(idle, self.cruise - self.velocity, self.demand.pull),
                                       select(idle, 1.0F, self.demand.weight)};

    // A physics engine leaves a body at rest trembling. Below this speed it is not turned by that,
    // unless it is asked to get going.
    Real dead_zone = 0.0F;
    if (body.physics)
      dead_zone = select_or_zero(length(demand.velocity(self.velocity)) < body.speed * 0.1F,
                                 body.speed * 0.01F);
    // What is left of a velocity after a stop is rounding, and must not turn the body.
    const Real stopped =
        max(dot(self.velocity, self.velocity) * 1e-8F, max(dead_zone * dead_zone, 1e-18F));

    Vec<Real, N> velocity =
        self.velocity + broadcast<Real, N>(body.gravity * rules.dt) +
        rule::respond(demand.pull, demand.weight, body.gain, body.force * rules.dt);
    if (rules.has_constraints) velocity = limit(velocity, body.speed) + self.shove;
    if constexpr (N == 3) {
      if (body.walks) velocity = level(velocity, rules.up);
      if (body.climb) velocity = rule::limit_climb(velocity, self.heading, *body.climb, rules.up);
    }
    const auto [onward, speed] = split(velocity);
    Vec<Real, N> heading = select(speed * speed > stopped, onward, self.heading);
    const auto allowed = clamp<Real>(speed, body.min_speed, body.speed);
    self.velocity = select(allowed == speed, velocity, heading * allowed);

    // One that faces something moves any way it likes, and its turn limit is for its heading alone.
    const auto faces = dot(self.facing, self.facing) > 0.0F;
    if (rules.has_constraints) heading = select(faces, self.facing, heading);
    if (body.turn) {
      heading = rule::turn_toward(self.heading, heading, *body.turn, rules.up);
      if constexpr (N == 3) {
        if (body.climb)
          heading = select(faces, heading,
                           rule::limit_climb(heading, self.heading, *body.climb, rules.up));
      }
      self.velocity = select(either(faces, speed < dead_zone), self.velocity, heading * allowed);
    }
    self.heading = heading;
  }
};

}  // namespace veld
