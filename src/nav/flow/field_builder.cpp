#include "nav/flow/field_builder.hpp"

namespace veld::nav {

void FieldBuilder::make_room(const Cells& cells) {
  const std::size_t count = cells.costs.size();
  field.flows.make_room(count);
  march.records.make_room(count);
  flee ? threat_costs.make_room(count) : sight.fans.make_room(count);
  march.lattice = cells.lattice();
}

void FieldBuilder::start(const Cells& cells) {
  field.flows.clear();
  march.records.clear();
  march.front.entries.clear();
  sight.fans.clear();
  threatened.clear();
  threat_costs.clear();
  if (!flee) sight.sources.assign(field.inputs.goals.size(), {});
  // An array that grew in mid-march would be copied in one step.
  if (range == TileMap::wall) {
    const std::size_t pages = field.inputs.corridor.most_pages(cells);
    field.flows.reserve(pages);
    march.records.reserve(pages);
    sight.fans.reserve(pages);
  }
  enter(Stage::seeding);
}

void FieldBuilder::enter(Stage following) {
  stage = following;
  next = 0;
}

void FieldBuilder::run(const Cells& cells, std::int64_t& budget) {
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

void FieldBuilder::seed(const Cells& cells, std::int64_t& budget) {
  const FieldInputs& inputs = field.inputs;
  for (; next < inputs.seeds.size(); ++next, --budget) {
    if (budget <= 0) return;
    const Node node = inputs.seeds[next];
    if (node == no_node || march.records[node].cost == 0) continue;
    march.offer(node, 0);
    if (!flee)
      sight.place_source(cells, static_cast<std::int32_t>(next), node, inputs.goals[next],
                         inputs.cost(cells, node));
  }
  enter(Stage::marching);
}

void FieldBuilder::march_from_goals(const Cells& cells, std::int64_t& budget) {
  for (; !march.front.empty(); --budget) {
    if (budget <= 0) return;
    const Node node = march.settle();
    if (march.records[node].cost > range) break;
    write(cells, node, budget);
    field.flows[node].straight_to = sight.light(cells, march, node, field.inputs.cost(cells, node));
    march.spread(node, [&](Node beside) { return field.inputs.cost(cells, beside); });
  }
  enter(Stage::done);
}

void FieldBuilder::march_from_threats(const Cells& cells, std::int64_t& budget) {
  for (; !march.front.empty(); --budget) {
    if (budget <= 0) return;
    const Node node = march.settle();
    threatened.push_back(node);
    if (march.records[node].cost >= range) continue;
    march.spread(node, [&](Node beside) { return field.inputs.cost(cells, beside); });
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
      return is_threatened ? field.inputs.cost(cells, beside) * threat_costs[beside].factor
                           : TileMap::wall;
    });
  }
  enter(Stage::done);
}

void FieldBuilder::write(const Cells& cells, Node node, std::int64_t& budget) {
  field.flows.touch(node) = march.flow(node);
  if (cells.side == 1) return;
  const auto is_closed = [&](Node other) {
    return field.inputs.cost(cells, other) == TileMap::wall;
  };
  const auto is_closed_toward = [&](Tile move) {
    return is_closed(march.lattice.real(node + cells.stride(move)));
  };
  if (std::ranges::none_of(compass, is_closed_toward)) return;

  // A large disc gets nearer to a corner than its square does. The closed cells that it can then
  // be in lead back to the first open one that the front reached.
  const int depth = 1 + cells.side / 7;
  const Tile cell = cells.cell(node);
  for (int y = -depth; y <= depth; ++y) {
    for (int x = -depth; x <= depth; ++x) {
      const Tile beside = cells.wrapped(cell + Tile{x, y});
      if (!cells.map.contains(beside) || !is_closed(cells.node(beside))) continue;
      Flow& flow = field.flows.touch(cells.node(beside));
      if (flow.cost != TileMap::wall) continue;
      const Vec3 back = centre_of({}) - centre_of({x, y});
      const auto length = static_cast<float>(distance_between(back, {}));
      flow = {back.x / length, back.y / length,
              field.flows[node].cost + length * field.inputs.cost(cells, node)};
    }
  }
  budget -= depth * depth / 4;
}

}  // namespace veld::nav
