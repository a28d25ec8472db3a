#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "base/array.hpp"
#include "nav/tiles/cells.hpp"
#include "nav/tiles/fast_marching.hpp"
#include "nav/tiles/goal_sight.hpp"
#include "nav/tiles/nearest.hpp"
#include "veld/nav.hpp"

namespace veld::nav {

/// What a `FlowView` shows.
struct FlowData {
  Paged<Flow> flows;
  Array<Vec3> goals;
  int columns = 0;
  int rows = 0;
  float offset = 0;

  void fit(const Cells& cells);
};

/// Ground under a threat costs this much more, and at the edge of its berth no more.
inline constexpr float most_threat_cost = 4;

/// Fills a field a few nodes at a time.
///
/// A flee field takes two marches. The first finds how far each cell is from the threats. The
/// second starts from every such cell at once, each with a handicap for how unsafe it is to end
/// there, so a far refuge outweighs a near dead end.
struct FieldBuilder {
  enum class Stage { wiping, seeding, marching, reseeding, fleeing, done };

  /// What being near a threat multiplies a cell's cost by.
  struct ThreatCost {
    float factor = 1;
  };

  FlowData field;
  float range = TileMap::wall;
  std::optional<FleeRules> flee;
  Stage stage = Stage::done;
  std::size_t next = 0;  // the page to wipe, the goal to seed or the threatened cell to reseed
  std::optional<NearestCell> nearest;  // for a goal with no room
  March march;
  Sight sight;
  Array<Node> threatened;
  Paged<ThreatCost> threat_costs;

  /// Takes the field's goals, the range and the rules as they are.
  void start(const Cells& cells);
  void run(const Cells& cells, std::int64_t& budget);
  void wipe_pages(std::size_t first, std::size_t end);

 private:
  void enter(Stage following);
  void wipe(std::int64_t& budget);
  void seed(const Cells& cells, std::int64_t& budget);
  void march_from_goals(const Cells& cells, std::int64_t& budget);
  void march_from_threats(const Cells& cells, std::int64_t& budget);
  void reseed(const FleeRules& rules, std::int64_t& budget);
  void march_from_refuges(const Cells& cells, std::int64_t& budget);
  void write(const Cells& cells, Node node, std::int64_t& budget);
};

/// What a `FlowField` holds.
struct FieldState {
  FlowData shown;
  FieldBuilder builder;

  void start(const Cells& cells, std::span<const Vec3> goals, float range,
             std::optional<FleeRules> flee);
};

}  // namespace veld::nav
