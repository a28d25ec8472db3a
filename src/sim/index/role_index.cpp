#include "sim/index/role_index.hpp"

#include "sim/state/block.hpp"

namespace veld {
namespace {

/// The herd of these players, if they are all of it and stand in its `order`.
Herd* whole_herd(std::span<Herd> sorted, const Members& players) {
  for (Herd& herd : sorted) {
    if (herd.index.data() == players.index && herd.all_in_order && players.has(0)) return &herd;
  }
  return nullptr;
}

/// The radii of a class are within a factor of 2.
bool are_of_one_class(float least_radius, float radius) { return radius <= 2 * least_radius; }

}  // namespace

void find_players(std::span<const Herd> herds, std::string_view role, Array<Members>& players,
                  std::span<const RowCopy* const> parts) {
  players.clear();
  for (std::size_t i = 0; i < herds.size(); ++i) {
    const Herd& herd = herds[i];
    if (!herd.may_play(role) || herd.alive == 0) continue;
    const RowCopy* const part = i < parts.size() ? parts[i] : nullptr;
    const RoleBit bit = herd.role_bit(role);
    const Members members = part != nullptr ? part->members(bit) : herd.members(bit);
    if (members.rows > 0) players.push_back(members);
  }
}

RoleIndex::RoleIndex(std::span<const CompiledSpecies> species) {
  std::vector<const CompiledSense*> senses;
  for (const CompiledSpecies& one : species) {
    for (const CompiledSense& sense : one.senses) {
      if (sense.needs.any()) senses.push_back(&sense);
    }
  }
  std::ranges::stable_sort(senses,
                           [](const auto* a, const auto* b) { return a->range > b->range; });
  for (const CompiledSense* sense : senses) {
    for (const std::uint32_t few : {0U, sense->few()}) {
      if ((few > 0 || sense->scans()) && entry_for(*sense, few) == entries_.size()) {
        entries_.push_back({.role = sense->role, .search = {sense->range, few}});
      }
    }
    if (sense->needs.bodies) entries_[entry_for(*sense, sense->few())].by_size = true;
    if ((sense->whole || sense->needs.leaders) && find_named(wholes_, sense->role) == nullptr) {
      wholes_.push_back({sense->role});
    }
  }
}

std::size_t RoleIndex::entry_for(const CompiledSense& sense, std::uint32_t few) const {
  constexpr float widest_share = 1.5F;
  const auto serves = [&](const Entry& entry) {
    return entry.search.range <= sense.range * widest_share && entry.search.few == few &&
           entry.role == sense.role;
  };
  return std::find_if(entries_.begin(), entries_.end(), serves) - entries_.begin();
}

void RoleIndex::want(const CompiledSense& sense, bool looks) {
  if (looks || sense.lists(looks)) public_facts.want(sense);
  if (looks && sense.scans()) {
    Entry& entry = entries_[entry_for(sense, 0)];
    entry.wanted = true;
    entry.sample_wanted = entry.sample_wanted || sense.needs.steering_sums();
  }
  if (sense.lists(looks)) entries_[entry_for(sense, sense.few())].wanted = true;
  if (Whole* whole = find_named(wholes_, sense.role)) {
    whole->totals_wanted = whole->totals_wanted || (looks && sense.whole);
    whole->leaders_wanted = whole->leaders_wanted || sense.needs.leaders;
  }
}

void RoleIndex::build_grid(std::size_t number, const Space& space, CellSort& sort,
                           std::span<Herd> sorted) {
  Entry& entry = entries_[number];
  entry.served_by = number;
  if (entry.search.few == 0) return build_or_share(number, space, sort, sorted);

  NearestGrids& few = entry.few;
  few.least_radius = players_.empty() ? 0 : infinity;
  few.largest_radius = 0;
  for (const Members& group : players_) {
    few.least_radius = min(few.least_radius, group.radius);
    few.largest_radius = max(few.largest_radius, group.radius);
  }
  few.classes.clear();
  if (entry.by_size && !are_of_one_class(few.least_radius, few.largest_radius)) {
    return build_by_size(entry, space, sort);
  }
  build_or_share(number, space, sort, sorted);
  few.all = &entries_[entry.served_by].grid;
  few.classes.push_back({few.all, 0, few.largest_radius});
}

void RoleIndex::build_by_size(Entry& entry, const Space& space, CellSort& sort) {
  const auto smaller = [](const Members& a, const Members& b) { return a.radius < b.radius; };
  for (auto next = players_.begin(); next != players_.end(); ++next) {  // stable, with no memory
    std::rotate(std::upper_bound(players_.begin(), next, *next, smaller), next, next + 1);
  }
  grow_to(entry.size_grids, players_.size());
  NearestGrids& few = entry.few;
  std::uint32_t place = 0;
  for (std::size_t first = 0, end = 0; first < players_.size(); first = end) {
    while (end < players_.size() && are_of_one_class(players_[first].radius, players_[end].radius))
      ++end;
    Grid& grid = entry.size_grids[few.classes.size()];
    grid.build(space, std::span(players_).subspan(first, end - first), entry.search, sort);
    few.classes.push_back({&grid, place, players_[end - 1].radius});
    place += static_cast<std::uint32_t>(grid.neighbours().size());
  }
  entry.grid.join(std::span(entry.size_grids).first(few.classes.size()));
  few.all = &entry.grid;
}

void RoleIndex::build_or_share(std::size_t number, const Space& space, CellSort& sort,
                               std::span<Herd> sorted) {
  Entry& entry = entries_[number];
  Herd* herd = players_.size() == 1 ? whole_herd(sorted, players_[0]) : nullptr;
  if (herd != nullptr && !Grid::can_adopt(space, players_[0], herd->order, entry.search))
    herd = nullptr;
  const auto sharer = std::find_if(entries_.begin(), entries_.end(),
                                   [&](const Entry& other) { return other.adopted == herd; });
  if (herd != nullptr && sharer != entries_.end() && herd->order.fullest_cell <= crowd_sample) {
    entry.served_by = sharer - entries_.begin();
    return;
  }
  if (herd != nullptr && sharer == entries_.end()) {
    entry.grid.adopt(space, players_[0], herd->order, sort.jobs());
    entry.adopted = herd;
  } else {
    entry.grid.build(space, players_, entry.search, sort);
  }
  if (entry.search.few == 0) entry.grid.thin(entry.sample_wanted);
}

void RoleIndex::update(const CompiledScene& scene, std::span<Herd> herds,
                       std::span<const RowCopy* const> in_range, std::size_t indices,
                       std::uint64_t step, CellSort& sort) {
  for (std::size_t i = 0; i < herds.size(); ++i) {
    for (const CompiledSense& sense : scene.species[i].senses) {
      if (herds[i].rows > 0) want(sense, looks(sense, herds[i], step));
    }
  }
  build(scene, herds, indices, sort, herds, in_range);
}

void RoleIndex::build(const CompiledScene& scene, std::span<const Herd> herds, std::size_t indices,
                      CellSort& sort, std::span<Herd> sorted,
                      std::span<const RowCopy* const> in_range) {
  const Space& space = scene.settings.space;
  // Even if memory runs out, or the next build would depend on this one.
  const auto forget_requests = [&] {
    for (Entry& entry : entries_) {
      entry.wanted = entry.sample_wanted = false;
      entry.adopted = nullptr;
    }
  };
  trees.outdate();
  try {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      if (!entries_[i].wanted) continue;
      find_players(herds, entries_[i].role, players_, in_range);
      build_grid(i, space, sort, sorted);
    }
  } catch (...) {
    forget_requests();
    throw;
  }
  forget_requests();
  for (Whole& whole : wholes_) {
    if (std::exchange(whole.leaders_wanted, false)) whole.summary.list(herds, whole.name);
    if (!std::exchange(whole.totals_wanted, false)) continue;
    find_players(herds, whole.name, players_);
    whole.summary.add_up(space, players_, sort.jobs());
  }
  public_facts.publish(scene.species, herds, indices);
}

Search RoleIndex::search_of(const CompiledSense& sense) const {
  return entries_[entry_for(sense, sense.scans() ? 0 : sense.few())].search;
}

const Grid& RoleIndex::grid(const CompiledSense& sense) const {
  return entries_[entries_[entry_for(sense, 0)].served_by].grid;
}

const NearestGrids& RoleIndex::grids_of_nearest(const CompiledSense& sense) const {
  return entries_[entry_for(sense, sense.few())].few;
}

const RoleSummary& RoleIndex::summary(const CompiledSense& sense) const {
  return find_named(wholes_, sense.role)->summary;
}

void RoleIndex::recycle(RoleIndex& old) noexcept {
  for (std::size_t i = 0; i < std::min(entries_.size(), old.entries_.size()); ++i) {
    std::swap(entries_[i].grid, old.entries_[i].grid);
  }
  std::swap(players_, old.players_);
}

}  // namespace veld
