#include "space/neighbours/cell_sort.hpp"

namespace veld {
namespace {

/// Counts the keys of each cell of a band, and returns how many are below it.
std::uint32_t count_keys(std::span<const std::uint32_t> keys, std::uint32_t first_cell,
                         std::span<std::uint32_t> counts) {
  std::uint32_t below = 0;
  for (const std::uint32_t key : keys) {
    if (const std::uint32_t cell = key - first_cell; cell < counts.size()) {
      ++counts[cell];
    } else {
      below += key < first_cell ? 1 : 0;
    }
  }
  return below;
}

}  // namespace

void CellSort::sort(const Space& space, std::span<const Members> groups, Search search,
                    float occupancy, CellOrder& order) {
  constexpr int most_sorts = 4;
  const float shortest = search.range / 1024;
  const float enough = static_cast<float>(search.few) * (space.dimensions == 2 ? 5.0F : 6.0F);
  order.search = search;
  order.range = search.range;
  for (int sorts = 1;; ++sorts) {
    sort_for(space, groups, occupancy, order);
    if (search.few == 0 || sorts == most_sorts || order.count <= few_neighbours) return;

    // How many are within range of the average agent, judged from how many share its cell.
    float found = (order.cell_mates() - 1) * order.layout.cells_in(order.range) *
                  (space.dimensions == 2 ? 3.1F : 4.2F);
    if (found <= enough || order.range <= shortest) return;
    for (; found > enough && order.range > shortest; order.range *= 0.7F) {
      found /= space.dimensions == 2 ? 2.0F : 2.5F;
    }
  }
}

void CellSort::sort_for(const Space& space, std::span<const Members> groups, float occupancy,
                        CellOrder& order) {
  order.layout = plan_cell_layout(space, groups, order.range, occupancy);
  sort_into(groups, order);

  // Agents that looked sparse may be a few tight clumps, which need small cells after all.
  constexpr float most_cell_mates = 48;
  if (order.layout.finest || order.cell_mates() <= most_cell_mates) return;
  order.layout = plan_cell_layout(space, groups, order.range, 0);
  sort_into(groups, order);
}

void CellSort::sort_into(std::span<const Members> groups, CellOrder& order) {
  const std::uint32_t cells = order.layout.cell_count();
  grow_to(order.starts, std::size_t{cells} + 1);
  find_keys(order.layout, groups);

  // Each thread sorts the keys of its own band of cells, so none waits.
  constexpr std::size_t most_bands = 8;
  const std::size_t bands = std::min({jobs_.threads(), most_bands, stretches_.size() / 2 + 1});
  std::array<Tally, most_bands> tallies{};
  order.starts[0] = 0;
  jobs_.for_each(bands, [&](std::size_t band, std::size_t /*thread*/) {
    const auto first = static_cast<std::uint32_t>(cells * band / bands);
    const auto end = static_cast<std::uint32_t>(cells * (band + 1) / bands);
    tallies[band] = sort_band(first, end - first, order.starts.data());
  });

  order.count = order.starts[cells];
  order.fullest_cell = 0;
  order.pairs = 0;
  for (const Tally& tally : tallies) {
    order.fullest_cell = std::max(order.fullest_cell, tally.fullest_cell);
    order.pairs += tally.pairs;
  }
}

void CellSort::find_keys(const CellLayout& layout, std::span<const Members> groups) {
  std::size_t rows = 0;
  std::size_t stretches = 0;
  for (const Members& group : groups) {
    rows += padded(group.rows);
    stretches += Jobs::stretches_in(group.rows);
  }
  grow_to(keys_, rows);
  grow_to(destinations_, rows);
  stretches_.resize(stretches);

  std::size_t skipped = 0;
  Stretch* next = stretches_.data();
  for (const Members& group : groups) {
    jobs_.for_each_stretch(group.rows, [&](std::size_t first, std::size_t end) {
      const KeySpan keys = cell_keys(simd_, layout, group, first, end, &keys_[skipped]);
      next[first / Jobs::stretch] = {skipped + first, skipped + end, keys};
      if (keys.members < end - first)
        std::fill_n(&destinations_[skipped + first], end - first, nowhere);
    });
    skipped += padded(group.rows);
    next += Jobs::stretches_in(group.rows);
  }
}

/// Herds are nearly in order already, so most stretches have no key of the band, and are skipped.
CellSort::Tally CellSort::sort_band(std::uint32_t first_cell, std::uint32_t cells,
                                    std::uint32_t* starts) {
  const std::uint32_t* const keys = keys_.data();
  std::uint32_t* const destinations = destinations_.data();
  // Each holds a cell's count, then its start, and in the end the start of the cell after it.
  std::uint32_t* const cursors = starts + first_cell + 1;

  std::fill_n(cursors, cells, 0);
  std::uint32_t before = 0;
  for (const auto [first, end, span] : stretches_) {
    if (span.high < first_cell) before += span.members;
    if (span.high < first_cell || span.low >= first_cell + cells) continue;
    before += count_keys({keys + first, end - first}, first_cell, {cursors, cells});
  }

  Tally tally;
  for (std::uint32_t cell = 0; cell < cells; ++cell) {
    const std::uint32_t count = cursors[cell];
    cursors[cell] = before;
    before += count;
    tally.fullest_cell = std::max(tally.fullest_cell, count);
    tally.pairs += std::uint64_t{count} * count;
  }

  for (const auto [first, end, span] : stretches_) {
    if (span.high < first_cell || span.low >= first_cell + cells) continue;
    for (std::size_t row = first; row < end; ++row) {
      const std::uint32_t cell = keys[row] - first_cell;
      if (cell < cells) destinations[row] = cursors[cell]++;
    }
  }
  return tally;
}

}  // namespace veld
