// The ways in which a sense fills its reading. Each takes the number of the sense.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "sim/block.hpp"
#include "space/edges.hpp"

namespace veld {

// These work on SIMD lanes, and heed no `where` and no `sight`.

/// Adds up all who are in range, or a sample of those in crowded patches.
void scan(const Block& block, std::uint32_t sense);
/// Gives it the count and the means of all the role's players.
void take_whole(const Block& block, std::uint32_t sense);
/// Lists the nearest few, by `Ranking::centres` or `Ranking::gaps`.
void list_few(const Block& block, std::uint32_t sense, Ranking ranking, FewList& list);
/// Lists all whom a scan would add up, in the grid's order.
void list_in_range(const Block& block, std::uint32_t sense, FewList& list);
/// Adds up its list of the `few`.
void add_up_few(const Block& block, std::uint32_t sense);
/// Makes the players at those places the targets, with their facts. A place may be `KdTree::none`.
void set_targets(const Block& block, std::uint32_t sense, const Grid& grid,
                 const std::uint32_t* places);
/// Adds each agent's target, so many times, to the count and the influences, and to the means as
/// sums.
void add_targets(const Block& block, std::uint32_t sense, const Channel& weights);

/// The whole reading of a sense that `hears`.
void hear(const Block& block, std::uint32_t sense);
[[nodiscard]] float count_heard(const Block& block, std::uint32_t sense, std::size_t at);

/// How many one agent finds, though its brain may not ask. Nothing between looks, if the last
/// stopped at its first find. It leaves the reading as it is.
[[nodiscard]] std::optional<float> true_count(const Block& block, std::uint32_t sense,
                                              std::size_t at);

inline void set_target(Reading& reading, std::size_t at, Point offset, Point velocity,
                       float index) {
  reading.distance[at] = length(offset);
  reading.nearest_index[at] = index;
  set(reading.to_nearest, at, offset);
  set(reading.nearest_velocity, at, velocity);
}

inline void set_target(Reading& reading, std::size_t at, const Neighbour& other,
                       const Block& block) {
  set_target(reading, at, offset_between(block.position(at), other.position, block.settings.space),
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
  for (std::size_t i = 0; i < needs.influences.size(); ++i) {
    set(reading.influences[i].sum, at, {});
    reading.influences[i].total[at] = 0;
  }
}

}  // namespace veld
