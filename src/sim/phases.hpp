// The phases of a step, in order. Each is in the file of its name, but for two in navigation/.
#pragma once

#include "sim/block.hpp"

namespace veld {

struct Simulation;

namespace phase {

/// Sorts each herd by place, copies the players of each sensed role into a grid, gives out the
/// slots of formations, and delivers mail.
void index(Simulation& simulation);

/// Spends the step's budget on the searches and fields that `navigate` waits for.
void plan(Simulation& simulation);

/// Finds who is far from every camera, and how long ago each of those had its turn.
void detail(const Block& block);

/// Fills the block's inbox with its letters and the noises that it hears.
void listen(const Block& block);
/// Fills the block's readings.
void sense(const Block& block);
/// Runs the networks.
void think(const Block& block);
/// Runs handlers, then routines, then transitions.
void decide(const Block& block);
/// Sums what the behaviours of each agent's state ask.
void steer(const Block& block);
/// Changes that sum, so as to keep inside regions and bands, and clear of obstacles.
void amend(const Block& block);

/// Changes it once more, so as to touch no other agent.
void avoid(const Block& block);

/// Turns that into velocity and position, within the body's limits and the world's edges.
void move(const Block& block);

/// Takes back what of that move went into the ground, into an obstacle or out of a region.
void collide(const Block& block);

/// Takes back what of it left the navmesh, and puts walkers at its height.
void tread(const Block& block);

/// Keeps what rounding took from a short move, for the next.
void compensate(const Block& block);

/// Takes back the whole move of a body with `physics`, and keeps what it came to for the game.
void physics(const Block& block);

/// Smooths the heading that agents are drawn with, and banks them.
void pose(const Block& block);

/// Turns the deeds of the step into events, letters, changes to grids, births and deaths.
void commit(Simulation& simulation);

}  // namespace phase

/// How many of a block's agents take part in a look or in a network's run.
enum class Due : std::uint8_t { none, some, all };

/// For something that runs in this step, and `every` so many. If `detail` has given it a stamp,
/// this marks those who are due in the scratch, and stamps them.
[[nodiscard]] Due find_due(const Block& block, std::optional<std::uint32_t> stamp,
                           std::uint32_t every);

/// Whether an agent takes part in the look that a sense is taking.
inline bool is_due(const CompiledSense& sense, const Block& block, std::size_t at) {
  return !sense.look_stamp || block.scratch.due[at] > 0;
}

/// Works out a behaviour's `at`, into the scratch, if it is a formula.
void evaluate_at(const CompiledBehaviour& behaviour, const Block& block);

/// An expression's value for each agent of the block. It lasts until the next call.
const Channel& evaluate(const Program& program, const Block& block);

}  // namespace veld
