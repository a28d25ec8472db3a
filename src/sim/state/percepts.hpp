// What the sense phase gives.
#pragma once

#include "sim/state/block.hpp"
#include "space/neighbours/grid.hpp"

namespace veld {

struct AgentOrder;

/// A `NeighbourSum` for each agent of a block.
struct SumChannels {
  VecChannel sum;
  Channel total;
};

/// Some players for each agent of a block. Of the nearest few, the nearest is first.
struct NeighbourList {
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
  Array<SumChannels> neighbour_sums;
  NeighbourList few;
  NeighbourList bodies;  // by the gap between bodies
  Array<Channel> facts;

  [[nodiscard]] bool finds(std::size_t at) const {
    return distance[at] < infinity && nearest_index[at] >= 0;
  }
};

struct Percepts {
  Array<Reading> readings;  // one for each sense
  std::array<const AgentOrder*, block_size>
      orders{};  // if the species takes any: the first of each, or null

  /// Makes room for those of a species.
  void fit(const CompiledSpecies& species) {
    grow_to(readings, species.senses.size());
    for (std::size_t i = 0; i < species.senses.size(); ++i) {
      const CompiledSense& sense = species.senses[i];
      grow_to(readings[i].neighbour_sums, sense.needs.neighbour_sums.size());
      grow_to(readings[i].few.places, sense.few());
      grow_to(readings[i].bodies.places, sense.few());
      grow_to(readings[i].facts, sense.needs.facts.size());
    }
  }
};

}  // namespace veld
