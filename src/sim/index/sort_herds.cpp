#include "sim/index/role_index.hpp"

namespace veld {
namespace {

bool has_many_players(std::string_view role, std::span<const Herd> herds) {
  std::size_t players = 0;
  for (const Herd& herd : herds) players += herd.may_play(role) ? herd.alive : 0;
  return players > few_neighbours;
}

/// The sense that a herd's order should suit: one of its own kind if it has one, as that finds the
/// most. Null if no order would help.
const CompiledSense* main_sense(const CompiledSpecies& species, std::span<const Herd> herds) {
  const CompiledSense* main = nullptr;
  const auto rank = [&](const CompiledSense& sense) {
    return std::pair(!index_of(species.roles, sense.role), sense.range);
  };
  for (const CompiledSense& sense : species.senses) {
    if (!(sense.scans() || sense.lists(sense.needs.sums())) || !has_many_players(sense.role, herds))
      continue;
    if (main == nullptr || rank(sense) < rank(*main)) main = &sense;
  }
  return main;
}

/// Many columns hold one value for everyone, and then need no sorting.
template <class T>
bool is_uniform(const T* column, std::size_t rows, Jobs& jobs) {
  const auto varies = [&](std::size_t first, std::size_t end) {
    return std::memcmp(&column[first], &column[first] + 1,
                       (std::min(end, rows - 1) - first) * sizeof(T)) != 0;
  };
  if (varies(0, Jobs::stretch)) return false;
  std::atomic<bool> uniform = true;
  jobs.for_each_part(rows, [&](std::size_t first, std::size_t end) {
    if (uniform && varies(first, end)) uniform = false;
  });
  return uniform;
}

template <class T>
void permute(const T* from, T* to, std::size_t rows, const CellSort& sort) {
  sort.jobs().for_each_part(
      rows, [=, destinations = sort.destinations()](std::size_t first, std::size_t end) {
        for (std::size_t row = first; row < end; ++row) {
          if (destinations[row] != CellSort::nowhere) to[destinations[row]] = from[row];
        }
      });
}

void put_in_order(Column<float>& column, Herd& herd, CellSort& sort) {
  permute(column.data(), herd.spare.data(), herd.rows, sort);
  column.swap(herd.spare);
}

/// For `rows` values, of which `living` are kept.
template <class T>
void put_in_order_in_place(T* values, T* spare, std::size_t rows, std::size_t living,
                           CellSort& sort) {
  permute(values, spare, rows, sort);
  sort.jobs().for_each_part(living, [&](std::size_t first, std::size_t end) {
    std::copy(spare + first, spare + end, values + first);
  });
}

/// Few columns of words vary, so they are copied back, which saves each herd a second spare.
void put_in_order(Column<std::uint32_t>& column, const Herd& herd, CellSort& sort) {
  put_in_order_in_place(column.data(), sort.spare_words(), herd.rows, herd.alive, sort);
}

/// `sort` has just sorted its places.
void put_run_in_order(const RowRun& run, Herd& herd, IdPool& ids, CellSort& sort) {
  const std::tuple spares(herd.spare.data(), sort.spare_words());
  for_each_column(herd, [&](auto& column) {
    auto* const values = &column[run.first];
    if (is_uniform(values, run.count, sort.jobs())) return;
    put_in_order_in_place(values, std::get<decltype(column.data())>(spares), run.count, run.count,
                          sort);
  });
  for (std::size_t row = run.first; row < run.first + run.count; ++row) ids.note_row(herd, row);
}

void sort_herd(Herd& herd, const Space& space, Search search, float occupancy, CellSort& sort) {
  const Members everyone = herd.members();
  sort.sort(space, {&everyone, 1}, search, occupancy, herd.order);
  herd.all_in_order = std::all_of(herd.roles.begin(), herd.roles.end(), [&](const auto& word) {
    return is_uniform(word.data(), herd.rows, sort.jobs());
  });
  for_each_column(herd, [&](auto& column) {
    if (!is_uniform(column.data(), herd.rows, sort.jobs())) put_in_order(column, herd, sort);
  });
  herd.rows = herd.alive;
  herd.ids_are_stale = true;
}

}  // namespace

void sort_herds(const CompiledScene& scene, const RoleIndex& roles, bool among_many_obstacles,
                CellSort& sort, RowCopy& scratch, IdPool& ids, std::span<Herd> herds) {
  for (std::size_t i = 0; i < herds.size(); ++i) {
    Herd& herd = herds[i];
    herd.all_in_order = false;
    if (herd.alive == herd.rows && herd.rows <= max_lanes) continue;

    const CompiledSense* sense = main_sense(scene.species[i], herds);
    // Those who look for the same obstacles should share a vector too.
    const bool among_many =
        among_many_obstacles || (scene.settings.map && scene.species[i].has_constraints);
    if (herd.alive == herd.rows && sense == nullptr && !among_many) continue;

    // A grid may adopt the order. Else, fuller cells make the agents of a vector a squarer group.
    const float occupancy = sense != nullptr ? Grid::occupancy : 3;
    const Search search =
        sense != nullptr ? roles.search_of(*sense) : Search{among_many ? 1 : largest_number};
    if (!herd.takes_turns) {
      sort_herd(herd, scene.settings.space, search, occupancy, sort);
      continue;
    }
    for (const RowRun& run : herd.runs) {
      if (run.count <= few_neighbours) continue;
      scratch.fill_places(herd, run);
      const Members places = scratch.members();
      sort.sort(scene.settings.space, {&places, 1}, search, occupancy, herd.order);
      put_run_in_order(run, herd, ids, sort);
    }
  }
}

}  // namespace veld
