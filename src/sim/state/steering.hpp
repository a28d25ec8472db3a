// What the steering phases give.
#pragma once

#include "sim/state/block.hpp"

namespace veld {

/// A `rule::Demand` for each agent of a block.
struct DemandChannels {
  VecChannel pull;
  Channel weight;
};

struct Steering {
  Channel speed;      // that the state asks for
  VecChannel cruise;  // the velocity, slowed to that
  DemandChannels demand;
  // The rest is for species that have constraints.
  VecChannel to_end;   // of the whole way, of which `to_goal` may be a corner
  VecChannel to_goal;  // of the behaviour with the most weight among those that have one
  Channel goal_weight;
  VecChannel facing;  // what `face` asks for, or zero
  VecChannel shove;   // a change of velocity that keeps it from overlapping another
};

}  // namespace veld
