
#include "steer/thruster.hpp"

namespace veld::chase {
namespace {

rule::ShipState<float, 3> ship_state_of(const Ship& ship) {
  const Point heading = to_point(ship.heading);
  return {to_point(ship.velocity), heading, left_of(heading) * ship.spin};
}

}  // namespace

Burn fire_thrusters(const Ship& ship, Vec3 asked, const ShipDesign& design, float dt) {
  const auto burn = rule::fire(ship_state_of(ship), to_point(asked), design, dt);
  const float left = dot(burn.side, left_of(to_point(ship.heading)));
  return {burn.forward, clamp(left, 0.0F, 1.0F), clamp(-left, 0.0F, 1.0F)};
}

Ship fly(const Ship& ship, Burn burn, const ShipDesign& design, float dt) {
  const Point side = left_of(to_point(ship.heading)) * (burn.left - burn.right);
  const auto flown = rule::fly(ship_state_of(ship), {burn.forward, side}, design, dt);
  return {ship.position + to_vec3(flown.velocity * dt), to_vec3(flown.velocity),
          to_vec3(flown.heading), dot(flown.spin, left_of(flown.heading))};
}

}  // namespace veld::chase
