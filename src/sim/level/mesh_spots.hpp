// Each walker on the navmesh keeps its polygon on its blackboard.
#pragma once

#include <array>
#include <span>

#include "sim/level/surroundings.hpp"

namespace veld {

/// Stands for the polygon of one that waits where there is no ground.
inline constexpr float no_ground = -1;

/// The spot of an agent that stands at `position`.
inline MeshSpot spot_of(const nav::Level& level, const CompiledSpecies& species, const Herd& herd,
                        std::size_t row, Point position) {
  const std::optional<std::uint32_t> key = species.spot_key;
  if (!key) return {to_vec3(position)};
  if (herd.blackboard[*key][row] <= 0)
    return herd.blackboard[*key][row] == 0 ? level.nearest(position) : MeshSpot{to_vec3(position)};
  return {to_vec3(position), to_word(herd.blackboard[*key][row]) - 1,
          to_word(herd.blackboard[*key + 1][row])};
}
inline MeshSpot spot_of(const nav::Level& level, const Block& block, std::size_t at,
                        Point position) {
  return spot_of(level, block.species, block.herd, block.first + at, position);
}

/// Notes its polygon, and leaves it where it is.
void keep_spot(const CompiledSpecies& species, Herd& herd, std::size_t row, const MeshSpot& spot);
void put_on_spot(const CompiledSpecies& species, Herd& herd, std::size_t row, const MeshSpot& spot);

/// The nearest edges of the mesh for a vector of agents. Where a lane has fewer, it has zeros.
struct NearEdges {
  static constexpr std::size_t most = 3;
  using Numbers = std::array<float, max_lanes>;

  std::array<std::array<Numbers, 3>, most> normals;  // from the edge to the agent
  std::array<Numbers, most> gaps;
  std::size_t count;

  /// For one lane of the vector that starts at `at`.
  void find(const nav::Level& level, const Block& block, std::size_t at, std::size_t lane,
            float reach);
};

}  // namespace veld
