#include "nav/flow/corridor_field.hpp"

namespace veld::nav {
namespace {

/// A crowd spreads, and its goal moves on before the next field is built.
constexpr int field_margin = cluster_side;

}  // namespace

CorridorField::CorridorField(std::shared_ptr<TileGround> ground, std::optional<float> away)
    : ground_(std::move(ground)) {
  const Cells& cells = ground_->cells();
  if (away) {
    builder_.range = *away;
    builder_.flee = FleeRules{.safe = *away};
  }
  builder_.make_room(cells);
  shown_.flows.make_room(cells.costs.size());
  ground_->add_pasts(shown_.inputs.past, builder_.field.inputs.past);
}

CorridorField::~CorridorField() {
  ground_->remove_pasts(shown_.inputs.past, builder_.field.inputs.past);
}

void CorridorField::start(std::span<const Vec3> goals) {
  stage_ = Stage::done;  // in case memory runs out
  FieldInputs& inputs = builder_.field.inputs;
  inputs.set_goals(goals);
  routing_.targets.make_whole();
  inputs.corridor.make_whole();
  // Routes from so many would take as long as the whole map.
  const Cells& cells = ground_->cells();
  if (needs_followers() && goals.size() <= Clusters(cells).count() / 2) {
    routing_.targets.make_empty(cells);
    inputs.corridor.make_empty(cells);
  }
  stage_ = Stage::placing;
}

TileRange CorridorField::entries_at(Vec3 point) const {
  const Cells& cells = ground_->cells();
  const Tile cell = cells.cell_at(point);
  const bool is_open = cells.map.contains(cell) && !cells.blocked(cell);
  return TileRange{cell, cell}.widened(is_open ? 0 : cells.entry_reach());
}

void CorridorField::add_follower(Vec3 point) {
  routing_.targets.add(ground_->cells(), entries_at(point));
}

void CorridorField::keep_ground() {
  Corridor& corridor = builder_.field.inputs.corridor;
  if (!corridor.is_whole()) corridor = shown_.inputs.corridor;
}

void CorridorField::begin_routing() {
  const Cells& cells = ground_->cells();
  Corridor& corridor = builder_.field.inputs.corridor;
  if (routing_.targets.is_most_of_map(cells)) corridor.make_whole();
  if (corridor.is_whole()) return begin_march();
  routing_.start(cells, search_);
  stage_ = Stage::routing;
}

void CorridorField::begin_march() {
  const Cells& cells = ground_->cells();
  FieldInputs& inputs = builder_.field.inputs;
  if (inputs.corridor.is_most_of_map(cells)) inputs.corridor.make_whole();
  inputs.past.begin(cells);
  builder_.start(cells);
  marched_ = 0;
  stage_ = Stage::marching;
}

std::int64_t CorridorField::run(std::int64_t budget) {
  const Cells& cells = ground_->cells();
  FieldInputs& inputs = builder_.field.inputs;
  std::int64_t left = budget;
  if (stage_ == Stage::placing && inputs.place_goals(cells, left)) begin_routing();
  if (stage_ == Stage::routing && routing_.run({cells, *ground_->hierarchy(), inputs.seeds,
                                                field_margin, search_, inputs.corridor},
                                               left)) {
    begin_march();
  }
  if (stage_ != Stage::marching) return budget - left;

  const std::int64_t before = left;
  builder_.run(cells, left);
  marched_ += before - left;
  if (builder_.stage == FieldBuilder::Stage::done) {
    std::swap(shown_, builder_.field);
    stage_ = Stage::done;
  }
  return budget - left;
}

bool CorridorField::leaves_out(Vec3 point) const {
  if (is_whole()) return false;
  const Cells& cells = ground_->cells();
  const Array<Regions::Label>& regions = cells.regions.labels;
  bool is_covered = false;
  bool has_way = false;
  entries_at(point).for_each([&](Tile entry) {
    const Tile cell = cells.wrapped(entry);
    if (is_covered || !cells.map.contains(cell) || cells.blocked(cell)) return;
    const Node node = cells.node(cell);
    is_covered = shown_.flows[node].cost != TileMap::wall;
    const auto leads_to = [&](Node seed) {
      return seed != no_node && regions[seed] == regions[node];
    };
    has_way = has_way || (!is_covered && std::ranges::any_of(shown_.inputs.seeds, leads_to));
  });
  return has_way && !is_covered;
}

}  // namespace veld::nav
