// The phases of a step run over a block of agents at a time, while it is in the cache.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <tuple>

#include "expr/program.hpp"
#include "learn/infer.hpp"
#include "math/dispatch.hpp"
#include "scene/compiled.hpp"
#include "sim/herd.hpp"
#include "sim/noise_source.hpp"
#include "space/grid.hpp"
#include "space/obstacles.hpp"
#include "space/tile_set.hpp"
#include "space/tree_search.hpp"
#include "store/array.hpp"
#include "veld/event.hpp"

namespace veld {

class Navigator;
class Noises;
class RoleIndex;
class Witness;

inline constexpr std::size_t block_size = 256;

/// A number for each agent of a block.
struct alignas(64) Channel : std::array<float, block_size> {};
using VecChannel = std::array<Channel, 3>;

/// An `Influence`, added up.
struct InfluenceSum {
  VecChannel sum;
  // A fear's weight, a push's crowding or a potential's stiffness. The last two are over
  // `same_spot / 2` if a neighbour is on the agent's very spot.
  Channel total;
};

/// Some players for each agent of a block. Of the nearest few, the nearest is first.
struct FewList {
  const Grid* grid = nullptr;
  Array<std::array<std::uint32_t, block_size>> places;  // in that grid, slot by slot
  Channel count;
};

/// What one sense tells each agent of a block. Only the parts that the brain needs are filled.
struct Reading {
  Channel count;  // unless the brain reads it, this only tells whether it finds anyone
  // These four are of its target, which is the nearest unless the sense chooses another.
  Channel distance;       // infinite if there is none
  Channel nearest_index;  // negative if the target is only remembered
  VecChannel to_nearest;
  VecChannel nearest_velocity;
  VecChannel to_centre;
  VecChannel mean_velocity;
  Array<InfluenceSum> influences;
  FewList few;
  FewList bodies;  // by the gap between bodies
  Array<Channel> facts;

  [[nodiscard]] bool finds(std::size_t at) const {
    return distance[at] < infinity && nearest_index[at] >= 0;
  }
};

/// A `rule::Voice` for each agent of a block.
struct VoiceChannel {
  VecChannel way;
  Channel speed;
  Channel interest;
  Channel danger;
};

/// A signal on its way.
struct Letter {
  AgentId receiver{};
  AgentId sender{};
  std::uint32_t signal = 0;  // among the `signals` of the receiver's species
  float value = 0;
  Point origin{};
  bool from_game = false;
  // Filled in when it is delivered.
  std::uint32_t herd = 0;
  std::uint32_t row = 0;
  std::uint32_t order = 0;
  std::uint32_t turn = 0;  // among its receiver's; see `Inbox`
};

/// Something that an agent did, which reaches the rest of the world when the step is committed.
struct Deed {
  EventKind kind = EventKind::entered;
  std::uint32_t herd = 0;
  std::uint32_t row = 0;
  std::uint32_t order = 0;
  std::string_view name{};
  AgentId other{};             // of one that was sensed, the index alone
  std::uint32_t seen_ago = 0;  // steps since that one was seen
  float value = 0;
  float range = 0;
  const CompiledAction* action = nullptr;  // of a signal or a birth
};

/// A solid body's wish for a tile that was free at the start of the step.
struct Claim {
  std::uint32_t index = 0;
  std::uint32_t herd = 0;
  std::uint32_t row = 0;
  Tile tile{};
  Tile move{};
};

/// Orders letters or deeds in a way that does not depend on which thread made them.
template <class Item>
bool in_row_order(const Item& a, const Item& b) {
  return std::tie(a.herd, a.row, a.order) < std::tie(b.herd, b.row, b.order);
}

/// The memory that one thread works in.
struct Scratch {
  std::array<Channel, max_stack_depth> stack;
  std::uint32_t round = 0;            // which of an agent's letters a formula is run for
  const float* candidates = nullptr;  // the indices of those that `where` or `prefer` is run for
  Array<Letter> inbox;                // the block's, by row
  Channel letter_value;
  VecChannel letter_origin;
  Array<Channel> network_inputs;
  Array<float> network_workspace;
  // These four are for species with a `detail`.
  Channel far;              // 1 beyond its range of every camera
  Channel since_turn;       // the steps since its band's turn; 0 if it is near
  Channel due;              // 1 if it takes part in the look or the network in hand
  Array<Channel> packed;    // a network's inputs and outputs, for those who are due alone
  Array<Channel> verdicts;  // for each branch: whether it is open, and its score
  Array<std::uint8_t> has_verdict;
  Channel asked_speed;
  VecChannel cruise;  // the velocity, slowed to that speed
  VecChannel asked;   // by the behaviour in hand
  Channel urgency;    // what its weight is multiplied by
  VecChannel pull;    // the weighted sum of (asked - current velocity)
  Channel total_weight;
  VecChannel wall_below;
  VecChannel wall_above;
  VecChannel line_move;
  VecChannel leg;  // to what `navigate` makes for
  Channel leg_kind;
  VecChannel at;        // where a behaviour's `at` is a formula
  InfluenceSum higher;  // the pull and weight of the groups of higher priority
  // These four are for species that amend.
  VecChannel to_goal;  // of the behaviour with the most weight among those that have one
  Channel goal_weight;
  VecChannel facing;          // what `face` asks for, or zero
  VecChannel shove;           // a change of velocity that keeps it from overlapping another
  VecChannel start;           // the position before this step's move
  VecChannel start_velocity;  // the same, for a body with `physics`
  Array<VoiceChannel> voices;
  Obstacles::Found found;
  Array<Reading> readings;
  Array<Grid::Run> runs;
  Array<TreeSearch> searches;
  FewList in_range;
  Array<const float*> fact_pages;
  Array<NoiseSource> noise_sources;
  Array<Deed> deeds;
  std::size_t signals = 0;  // how many of those count towards `most_signals`
  std::size_t most_signals = 0;
  Array<Claim> claims;
  Array<std::uint32_t> slow_herds;  // that need remainders, and have none

  /// Makes room for the readings of a species.
  void fit(const CompiledSpecies& species) {
    if (readings.size() < species.senses.size()) readings.resize(species.senses.size());
    for (std::size_t i = 0; i < species.senses.size(); ++i) {
      grow_to(readings[i].influences, species.senses[i].needs.influences.size());
      grow_to(readings[i].few.places, species.senses[i].few());
      grow_to(readings[i].bodies.places, species.senses[i].few());
      grow_to(readings[i].facts, species.senses[i].needs.facts.size());
    }
    for (const CompiledNetwork& network : species.networks) {
      grow_to(network_inputs, network.inputs.size());
      grow_to(network_workspace, workspace_size(network.weights->layers));
      if (network.run_stamp) grow_to(packed, network.inputs.size() + network.outputs.size());
    }
    grow_to(verdicts, 2 * species.branches.size());
    grow_to(has_verdict, 2 * species.branches.size());
    for (const CompiledState& state : species.states) {
      if (state.by_context) grow_to(voices, state.behaviours.size());
    }
  }
};

/// Some rows of one herd, and all that their step may read. It writes those rows and its scratch.
struct Block {
  const CompiledSettings& settings;
  const CompiledSpecies& species;
  const RoleIndex& roles;
  const TileSet& taken;
  const Obstacles& obstacles;
  Navigator& navigator;
  Ground ground;
  std::span<const Letter> mail;
  const Noises& noises;
  std::span<const ValueGrid> grids;
  Simd simd;
  std::uint64_t step;

  Herd& herd;
  std::uint32_t herd_number;
  std::size_t first;
  std::size_t count;
  Scratch& scratch;
  Witness* witness = nullptr;        // if one of its agents is to be explained
  std::span<const Point> cameras{};  // those that its species' `detail` heeds

  [[nodiscard]] int up() const { return up_axis(settings.space); }
  /// The axis that its agents cannot move along, or 0 if there is none.
  [[nodiscard]] int level_axis() const { return species.body.walks ? up() : 0; }
  [[nodiscard]] bool meets_obstacles() const { return !obstacles.empty() && !species.body.ghost; }
  /// The column of a note, from the block's first row on.
  [[nodiscard]] float* note(std::uint32_t number) const { return &herd.notes[number][first]; }

  [[nodiscard]] Point position(std::size_t at) const { return herd.get(herd.position, first + at); }

  /// Has something that an agent did reach the world when the step is committed.
  void record(Deed deed, std::size_t at) const {
    deed.herd = herd_number;
    deed.row = static_cast<std::uint32_t>(first + at);
    deed.order = static_cast<std::uint32_t>(scratch.deeds.size());
    scratch.deeds.push_back(deed);
  }
};

/// The signals that were sent to the block's agents, by row.
inline std::span<const Letter> letters_to(const Block& block) {
  const auto from = [&](std::size_t row) {
    const Letter bound{.herd = block.herd_number, .row = static_cast<std::uint32_t>(row)};
    return std::lower_bound(block.mail.begin(), block.mail.end(), bound, in_row_order<Letter>);
  };
  const auto first = from(block.first);
  return block.mail.subspan(first - block.mail.begin(), from(block.first + block.count) - first);
}

inline Point get(const VecChannel& channel, std::size_t at, int dimensions) {
  return {{channel[0][at], channel[1][at], dimensions == 3 ? channel[2][at] : 0}};
}

inline void set(VecChannel& channel, std::size_t at, Point value) {
  for (int axis = 0; axis < 3; ++axis) channel[axis][at] = value[axis];
}

/// A behaviour's `at`, for one agent.
inline Point point_of(const CompiledBehaviour& behaviour, const Block& block, std::size_t at) {
  if (behaviour.live_at.empty()) return behaviour.at;
  const Space& space = block.settings.space;
  const Point point = get(block.scratch.at, at, space.dimensions);
  return space.edges == Edges::wrap ? keep_inside(point, space) : point;
}

/// Whether a sense looks in this step, rather than remembers.
inline bool looks(const CompiledSense& sense, const Herd& herd, std::uint64_t step) {
  return sense.needs.sums() && (step % sense.every == 0 || step == herd.redefined_at);
}

}  // namespace veld
