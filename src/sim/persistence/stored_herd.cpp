// The agents in a snapshot: their herds, and the ids.
#include "sim/persistence/saved_world.hpp"

#include "sim/persistence/migration.hpp"
#include "sim/state/id_pool.hpp"

namespace veld {

template <>
inline constexpr bool is_packed<IdPool::Entry> = true;

namespace {

/// These go by name, so that a later release may keep others, or in another order.
template <class Item>
void transfer_named_columns(Archive& archive, std::vector<Column<Item>>& columns,
                            const std::vector<NamedColumn>& names, const CompiledSpecies& species,
                            std::size_t rows) {
  const std::size_t count = archive.count(names.size());
  if (count != names.size() || archive.version() < 4) {
    for (Column<Item>& column : columns) std::fill_n(column.begin(), rows, 0);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::string_view expected = i < names.size() ? text_of(names[i].name) : "";
    const std::string_view name = archive.text(expected);
    const NamedColumn* const known =
        name == expected && i < names.size() ? &names[i] : find_named(names, name);
    if (known != nullptr) {
      archive.items(columns[known - names.data()].data(), rows);
    } else {
      archive.require(skip_earlier_detail(archive, species, rows), "a blackboard key");
    }
  }
}

void transfer_roles(Archive& archive, Herd& herd, const CompiledSpecies& species, NamePool& names) {
  const std::size_t own = species.roles.size();
  const std::size_t taken_up = archive.count(herd.role_names.size() - own);
  archive.require(taken_up <= max_roles - own, "a role");
  herd.role_names.resize(own + taken_up);
  herd.fit_roles(own + taken_up);
  for (std::string_view& role : std::span(herd.role_names).subspan(own)) {
    transfer_name(archive, role, names);
  }
}

void check_row(const Archive& archive, const Herd& herd, const CompiledSpecies& species,
               std::size_t row) {
  for (const CompiledTrack& track : species.tracks) {
    const Branch& root = species.branches[track.root];
    const std::uint32_t state = track_states(root, herd)[row];
    archive.require(
        state == 0 || (state < species.states.size() &&
                       species.branches[species.states[state].branch].track == root.track),
        "a state");
  }
  archive.require(is_plausible(herd.get(herd.position, row)) &&
                      is_plausible(herd.get(herd.velocity, row)) &&
                      length(herd.get(herd.heading, row)) < 2,
                  "a position");
  for (std::size_t key = 0; key < herd.blackboard.size(); ++key) {
    const std::optional<std::uint32_t> most = species.keys[key].most;
    const float value = herd.blackboard[key][row];
    archive.require(!most || (value >= 0 && value <= to_real(*most) && value == floor(value)),
                    "a blackboard key");
  }
  for (const Column<std::uint32_t>& word : herd.lines) {
    const std::int64_t part = static_cast<std::int32_t>(word[row]);
    archive.require(std::abs(part) <= std::int64_t{16} * farthest_tile, "a line");
  }
}

void check_herd(const Archive& archive, const Herd& herd, const CompiledSpecies& species) {
  for_each_body_column(herd, [&](const Column<float>& column) {
    for (const float part : std::span(column).first(herd.rows)) {
      archive.require(std::isfinite(part), "a body");
    }
  });
  for (std::size_t row = 0; row < herd.rows; ++row) check_row(archive, herd, species, row);
}

}  // namespace

void transfer_herd(Archive& archive, Herd& herd, const CompiledSpecies& species, NamePool& names) {
  const std::size_t rows = archive.count(herd.rows, 32);
  if (archive.reads()) {
    herd.rows = 0;
    herd.has_remainders = false;
    herd.reserve(rows);
    herd.rows = rows;
    herd.ids_are_stale = false;
  }
  archive.size(herd.alive);
  archive(herd.redefined_at);
  transfer_roles(archive, herd, species, names);

  const auto column = [&](auto& values) { archive.items(values.data(), rows); };
  column(herd.index);
  std::ranges::for_each(herd.roles, column);
  column(herd.state);
  column(herd.entered);
  for_each_body_column(herd, column);
  std::ranges::for_each(herd.lines, column);
  std::ranges::for_each(herd.vars, column);
  transfer_named_columns(archive, herd.blackboard, species.keys, species, rows);
  transfer_named_columns(archive, herd.timestamps, species.timestamps, species, rows);
  for (std::vector<Column<float>>& memory : herd.cached_readings) {
    std::size_t columns = memory.size();
    archive.size(columns);
    constexpr std::size_t most_columns = 0x10000;
    if (memory.empty() && columns < most_columns &&
        skip_earlier_detail(archive, species, rows * columns))
      continue;
    archive.require(columns == memory.size(), "a sense's memory");
    std::ranges::for_each(memory, column);
  }
  if (archive.validates()) check_herd(archive, herd, species);
}

void transfer_remainders(Archive& archive, Herd& herd) {
  bool has_remainders = herd.has_remainders;
  archive(has_remainders);
  if (!has_remainders) return;
  herd.keep_remainders();
  for (int axis = 0; axis < herd.dimensions; ++axis) {
    archive.items(herd.remainder[axis].data(), herd.rows);
  }
  for (std::size_t row = 0; row < herd.rows && archive.validates(); ++row) {
    archive.require(length(herd.get(herd.remainder, row)) < 1000, "a position");
  }
}

void IdPool::transfer(Archive& archive, std::span<Herd> herds) {
  for (Herd& herd : herds) catch_up(herd);
  archive(entries_, first_vacant_);
  archive.size(population_);
  if (archive.digests()) return;  // peers may differ in their user data
  // How far beyond the last index it reaches is no part of the state.
  std::size_t with_data = std::min(user_data_.size(), entries_.size());
  while (!archive.reads() && with_data > 0 && user_data_[with_data - 1] == 0) --with_data;
  with_data = archive.count(with_data, sizeof(std::uint64_t));
  if (archive.reads()) user_data_.resize(with_data);
  archive.items(user_data_.data(), with_data);
  if (archive.validates()) check_against(archive, herds);
}

void IdPool::check_against(const Archive& archive, std::span<const Herd> herds) const {
  constexpr std::string_view what = "an agent's id";
  std::size_t living = 0;
  for (std::size_t number = 0; number < herds.size(); ++number) {
    const Herd& herd = herds[number];
    const std::size_t before = living;
    for (std::size_t row = 0; row < herd.rows; ++row) {
      const std::uint32_t index = herd.index[row];
      if (index == Members::dead) continue;
      archive.require(
          index < size() && entries_[index].herd == number && entries_[index].row == row, what);
      ++living;
    }
    archive.require(herd.alive == living - before, what);
  }
  archive.require(population_ == living && size() <= max_agents, what);

  std::uint32_t index = first_vacant_;
  for (std::size_t i = 0; i < vacancies(); ++i) {
    archive.require(index < size() && entries_[index].herd == vacant, what);
    index = entries_[index].row;
  }
  archive.require(index == AgentId::no_index, what);
}

}  // namespace veld
