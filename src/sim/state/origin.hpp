#pragma once

#include <array>

#include "base/vec.hpp"

namespace veld {

/// Where the game's origin lies in the scene. The simulation knows only the scene's coordinates,
/// and each call of `World` converts, so a shift cannot change what happens.
struct Origin {
  std::array<double, 3> at{};

  [[nodiscard]] bool is_shifted() const { return at != std::array<double, 3>{}; }

  // These subtract, which unlike adding 0 keeps the sign of a zero.
  [[nodiscard]] Vec3 to_scene(Vec3 point) const {
    return {static_cast<float>(point.x - (0 - at[0])), static_cast<float>(point.y - (0 - at[1])),
            static_cast<float>(point.z - (0 - at[2]))};
  }
  [[nodiscard]] Vec3 to_game(Vec3 point) const {
    return {static_cast<float>(point.x - at[0]), static_cast<float>(point.y - at[1]),
            static_cast<float>(point.z - at[2])};
  }
  [[nodiscard]] Vec3 to_game(Point point) const { return to_game(to_vec3(point)); }
};

}  // namespace veld
