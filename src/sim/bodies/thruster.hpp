#pragma once

#include "sim/bodies/body.hpp"
#include "steer/thruster.hpp"

namespace veld {

/// It can only thrust forward and turn.
struct ThrusterBody {
  enum Vector { spin };

  chase::ShipDesign design{};

  static constexpr std::string_view name = "thruster";
  static constexpr BodyTraits traits{.drifts = true, .vectors = spin + 1};
  static constexpr std::array attributes{&Body::turn,      &Body::mass,        &Body::inertia,
                                         &Body::thrust,    &Body::side_thrust, &Body::drag,
                                         &Body::spin_drag, &Body::fishtails,   &Body::tolerance};

  /// With nothing said, it accelerates by its `force`, and drag holds it to its `speed`.
  void compile(const BodyCompiler& compiler) {
    CompiledBody& body = compiler.body;
    design.mass = compiler.number(&Body::mass).value_or(1);
    design.inertia = compiler.number(&Body::inertia).value_or(1);
    design.thrust = compiler.number(&Body::thrust).value_or(body.force * design.mass);
    design.side_thrust = compiler.number(&Body::side_thrust).value_or(0);
    design.drag = compiler.number(&Body::drag)
                      .value_or(min(design.thrust / max(body.speed, 1e-6F), largest_number));
    design.spin_drag = compiler.number(&Body::spin_drag).value_or(0);
    design.top_speed = body.speed;
    design.top_spin = compiler.top_spin;
    design.damped = compiler.choice(&Body::fishtails) == 0;
    design.tolerance = from_degrees(compiler.number(&Body::tolerance).value_or(0)).sin;
    body.turn_rate = min(design.top_spin, min(sqrt(design.side_thrust / design.inertia),
                                              design.side_thrust / max(design.spin_drag, 1e-6F)));
    body.gain =
        compiler.world.step_seconds() * max(design.drag / design.mass, 1 / rule::longest_glide);
  }

  /// With nothing asked its thrusters are off.
  template <class Real, int N>
  VELD_INLINE void drive(const DriveRules& rules, Drive<Real, N, ThrusterBody>& self) const {
    const Vec<Real, N> none = zero<Real, N>();
    const auto is_asked = self.demand.weight > 0.0F;
    const Vec<Real, N> asked = select(is_asked, self.demand.velocity(self.velocity), none);
    const auto stops = rule::is_a_stop(asked, self.velocity);
    rule::ShipState<Real, N> ship{self.velocity, self.heading, self.vectors[spin]};
    auto thrust = rule::fire(ship, select(stops, none, asked), design, rules.dt);
    thrust.forward = select_or_zero(is_asked, thrust.forward);
    thrust.side = select(is_asked, thrust.side, none);
    // It turns to what it faces only while it has no need of its nose to steer.
    const auto faces =
        both(dot(self.facing, self.facing) > 0.0F, either(stops, self.demand.weight == 0.0F));
    if (any(faces)) {
      thrust.forward = select(faces, 0.0F, thrust.forward);
      thrust.side =
          select(faces, rule::steer_damped(ship, self.facing, design, rules.dt), thrust.side);
    }
    thrust.side = level(thrust.side, rules.body.walks ? rules.up : 0);
    ship = rule::fly(ship, thrust, design, rules.dt);
    self.velocity = ship.velocity;
    self.heading = ship.heading;
    self.vectors[spin] = ship.spin;
  }
};

}  // namespace veld
