// What a map is read with, whatever its format.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "veld/scene.hpp"
#include "veld/tile_map.hpp"
#include "veld/tools/text.hpp"

namespace veld::maps {

/// A fixed point that a scene puts agents on, or sends them to.
struct StartOrGoal {
  Vec3 at{};
  Place place{};
};

/// `MapOptions`, with the places where a scene gives them.
struct Request {
  Value blocks{};
  Value costs{};
  Value kinds{};
  std::optional<Words> species{};  // absent if any name may be one
  std::vector<StartOrGoal> starts_and_goals{};
};

/// The points that a scene may not have in a wall. Mistakes are left for its check to tell.
[[nodiscard]] std::vector<StartOrGoal> starts_and_goals_of(const Scene& scene);

/// Throws `Error` unless it is a number above 0.
[[nodiscard]] float to_cost(const Value& written);

/// All plain ground. Throws `Error`, at `place`, for a size below 1 or past the limits.
[[nodiscard]] TileMap blank_map(std::int64_t width, std::int64_t height, const Place& place);

}  // namespace veld::maps
