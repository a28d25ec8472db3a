// How a body climbs, and how it is shown: its smoothed heading and its bank.
#pragma once

#include "base/angle.hpp"
#include "base/vec.hpp"
#include "veld/vec3.hpp"

namespace veld::rule {

/// The velocity at the same speed, tilted no more than `steepest` from level. One that is straight
/// up or down goes on along `heading`.
template <class Real>
VELD_INLINE Vec<Real, 3> limit_climb(Vec<Real, 3> velocity, Vec<Real, 3> heading, Angle steepest,
                                     int up) {
  const Real speed = length(velocity);
  const Real rise = speed * steepest.sin;
  const auto too_steep = abs(velocity[up]) > rise;
  if (!any(too_steep)) return velocity;
  const auto [ahead, pace] = split(level(velocity, up));
  const Vec<Real, 3> onward = zero<Real, 3>() - left_of(left_of(heading, up), up);
  Vec<Real, 3> limited = select(pace > speed * 1e-3F, ahead, onward) * (speed * steepest.cos);
  limited[up] = clamp(velocity[up], 0.0F - rise, rise);
  return select(too_steep, limited, velocity);
}

/// `asked`, for a goal at `offset` that may be too steeply above or below. Such a body spirals in,
/// though no tighter than `turning_radius`, so as to be over the goal when it has made the height.
template <class Real>
VELD_INLINE Vec<Real, 3> within_climb(Vec<Real, 3> asked, Vec<Real, 3> offset, Vec<Real, 3> heading,
                                      Real turning_radius, Angle steepest, int up) {
  const Real speed = length(asked);
  const auto [toward, distance] = split(level(offset, up));
  const Real run = abs(offset[up]) * (steepest.cos / max(steepest.sin, 1e-6F));
  const auto too_steep = both(run > distance, abs(asked[up]) > speed * steepest.sin);
  if (steepest.sin <= 0 || !any(too_steep)) return asked;
  const Vec<Real, 3> inward = select(distance > 0.0F, toward, left_of(left_of(heading, up), up));
  const Real closing = clamp(
      (distance - turning_radius) / max(max(run - turning_radius, turning_radius), Real(tiny)),
      Real(-1.0F), Real(1.0F));
  const Vec<Real, 3> left = left_of(inward, up);
  const Real round = sqrt(1.0F - closing * closing);
  Vec<Real, 3> spiral =
      (inward * closing + left * select(dot(heading, left) < 0.0F, 0.0F - round, round)) *
      (speed * steepest.cos);
  spiral[up] = clamp(asked[up], 0.0F - speed * steepest.sin, speed * steepest.sin);
  return select(too_steep, spiral, asked);
}

/// `wanted`, climbing or sinking no more than takes it to the edge of a band in `seconds`. `below`
/// and `above` are its room inside the band, and are negative outside it.
template <class Real>
VELD_INLINE Vec<Real, 3> keep_altitude(Vec<Real, 3> wanted, Real below, Real above, Real seconds,
                                       Real speed, int up) {
  const Real rise = max(min(wanted[up], above / seconds), 0.0F - below / seconds);
  const Real allowed = clamp(rise, 0.0F - speed, speed);
  Vec<Real, 3> kept =
      limit(level(wanted, up), sqrt(max(speed * speed - allowed * allowed, speed * speed * 0.25F)));
  kept[up] = allowed;
  return select(rise == wanted[up], wanted, kept);
}

/// Long enough for the body to level off without overshooting.
inline float seconds_to_level(float speed, float force, float reaction) {
  return min(max(reaction * 4, speed / max(force, tiny)), 10);
}

inline float lean_of(float bank_degrees) {
  const Angle bank = from_degrees(clamp(bank_degrees, 0.0F, 89.0F));
  return bank.sin / bank.cos;
}

/// How an agent is drawn.
template <class Real, int N>
struct Orientation {
  Vec<Real, N> facing;
  Real lean;  // the tangent of its bank, toward its left
};

/// One step later. It faces its heading after about `smoothing` seconds, and leans into a turn as
/// far as would balance it under Earth's gravity in metres, up to `most_lean`.
template <class Real, int N>
VELD_INLINE Orientation<Real, N> carry(Orientation<Real, N> last, Vec<Real, N> heading, Real speed,
                                       float smoothing, float most_lean, float dt, int up) {
  constexpr float gravity = 9.81F;
  constexpr float seconds_to_bank = 0.25F;
  const auto behind = dot(heading, last.facing) < 0.0F;
  const Vec<Real, N> aim =
      smoothing > 0 ? select(behind, side_or_right(heading, last.facing, up), heading) : heading;
  const Vec<Real, N> blend = direction(lerp(last.facing, aim, dt / (smoothing + dt)));
  const Vec<Real, N> facing = select(length(blend - heading) < 1e-6F, heading, blend);
  const Real sway = dot(facing, left_of(last.facing, up)) * speed * (1 / (dt * gravity));
  const Real lean = last.lean + (clamp(sway, Real(-most_lean), Real(most_lean)) - last.lean) *
                                    (dt / (seconds_to_bank + dt));
  return {facing, select(abs(lean) > 1e-6F, lean, Real(0.0F))};
}

/// Where the x, y and z axes point of a model that faces along x and has `up` up.
[[nodiscard]] std::array<Point, 3> axes_of(Point facing, float lean, int up);
/// The same as a rotation.
[[nodiscard]] Quaternion rotation_of(Point facing, float lean, int up);

}  // namespace veld::rule
