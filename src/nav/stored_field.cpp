// A field on tiles in an archive. What it is made from is stored, and the rest is only cached.

#include "nav/flow/corridor_field.hpp"
#include "nav/stored.hpp"

namespace veld {

template <>
inline constexpr bool is_packed<nav::Flow> = true;
template <>
inline constexpr bool is_packed<nav::March::Record> = true;
template <>
inline constexpr bool is_packed<nav::March::Entry> = true;
template <>
inline constexpr bool is_packed<nav::Sight::RayFan> = true;
template <>
inline constexpr bool is_packed<nav::Sight::GoalSource> = true;
template <>
inline constexpr bool is_packed<nav::FieldBuilder::ThreatCost> = true;
static_assert(sizeof(nav::Flow) == 16 && sizeof(nav::March::Record) == 8 &&
              sizeof(nav::Sight::RayFan) == 12 && sizeof(nav::Sight::GoalSource) == 20);

namespace nav {
namespace {

void transfer_goals(Archive& archive, FieldInputs& inputs, const Cells& cells, bool are_placed) {
  archive(inputs.goals, inputs.seeds);
  transfer(archive, inputs.corridor, cells);
  const auto is_seed = [&](Node seed) { return seed == no_node || cells.has(seed); };
  archive.require(std::ranges::all_of(inputs.goals, is_sound) &&
                      std::ranges::all_of(inputs.seeds, is_seed) &&
                      (are_placed ? inputs.seeds.size() == inputs.goals.size()
                                  : inputs.seeds.size() <= inputs.goals.size()),
                  "a field's goal");
  if (are_placed) return inputs.nearest.reset();
  bool seeks_room = inputs.nearest.has_value();
  archive(seeks_room);
  if (!seeks_room) return inputs.nearest.reset();
  transfer(archive, inputs.nearest ? *inputs.nearest : inputs.nearest.emplace(), cells);
}

/// Each cell of the corridor that has changed since, with its cost then.
void transfer_past(Archive& archive, FieldInputs& inputs, const Cells& cells) {
  Node node = no_node;
  if (!archive.reads()) {
    inputs.past.for_each_changed(cells, [&](Node changed) {
      float cost = inputs.past.of(cells, changed);
      if (inputs.corridor.holds(cells, cells.cell(changed))) archive(changed, cost);
    });
    return archive(node);
  }
  inputs.past.begin(cells);
  for (archive(node); node != no_node; archive(node)) {
    float cost = 0;
    archive(cost);
    archive.require(cells.has(node) && cost > 0, "a field's cell");
    inputs.past.set(cells, node, cost);
  }
}

void transfer_cached(Archive& cache, FieldBuilder& builder) {
  cache.choice(builder.stage, FieldBuilder::Stage::done);
  cache.size(builder.next);
  cache(builder.march.front.entries, builder.sight.sources, builder.threatened);
  builder.field.flows.transfer(cache);
  builder.march.records.transfer(cache);
  builder.flee ? builder.threat_costs.transfer(cache) : builder.sight.fans.transfer(cache);
}

void march_again(FieldBuilder& builder, const Cells& cells, std::int64_t nodes) {
  builder.start(cells);
  builder.run(cells, nodes);
}

}  // namespace

void CorridorField::transfer_shown(Archive& archive) {
  const Cells& cells = ground_->cells();
  transfer_goals(archive, shown_.inputs, cells, true);
  transfer_past(archive, shown_.inputs, cells);
  if (Archive* const cache = archive.cache()) return shown_.flows.transfer(*cache);
  if (!archive.reads()) return;
  std::swap(shown_, builder_.field);
  march_again(builder_, cells, unlimited);
  std::swap(shown_, builder_.field);
}

void CorridorField::transfer_march(Archive& archive) {
  const Cells& cells = ground_->cells();
  transfer_past(archive, builder_.field.inputs, cells);
  archive(marched_);
  archive.require(marched_ >= 0 && marched_ < unlimited / 2, "a field's stage");
  if (Archive* const cache = archive.cache()) return transfer_cached(*cache, builder_);
  if (archive.reads()) march_again(builder_, cells, marched_);
}

void CorridorField::transfer(Archive& archive, bool shown, bool under_way) {
  if (shown) transfer_shown(archive);
  if (!under_way) return;
  const Cells& cells = ground_->cells();
  archive.choice(stage_, Stage::marching);
  transfer_goals(archive, builder_.field.inputs, cells, stage_ != Stage::placing);
  if (stage_ == Stage::marching) return transfer_march(archive);
  if (stage_ == Stage::routing) return nav::transfer(archive, routing_, search_, cells);
  nav::transfer(archive, routing_.targets, cells);
}

}  // namespace nav
}  // namespace veld
