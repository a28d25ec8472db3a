// What behaviours need done an agent at a time. `lane` is its place in the vector that starts at
// `at`.
#pragma once

#include <array>
#include <span>

#include "sim/steering/steering.hpp"
#include "veld/group.hpp"

namespace veld {

using LaneNumbers = std::array<float, max_lanes>;
using LanePoints = std::array<LaneNumbers, 3>;

struct Leaders {
  LanePoints offset;
  LanePoints velocity;
  LanePoints facing;
  LanePoints slot;
  LaneNumbers has_leader;
  LaneNumbers has_slot;
};

/// It keeps the leader it has while that one is in range, and else takes the nearest. A sense that
/// makes its own choice is always followed. `key` is the first `LeaderKey`, and `formation` may be
/// null.
void find_leader(const SteerJob& job, const CompiledBehaviour& behaviour, std::uint32_t key,
                 const steer::Formation* formation, std::size_t at, std::size_t lane,
                 Leaders& found);

/// Points that agents keep station on, as offsets. Each becomes the next leg of the way there.
struct Stations {
  LanePoints offset;
  LanePoints anchor;
  LaneNumbers is_corner;  // these two are 1 or 0
  LaneNumbers is_cut_off;
};

void find_way_to_station(const SteerJob& job, std::uint32_t state, std::size_t at, std::size_t lane,
                         Stations& stations);

struct CoverRules {
  const CompiledBehaviour& behaviour;
  std::uint32_t key;  // the first `CoverKey`
  float gap;
  float range;
};

/// Keeps the place that the agent `at` hides in while the threat cannot see that, and else seeks
/// the nearest such.
void choose_cover(const SteerJob& job, const CoverRules& rules, std::size_t at, Point to_threat);

struct Answers {
  LanePoints velocity;
  LaneNumbers given;  // 1 or 0
};

/// Calls the game's own rule.
void ask_custom(const SteerJob& job, const CompiledBehaviour& behaviour,
                const CustomBehaviour& custom, std::span<const float> settings, std::size_t at,
                std::size_t lane, Answers& answers);

/// Gives each tile body that is due to move the next move of its line, as its `line_move`. The rest
/// get none, as do those whose move a wall is in the way of.
void follow_lines(const SteerJob& job, const CompiledBehaviour& behaviour, chase::Method method,
                  std::uint32_t number);

}  // namespace veld
