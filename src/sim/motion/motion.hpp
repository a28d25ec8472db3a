// The phases that move a block, in order. Each writes the positions and velocities of its rows.
#pragma once

#include "sim/commands/controls.hpp"
#include "sim/expressions/evaluator.hpp"
#include "sim/level/surroundings.hpp"
#include "sim/state/outbox.hpp"
#include "sim/state/steering.hpp"

namespace veld {

/// How the agents stood before this step's move.
struct MoveStart {
  VecChannel position;
  VecChannel velocity;  // only for a body with `physics`
  bool has_pushes = false;
  VecChannel push;  // which `move` adds to each velocity, and then replaces with the sum
};

/// Of a walker's speed, which is along the ground. A navmesh has steeper facets than its level, as
/// at the edge of a step.
inline constexpr float least_level_share = 0.25F;

namespace phase {

/// Before steering: turns a walker's velocity level, as the ground gives it its rise and fall back.
void begin_move(const Block& block, const Surroundings& around, MoveStart& start);
/// Takes what is left of each push out of the velocity, so that steering sees the agent's own, and
/// lets it fade.
void set_pushes_aside(const Block& block, Controls& controls, MoveStart& start);
/// Drives each body within its limits, and stops it at the walls of a map or of the world.
void move(const Block& block, const Surroundings& around, const Steering& steering,
          MoveStart& start, Array<TileClaim>& claims);
/// Notes the velocity of those who are pushed, so that the next step can tell what has stopped
/// them.
void note_pushes(const Block& block, const MoveStart& start, Controls& controls);
/// Takes back what of that move went into the ground, into an obstacle or out of a region.
void collide(const Block& block, const Surroundings& around, const Evaluator& evaluate,
             const MoveStart& start);
/// Takes back what of it left the navmesh, and puts walkers at its height.
void constrain_to_navmesh(const Block& block, const Surroundings& around, const Evaluator& evaluate,
                          const MoveStart& start);
/// Slides a flyer that finds ways along the level's triangles.
void constrain_to_volume(const Block& block, const Surroundings& around, const Evaluator& evaluate,
                         const MoveStart& start);
/// Takes those who are on a navmesh's link along it, whatever they asked for.
void cross_links(const Block& block, const nav::Level& mesh, MoveStart& start, Outbox& outbox);
/// Keeps what rounding took from a short move for the next, or asks for the columns to keep it in.
void compensate(const Block& block, const MoveStart& start, Array<std::uint32_t>& slow_herds);
/// Takes back the whole move of a body with `physics`, and keeps what it came to for the game.
void leave_to_physics(const Block& block, const MoveStart& start);
/// Smooths the heading that agents are drawn with, and banks them.
void pose(const Block& block);

}  // namespace phase

}  // namespace veld
