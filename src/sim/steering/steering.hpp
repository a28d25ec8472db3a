// The phases that work out the velocity each agent wants.
#pragma once

#include "sim/expressions/evaluator.hpp"
#include "sim/index/role_index.hpp"
#include "sim/level/surroundings.hpp"
#include "sim/navigation/legs.hpp"
#include "sim/spots/spot_search.hpp"
#include "sim/state/steering.hpp"

namespace veld {

/// A `rule::ContextInput` for each agent of a block.
struct ContextChannels {
  VecChannel way;
  Channel speed;
  Channel interest;
  Channel danger;
};

/// Memory to work in.
struct SteerBuffers {
  // Of the behaviour in hand.
  Channel weights;  // 0 where it does not count
  VecChannel live_at;
  VecChannel line_move;
  Legs legs;
  VecChannel asked;
  Channel urgency;  // what its weight is multiplied by

  WallChannels walls;
  SpotSearch cover;
  SpotRules cover_rules;
  DemandChannels higher;           // of the groups of higher priority
  Array<ContextChannels> context;  // for each behaviour of the state in hand

  void fit(const CompiledSpecies& species) {
    for (const CompiledState& state : species.states) {
      if (state.by_context) grow_to(context, state.behaviours.size());
    }
  }
};

struct SteerJob : Block {
  const Surroundings& around;
  const RoleIndex& roles;
  const Percepts& percepts;
  const Commanded& commanded;
  const Evaluator& evaluate;
  Navigator& navigator;
  SteerBuffers& buffers;
  // The results.
  Outbox& outbox;
  Steering& steering;
};

/// Whether those who leave have walls to heed beside those of a map or of the world.
inline bool has_more_walls(const SteerJob& job) {
  return job.on_mesh() || job.around.has_obstacles();
}

namespace phase {
/// Combines what the behaviours of each agent's state ask for.
void steer(const SteerJob& job);
/// Changes that, so as to keep inside regions and bands, and clear of obstacles.
void constrain(const SteerJob& job);
/// Changes it once more, so as to touch no other agent.
void avoid(const SteerJob& job);
}  // namespace phase

}  // namespace veld
