// The ways in which a sense fills its reading. Each takes the number of the sense.
#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/perception/sense.hpp"
#include "sim/state/selection.hpp"

namespace veld {

// These work on SIMD lanes, and heed no `where` and no `sight`.

/// Adds up all who are in range, or a sample of those in crowded patches.
void scan(const SenseJob& job, std::uint32_t sense);
/// Gives it the count and the means of all the role's players.
void add_up_whole(const SenseJob& job, std::uint32_t sense);
/// Lists the nearest few, by `Ranking::centres` or `Ranking::gaps`.
void list_nearest(const SenseJob& job, std::uint32_t sense, Ranking ranking, NeighbourList& list);
/// Lists all whom a scan would add up, in the grid's order.
void list_in_range(const SenseJob& job, std::uint32_t sense, NeighbourList& list);
/// Adds up its list of the `few`.
void add_up_nearest(const SenseJob& job, std::uint32_t sense);
/// Makes the players at those places the targets, with their facts. A place may be `KdTree::none`.
void set_targets(const SenseJob& job, std::uint32_t sense, const Grid& grid,
                 const std::uint32_t* places);
/// Adds each agent's target, so many times, to the count and the neighbour sums, and to the means
/// as sums.
void add_targets(const SenseJob& job, std::uint32_t sense, const Channel& weights);

/// The whole reading of a sense that `hears`.
void hear(const SenseJob& job, std::uint32_t sense);
[[nodiscard]] float count_heard(const SenseJob& job, std::uint32_t sense, std::size_t at);

inline void set_target(Reading& reading, std::size_t at, Point offset, Point velocity,
                       float index) {
  reading.distance[at] = length(offset);
  reading.nearest_index[at] = index;
  set(reading.to_nearest, at, offset);
  set(reading.nearest_velocity, at, velocity);
}

inline void set_target(Reading& reading, std::size_t at, const Neighbour& other,
                       const SenseJob& job) {
  set_target(reading, at, offset_between(job.position(at), other.position, job.settings.space),
             other.velocity, other.index);
}

inline void set_no_target(Reading& reading, std::size_t at) {
  set_target(reading, at, {}, {}, 0);
  reading.distance[at] = infinity;
}

/// Empties its count and its steering's sums.
inline void set_no_sums(Reading& reading, const Needs& needs, std::size_t at) {
  reading.count[at] = 0;
  set(reading.to_centre, at, {});
  set(reading.mean_velocity, at, {});
  for (std::size_t i = 0; i < needs.neighbour_sums.size(); ++i) {
    set(reading.neighbour_sums[i].sum, at, {});
    reading.neighbour_sums[i].total[at] = 0;
  }
}

/// For those who have just looked: changes the target to suit the states that claim it.
void heed_claims(const SenseJob& job, std::uint32_t sense, Selection who);

/// Looks up the target's public vars and state.
void read_facts(const SenseJob& job, std::uint32_t sense);

/// Empties the reading of those who have yet to notice.
void delay_reaction(const SenseJob& job, std::uint32_t sense);

/// Puts a lost target where it was last found, and forgets it when the sense's `memory` has run
/// out.
void remember_target(const SenseJob& job, std::uint32_t sense);

}  // namespace veld
