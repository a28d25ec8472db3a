#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "base/angle.hpp"
#include "base/vec.hpp"

namespace veld {

struct Fence;

/// What a kind of body can do. The rest of the simulation asks these, and never which kind it is.
struct BodyTraits {
  bool steered = true;        // or else the game moves it, and nothing stops it
  bool on_tiles = false;      // it stands on the centre of a tile, and moves a whole tile at a time
  bool holonomic = false;     // it can accelerate any way at once
  bool drifts = false;        // it may go another way than it heads
  std::uint32_t vectors = 0;  // how many of these two each agent keeps for it
  std::uint32_t numbers = 0;
};

struct CompiledBody : BodyTraits {
  std::uint32_t kind = 0;     // its place among `body_types`
  std::uint32_t variant = 0;  // and among its species' `bodies`
  float speed = 0;
  float min_speed = 0;
  float force = 0;
  float gain = 0;               // the share of what is asked that one step takes up, at weight 1
  std::optional<Angle> turn{};  // in one step
  float turn_degrees = 0;       // the same
  float turn_rate = 0;          // in radians a second, if it has a turning circle
  float wall_margin = 0;        // from how far it heeds a wall when it flees
  float radius = 0;
  float height = 0;
  float eye = 0;  // above its position
  bool stands_up =
      false;  // the game places it, so its eye is that high over whatever ground it is near
  float steepest = infinity;  // the rise of the ground that it walks on, for each unit in plan
  Point gravity{};
  bool ghost = false;
  bool physics = false;
  bool walks = false;
  std::optional<Angle> climb{};
  float min_altitude = -infinity;
  float max_altitude = infinity;
  float smoothing = 0;
  float most_lean = 0;  // the tangent of its `bank`
  bool diagonals = true;
  bool solid = false;

  [[nodiscard]] bool has_band() const {
    return min_altitude > -infinity || max_altitude < infinity;
  }
  /// A body slides along a wall, unless it cannot slow down.
  [[nodiscard]] bool bounces() const { return min_speed > 0; }
};

/// A species' body, as it is in some of its states.
struct BodyVariant {
  CompiledBody body{};
  std::shared_ptr<const void> settings{};  // the struct of its kind of body
  std::shared_ptr<const Fence> region{};   // that it is contained in, if it flies or swims
};

/// The blackboard keys of a body with `physics`. The last three have one for each of three axes.
enum PhysicsKey : std::uint32_t {
  placed_key,    // 1 once the game has placed it
  stepped_key,   // 1 once it has taken a step
  unplaced_key,  // the steps since it was last placed
  given_position_key,
  wanted_velocity_key = given_position_key + 3,
  wanted_force_key = wanted_velocity_key + 3,
  physics_keys = wanted_force_key + 3,
};

}  // namespace veld
