// What a world knows, as lines for the game's own renderer.
#pragma once

#include <cstdint>
#include <limits>

#include "veld/vec3.hpp"

namespace veld {

/// The things that can be drawn. Join them with `|`.
enum class Layers : std::uint32_t {
  bodies = 1U << 0U,      ///< Each agent's outline and heading.
  velocities = 1U << 1U,  ///< One second of travel.
  senses = 1U << 2U,      ///< Ranges and fields of view.
  ways = 1U << 3U,        ///< The corners that those who `navigate` make for.
  reasons = 1U << 4U,     ///< The targets, spots and pulls of the agent given to `World::explain`.
  scenery = 1U << 5U,     ///< The world's edges, obstacles, regions and paths.
  level = 1U << 6U,       ///< Walls, waypoints, the navmesh, carved ground and flyers' volumes.
  all = (1U << 7U) - 1,
};

constexpr Layers operator|(Layers a, Layers b) {
  return static_cast<Layers>(static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b));
}

struct DebugLine {
  Vec3 from{};
  Vec3 to{};
  std::uint32_t colour = 0;  ///< 0xRRGGBB.
  Layers layer = Layers::bodies;
};

struct DebugView {
  Layers layers = Layers::all;
  /// What is wholly beyond `range` from `centre` is left out, as are the ways of agents there.
  Vec3 centre{};
  float range = std::numeric_limits<float>::infinity();
};

}  // namespace veld
