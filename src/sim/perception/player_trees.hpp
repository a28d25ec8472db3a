#pragma once

#include <cstddef>
#include <cstdint>

#include "sim/perception/sense.hpp"

namespace veld {

/// Which of a grid's players.
enum class Players : std::uint8_t {
  all,
  thinned,  // what has to be added to its sample to make it exact
};

/// The players in a grid whom a sense's `where_player` lets through. A member's place is that in
/// the grid.
class PlayerTrees final : public TeamTrees {
 public:
  PlayerTrees(const SenseJob& job, const CompiledSense& sense, const Grid& grid, Players players,
              const ClaimTable::Places* places = nullptr)
      : job_(job), sense_(sense), grid_(grid), players_(players), places_(places) {}

 private:
  [[nodiscard]] const KdTree& fetch(bool by_team) const override;
  void fill(KdTree& tree) const;

  const SenseJob& job_;
  const CompiledSense& sense_;
  const Grid& grid_;
  Players players_;
  const ClaimTable::Places* places_;  // if given, only those with a vacancy are members
};

/// That of one agent of a block, as a sense looks for the nearest.
[[nodiscard]] Viewpoint viewpoint_of(const CompiledSense& sense, const SenseJob& job,
                                     std::size_t at);
/// The same for a list of the nearest few.
[[nodiscard]] Viewpoint viewpoint_of(const CompiledSense& sense, const SenseJob& job,
                                     std::size_t at, Ranking ranking);

/// Makes some finds one agent's list.
void write_list(std::span<const TreeSearch::Find> finds, NeighbourList& list, std::size_t at);

}  // namespace veld
