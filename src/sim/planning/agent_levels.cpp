// Which level each agent meets, where the `access` of a species differs among its agents.

#include "sim/level/own_access.hpp"
#include "sim/planning/forgetting.hpp"
#include "sim/planning/navigator.hpp"

namespace veld {
namespace {

constexpr float seconds_to_keep_a_level = 10;     // that nobody meets
constexpr float seconds_between_readings = 0.5F;  // of an influence map

bool serves(const SpeciesLevel& own, std::size_t herd, nav::AccessRules rules) {
  return own.herd == herd && !own.is_vacant && std::ranges::equal(own.access, rules);
}

void take_costs(nav::Level& level, nav::Access::Patch patch) {
  if (level.access()->tiles()) take_own_tiles(level, patch);
  level.take_cost_changes();
}

}  // namespace

void take_own_tiles(nav::Level& level, nav::Access::Patch patch) {
  const nav::Access& access = *level.access();
  TileMap& tiles = *access.tiles();
  // In squares, so that the level is told little of the tiles that stay as they are.
  constexpr int side = 16;
  for (int y = patch.low.y; y <= patch.high.y; y += side) {
    for (int x = patch.low.x; x <= patch.high.x; x += side) {
      const nav::TileRange square{
          {x, y}, {std::min(x + side - 1, patch.high.x), std::min(y + side - 1, patch.high.y)}};
      bool differs = false;
      square.for_each(
          [&](Tile tile) { differs = differs || access.cost_of(tile) != tiles.cost(tile); });
      if (!differs) continue;
      level.make_room_for_tiles(square);
      square.for_each([&](Tile tile) { tiles.set_cost(tile, access.cost_of(tile)); });
      level.take_tiles(square);
    }
  }
}

std::uint32_t Navigator::level_with(const CompiledScene& scene, std::size_t herd,
                                    nav::AccessRules rules) {
  auto own = std::ranges::find_if(
      levels_, [&](const SpeciesLevel& one) { return serves(one, herd, rules); });
  if (own == levels_.end()) {
    SpeciesLevel made = species_level(scene, herd, rules, {&levels_}, still_);
    fields_.reserve(fields_.size() + made.fields.size() * SharedField::most_ranks);
    own = std::ranges::find_if(
        levels_, [&](const SpeciesLevel& one) { return one.is_vacant && one.herd == herd; });
    if (own == levels_.end()) own = levels_.emplace(own);
    *own = std::move(made);
    list_fields(levels_, fields_);
  }
  return static_cast<std::uint32_t>(own - levels_.begin());
}

void Navigator::vacate(std::uint32_t number) {
  SpeciesLevel& own = levels_[number];
  planner.forget(number, own.herd);
  group_fields.forget(number);
  own = vacant_beside(levels_[own.herd]);
  list_fields(levels_, fields_);
}

void Navigator::renew_level(const CompiledScene& scene, Herd& herd, Address address,
                            std::uint64_t step) {
  const CompiledSpecies& species = scene.species[address.herd];
  if (!species.access_key || !levels_[address.herd].level->access()) return;
  read_access(species, scene.settings, herd, address.row, step, rules_);
  std::uint32_t number = level_number_of(species, herd, address);
  if (!serves(levels_[number], address.herd, rules_)) {
    number = level_with(scene, address.herd, rules_);
    herd.blackboard[*species.access_key][address.row] =
        number == address.herd ? 0 : to_real(number);
    planner.release(herd.index[address.row]);
    forget_plan(species, herd, address.row);
  }
  levels_[number].is_met = true;
  levels_[number].met_at = step;
}

void Navigator::renew_levels(const CompiledScene& scene, std::span<Herd> herds,
                             std::span<const ValueGrid> grids, std::uint64_t step) {
  if (!has_access()) return;
  for (SpeciesLevel& own : levels_)
    own.is_met = !scene.species[own.herd].access_key || own.level->access() == nullptr;
  for (std::size_t number = 0; number < herds.size(); ++number) {
    Herd& herd = herds[number];
    for (std::size_t row = 0; row < herd.rows && scene.species[number].access_key; ++row) {
      if (herd.index[row] != Members::dead) renew_level(scene, herd, {number, row}, step);
    }
  }
  const float rate = scene.settings.rate;
  for (auto number = static_cast<std::uint32_t>(herds.size()); number < levels_.size(); ++number) {
    const SpeciesLevel& own = levels_[number];
    if (!own.is_vacant && static_cast<float>(step - own.met_at) > seconds_to_keep_a_level * rate)
      vacate(number);
  }
  const bool is_due = step % to_word(max(seconds_between_readings * rate, 1)) == 0;
  for_each_level([&](nav::Level& level) {
    nav::Access* const access = level.access();
    if (access == nullptr) return;
    take_costs(level, is_due || !access->has_read_grids() ? access->read_grids(grids)
                                                          : nav::Access::Patch{});
  });
}

void Navigator::transfer_levels(Archive& archive, const CompiledScene& scene) {
  if (!has_access()) return;
  const std::size_t first = scene.species.size();
  const std::size_t count = first + archive.count(levels_.size() - first);
  std::vector<SpeciesLevel> read;
  if (archive.reads() && (count > first || levels_.size() > first))
    read.assign(levels_.begin(), levels_.begin() + static_cast<std::ptrdiff_t>(first));
  for (std::size_t number = first; number < count; ++number) {
    const SpeciesLevel& was = levels_[archive.reads() ? 0 : number];
    auto [herd, is_vacant, met_at] = std::tuple(was.herd, was.is_vacant, was.met_at);
    archive(herd, is_vacant, met_at);
    archive.require(herd < first && scene.species[herd].access_key, "a level");
    rules_ = archive.reads() || is_vacant ? levels_[herd].access : was.access;
    for (nav::AccessRule& rule : rules_) {
      archive(rule.cost);
      archive.require(rule.cost == 0 || (rule.cost == infinity && !rule.grid) ||
                          (rule.cost >= 1e-3F && rule.cost <= 1e6F),
                      "a cost");
    }
    if (!archive.reads()) continue;
    read.push_back(is_vacant ? vacant_beside(levels_[herd])
                             : species_level(scene, herd, rules_, {&levels_, &read}, still_));
    read.back().met_at = met_at;
  }
  if (!read.empty()) {
    group_fields = {};
    levels_.swap(read);
    list_fields(levels_, fields_);
  }
  for_each_level([&](nav::Level& level) {
    if (level.access() == nullptr) return;
    const nav::Access::Patch patch = level.access()->transfer(archive);
    if (archive.reads()) take_costs(level, patch);
  });
}

}  // namespace veld
