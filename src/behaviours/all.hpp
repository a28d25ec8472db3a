// Every behaviour that a scene can name.
#pragma once

#include "base/type_list.hpp"
#include "behaviours/aim.hpp"
#include "behaviours/align.hpp"
#include "behaviours/arrive.hpp"
#include "behaviours/avoid_agents.hpp"
#include "behaviours/avoid_collisions.hpp"
#include "behaviours/avoid_obstacles.hpp"
#include "behaviours/chase.hpp"
#include "behaviours/climb.hpp"
#include "behaviours/cohere.hpp"
#include "behaviours/contain.hpp"
#include "behaviours/custom.hpp"
#include "behaviours/dodge.hpp"
#include "behaviours/escape.hpp"
#include "behaviours/evade.hpp"
#include "behaviours/face.hpp"
#include "behaviours/flee.hpp"
#include "behaviours/follow.hpp"
#include "behaviours/follow_leader.hpp"
#include "behaviours/formation.hpp"
#include "behaviours/hide.hpp"
#include "behaviours/home_in.hpp"
#include "behaviours/intercept.hpp"
#include "behaviours/interpose.hpp"
#include "behaviours/jitter.hpp"
#include "behaviours/match_velocity.hpp"
#include "behaviours/navigate.hpp"
#include "behaviours/offset_pursuit.hpp"
#include "behaviours/orbit.hpp"
#include "behaviours/potential.hpp"
#include "behaviours/pursue.hpp"
#include "behaviours/queue.hpp"
#include "behaviours/school.hpp"
#include "behaviours/seek.hpp"
#include "behaviours/separate.hpp"
#include "behaviours/shun_obstacles.hpp"
#include "behaviours/steer.hpp"
#include "behaviours/surround.hpp"
#include "behaviours/wander.hpp"

namespace veld::behaviours {

/// In the order of the reference. Constraints act in this order too. `Custom` has to be last.
using All = TypeList<Seek, Flee, Arrive, Pursue, Evade, Intercept, Wander, Separate, Align, Cohere,
                     Chase, Escape, HomeIn, AimShot, Potential, ShunObstacles, Surround, Dodge,
                     Follow, School, AvoidCollisions, Hide, FollowLeader, OffsetPursuit, Formation,
                     Interpose, Orbit, MatchVelocity, Navigate, Steer, Climb, Face, Jitter, Contain,
                     AvoidObstacles, Queue, AvoidAgents, Custom>;

}  // namespace veld::behaviours
