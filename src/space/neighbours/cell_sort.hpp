#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/dispatch.hpp"
#include "base/jobs.hpp"
#include "space/neighbours/cell_layout.hpp"
#include "space/neighbours/column.hpp"

namespace veld {

/// What a sort is for.
struct Search {
  float range = 0;
  std::uint32_t few = 0;  // if not 0, only so many of the nearest are wanted

  friend bool operator==(const Search&, const Search&) = default;
};

/// Agents in the order of their cells. Cell `c` runs from `starts[c]` to `starts[c + 1]`.
struct CellOrder {
  Search search{};
  float range = 0;  // that the lattice is for: less than the search's, if that holds far too many
  CellLayout layout{};
  Array<std::uint32_t> starts{};
  std::uint32_t count = 0;
  std::uint32_t fullest_cell = 0;
  std::uint64_t pairs = 0;  // that share a cell

  /// How many share the cell of the average agent, itself included.
  [[nodiscard]] float cell_mates() const {
    return static_cast<float>(pairs) / max(static_cast<float>(count), 1.0F);
  }
};

/// A stable counting sort of agents by cell. It says where each goes, and the caller moves them.
class CellSort {
 public:
  CellSort(Simd simd, Jobs& jobs) : simd_(simd), jobs_(jobs) {}

  /// Plans a lattice, with `occupancy` as in `plan_cell_layout`, and sorts into it.
  void sort(const Space& space, std::span<const Members> groups, Search search, float occupancy,
            CellOrder& order);

  static constexpr std::uint32_t nowhere = 0xFFFFFFFF;
  /// Where each row of the groups goes, or `nowhere` if it is no member. Each group starts on a
  /// whole vector.
  [[nodiscard]] const std::uint32_t* destinations() const { return destinations_.data(); }
  /// Room for a word of each row, which the caller may use until the next sort.
  [[nodiscard]] std::uint32_t* spare_words() { return keys_.data(); }
  [[nodiscard]] Jobs& jobs() const { return jobs_; }

 private:
  struct Tally {
    std::uint32_t fullest_cell = 0;
    std::uint64_t pairs = 0;  // that share a cell
  };

  /// Rows that get their keys in one task.
  struct Stretch {
    std::size_t first = 0;
    std::size_t end = 0;
    KeySpan keys{};
  };

  void sort_for(const Space& space, std::span<const Members> groups, float occupancy,
                CellOrder& order);
  void sort_into(std::span<const Members> groups, CellOrder& order);
  void find_keys(const CellLayout& layout, std::span<const Members> groups);
  Tally sort_band(std::uint32_t first_cell, std::uint32_t cells, std::uint32_t* starts);

  Simd simd_;
  Jobs& jobs_;
  Array<Stretch> stretches_;
  Column<std::uint32_t> keys_;
  Column<std::uint32_t> destinations_;
};

}  // namespace veld
