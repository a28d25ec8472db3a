#pragma once

#include <cstdint>
#include <optional>

#include "base/array.hpp"
#include "nav/flow/fast_marching.hpp"
#include "nav/flow/field_inputs.hpp"
#include "nav/flow/flow_way.hpp"
#include "nav/flow/goal_sight.hpp"
#include "veld/nav.hpp"

namespace veld::nav {

struct FlowData {
  FieldInputs inputs;
  Paged<Flow> flows;

  [[nodiscard]] PagedFlows view(const Cells& cells) const {
    return {flows.items(), flows.starts(), inputs.goals,
            cells.columns, cells.rows,     1 - cells.shift()};
  }
};

/// Ground under a threat costs this much more, and at the edge of its berth no more.
inline constexpr float most_threat_cost = 4;

/// Fills a field a few nodes at a time. What it has done follows from the field's inputs and the
/// nodes that it has spent.
///
/// A flee field takes two marches. The first finds how far each cell is from the threats. The
/// second starts from every such cell at once, each with a handicap for how unsafe it is to end
/// there, so a far refuge outweighs a near dead end.
struct FieldBuilder {
  enum class Stage { seeding, marching, reseeding, fleeing, done };

  /// What being near a threat multiplies a cell's cost by.
  struct ThreatCost {
    float factor = 1;
  };

  FlowData field;
  float range = TileMap::wall;
  std::optional<FleeRules> flee;
  Stage stage = Stage::done;
  std::size_t next = 0;  // the goal to seed, or the threatened cell to reseed
  March march;
  Sight sight;
  Array<Node> threatened;
  Paged<ThreatCost> threat_costs;

  /// Takes the memory that does not follow the ground in use, which is little.
  void make_room(const Cells& cells);
  /// Takes the range, the rules and the field's inputs as they are, with its goals placed. The
  /// flows become blank.
  void start(const Cells& cells);
  void run(const Cells& cells, std::int64_t& budget);

 private:
  void enter(Stage following);
  void seed(const Cells& cells, std::int64_t& budget);
  void march_from_goals(const Cells& cells, std::int64_t& budget);
  void march_from_threats(const Cells& cells, std::int64_t& budget);
  void reseed(const FleeRules& rules, std::int64_t& budget);
  void march_from_refuges(const Cells& cells, std::int64_t& budget);
  void write(const Cells& cells, Node node, std::int64_t& budget);
};

}  // namespace veld::nav
