#include "nav/tiles/field_builder.hpp"

namespace veld::nav {

void FlowData::fit(const Cells& cells) {
  flows.resize(cells.costs.size());
  columns = cells.columns;
  rows = cells.rows;
  offset = 1 - cells.shift();
}

void FieldBuilder::start(const Cells& cells) {
  const std::size_t count = cells.costs.size();
  field.fit(cells);
  march.records.resize(count);
  march.front.entries.clear();
  march.lattice = cells.lattice();
  if (flee) {
    threat_costs.resize(count);
  } else {
    sight.fans.resize(count);
    sight.sources.assign(field.goals.size(), {});
  }
  threatened.clear();
  nearest.reset();
  enter(Stage::wiping);
}

void FieldBuilder::enter(Stage following) {
  stage = following;
  next = 0;
}

void FieldBuilder::run(const Cells& cells, std::int64_t& budget) {
  if (stage == Stage::wiping) wipe(budget);
  if (stage == Stage::seeding) seed(cells, budget);
  if (flee) {
    const FleeRules rules = *flee;
    if (stage == Stage::marching) march_from_threats(cells, budget);
    if (stage == Stage::reseeding) reseed(rules, budget);
    if (stage == Stage::fleeing) march_from_refuges(cells, budget);
  } else if (stage == Stage::marching) {
    march_from_goals(cells, budget);
  }
}

void FieldBuilder::wipe_pages(std::size_t first, std::size_t end) {
  field.flows.wipe_pages(first, end);
  march.records.wipe_pages(first, end);
  flee ? threat_costs.wipe_pages(first, end) : sight.fans.wipe_pages(first, end);
}

/// A page counts as a node.
void FieldBuilder::wipe(std::int64_t& budget) {
  const auto left = static_cast<std::int64_t>(field.flows.pages().size() - next);
  const std::int64_t count = std::clamp<std::int64_t>(budget, 0, left);
  wipe_pages(next, next + static_cast<std::size_t>(count));
  next += static_cast<std::size_t>(count);
  budget -= count;
  if (count == left) enter(Stage::seeding);
}

void FieldBuilder::seed(const Cells& cells, std::int64_t& budget) {
  for (; next < field.goals.size(); ++next, --budget) {
    if (budget <= 0) return;
    Vec3& goal = field.goals[next];
    if (!nearest) nearest = NearestCell{.point = goal, .best = covering_cell(cells, goal)};
    NearestCell& scan = *nearest;
    const bool is_covered = scan.ring == 0 && scan.best != no_node;
    if (!is_covered && !scan.run(cells, budget)) return;
    const Node node = scan.best;
    nearest.reset();
    if (node == no_node) continue;
    const Vec3 middle = cells.position(cells.cell(node));
    goal = cells.cell(node) == cells.cell_at(goal) ? cells.nearest_image(goal, middle) : middle;
    if (march.records[node].cost == 0) continue;
    march.offer(node, 0);
    if (!flee) sight.place_source(cells, static_cast<std::int32_t>(next), node, goal);
  }
  enter(Stage::marching);
}

void FieldBuilder::march_from_goals(const Cells& cells, std::int64_t& budget) {
  for (; !march.front.empty(); --budget) {
    if (budget <= 0) return;
    const Node node = march.settle();
    if (march.records[node].cost > range) break;
    write(cells, node, budget);
    field.flows[node].straight_to = sight.light(cells, march, node);
    march.spread(node, [&](Node beside) { return cells.costs[beside]; });
  }
  enter(Stage::done);
}

void FieldBuilder::march_from_threats(const Cells& cells, std::int64_t& budget) {
  for (; !march.front.empty(); --budget) {
    if (budget <= 0) return;
    const Node node = march.settle();
    threatened.push_back(node);
    if (march.records[node].cost >= range) continue;
    march.spread(node, [&](Node beside) { return cells.costs[beside]; });
  }
  enter(Stage::reseeding);
}

void FieldBuilder::reseed(const FleeRules& rules, std::int64_t& budget) {
  for (; next < threatened.size(); ++next, --budget) {
    if (budget <= 0) return;
    // The safest come first, and so need not climb the heap.
    const Node node = threatened[threatened.size() - 1 - next];
    const float away = march.records[node].cost;
    threat_costs.touch(node).factor =
        away < rules.berth ? 1 + most_threat_cost * (1 - away / rules.berth) : 1;
    const float handicap = away < range ? (1 + rules.boldness) * (range - away) : 0;
    march.records[node] = {};
    march.offer(node, std::min(handicap, std::numeric_limits<float>::max()));
  }
  enter(Stage::fleeing);
}

void FieldBuilder::march_from_refuges(const Cells& cells, std::int64_t& budget) {
  for (; !march.front.empty(); --budget) {
    if (budget <= 0) return;
    const Node node = march.settle();
    write(cells, node, budget);
    march.spread(node, [&](Node beside) {
      const bool is_threatened = march.records[beside].place != unseen;
      return is_threatened ? cells.costs[beside] * threat_costs[beside].factor : TileMap::wall;
    });
  }
  enter(Stage::done);
}

void FieldBuilder::write(const Cells& cells, Node node, std::int64_t& budget) {
  field.flows.touch(node) = march.flow(node);
  if (cells.side == 1 || cells.moves[node] == 0xFF) return;

  // A large disc gets nearer to a corner than its square does. The closed cells that it can then
  // be in lead back to the first open one that the front reached.
  const int depth = 1 + cells.side / 7;
  const Tile cell = cells.cell(node);
  for (int y = -depth; y <= depth; ++y) {
    for (int x = -depth; x <= depth; ++x) {
      const Tile beside = cells.wrapped(cell + Tile{x, y});
      if (!cells.map.contains(beside) || !cells.blocked(beside)) continue;
      Flow& flow = field.flows.touch(cells.node(beside));
      if (flow.cost != TileMap::wall) continue;
      const Vec3 back = centre_of({}) - centre_of({x, y});
      const auto length = static_cast<float>(distance_between(back, {}));
      flow = {back.x / length, back.y / length,
              field.flows[node].cost + length * cells.costs[node]};
    }
  }
  budget -= depth * depth / 4;
}

}  // namespace veld::nav
