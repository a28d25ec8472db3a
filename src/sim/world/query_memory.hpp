#pragma once

#include <memory>
#include <mutex>

#include "nav/level.hpp"
#include "space/neighbours/grid.hpp"

namespace veld {

/// What one query works in.
struct QueryScratch {
  /// How near an agent is, and its index. These sort as the answers should.
  using Ranked = std::pair<float, std::uint32_t>;

  Obstacles::Found found;
  Array<Grid::Run> runs;
  Array<Ranked> ranked;
  nav::WayFinder finder;
};

/// What the game's queries share. None of it bears on how the world goes on.
struct QueryMemory {
  /// For a species whose own level has no ways, or has yet to catch up with the obstacles.
  struct OwnLevel {
    std::size_t herd = 0;
    std::uint32_t variant = 0;  // of its body
    std::shared_ptr<nav::Level> level{};
    std::optional<std::uint64_t> carved_version{};
    std::uint32_t cost_changes = 0;  // of the species' access
  };

  std::mutex mutex;  // for the rest, and for whatever a query has to build first
  std::size_t scratches = 0;
  Array<std::unique_ptr<QueryScratch>> idle;  // it has room for them all
  Array<OwnLevel> levels;

  [[nodiscard]] bool is_under_way() const { return idle.size() < scratches; }
  /// Call it whenever a body changes, or the level as a whole.
  void forget_levels() { levels.clear(); }
};

}  // namespace veld
