#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/array.hpp"
#include "space/neighbours/cell_layout.hpp"
#include "space/neighbours/cell_sort.hpp"
#include "space/neighbours/neighbour.hpp"

namespace veld {

/// A patch is a quarter of a range along x, and a range along the other axes. One that holds more
/// agents than this offers about this many, each standing for several, so that cost stays linear.
inline constexpr std::uint32_t crowd_sample = 32;
/// So few agents are cheap however they stand, and are never thinned.
inline constexpr std::size_t always_exact = 1024;

/// Copies of some agents, sorted by cell, for finding those near a point.
class Grid {
 public:
  /// Neighbours that follow each other in the grid.
  struct Run {
    std::uint32_t first;
    std::uint32_t end;

    /// Places among `cells`, as they are numbered where the order winds back.
    [[nodiscard]] Run mirrored_if(bool back, std::uint32_t cells) const {
      const std::uint32_t shift = back ? cells - end - first : 0;
      return {first + shift, end + shift};
    }
  };

  /// Runs that hold all who may be near something, each once and in the grid's order.
  struct Runs {
    Run* first = nullptr;
    std::size_t count = 0;
    std::uint32_t neighbours = 0;
    unsigned across =
        0;  // a bit for each axis along which one may be nearest across a wrapped edge

    [[nodiscard]] std::span<const Run> all() const { return {first, count}; }
    /// Adds those in some cells of a row, if there are any.
    VELD_INLINE void add(const std::uint32_t* starts_of_row, Run cells) {
      const std::uint32_t from = starts_of_row[cells.first];
      const std::uint32_t to = starts_of_row[cells.end];
      first[count].first = from;
      first[count].end = to;
      count += from != to ? 1 : 0;
      neighbours += to - from;
    }
  };

  /// How many places past its last neighbour may be prefetched.
  static constexpr std::uint32_t slack = 8;
  /// The `occupancy` of its lattice.
  static constexpr float occupancy = 1;

  /// A grid for the nearest few holds their `traits` too.
  void build(const Space& space, std::span<const Members> groups, Search search, CellSort& sort);
  /// Whether a group that stands in this order could be searched well as it is.
  [[nodiscard]] static bool can_adopt(const Space& space, const Members& group,
                                      const CellOrder& order, Search search);
  /// Builds it without a sort. It takes the `starts` of the order.
  void adopt(const Space& space, const Members& group, CellOrder& order, Jobs& jobs);
  /// Takes the agents of crowded patches out of the cells, but for a sample if that is wanted.
  void thin(bool keep_sample);
  /// Becomes a list of the agents of some grids with traits, in turn. It cannot be searched.
  void join(std::span<const Grid> parts);

  [[nodiscard]] std::span<const Neighbour> neighbours() const {
    return {neighbours_.data(), count_};
  }
  /// Null unless it is for the nearest few.
  [[nodiscard]] const Traits* traits() const { return has_traits() ? traits_.data() : nullptr; }
  /// How far it is quickest to look.
  [[nodiscard]] float range() const { return order_.range; }
  /// What `thin` changed. Their weights make up the difference between the sample and the truth:
  /// 1 for one that was taken out, and below 0 for one that stands for several.
  [[nodiscard]] std::span<const Neighbour> thinned() const { return thinned_; }
  /// Places run on from the neighbours through those.
  [[nodiscard]] const Neighbour& at(std::uint32_t place) const { return neighbours_[place]; }
  [[nodiscard]] float row_height() const { return order_.layout.row_height; }

  /// Those within `range` of a box. The result is a part of `memory`.
  [[nodiscard]] Runs find_runs(Point low, Point high, float range, Array<Run>& memory) const;
  /// The same, and quicker for a box that is well inside the table, as nearly all are.
  template <int N>
  [[nodiscard]] VELD_INLINE Runs find_runs_in(Point low, Point high, float range,
                                              Array<Run>& memory) const;

 private:
  /// The range, and enough for any rounding.
  [[nodiscard]] float reach_of(float range, int axis) const {
    return range * 1.0001F + wrap_[axis] * 0x1p-21F;
  }
  [[nodiscard]] bool is_across(float from, float to, int axis) const {
    return wrap_[axis] > 0 && (from < 0 || to >= wrap_[axis]);
  }
  void make_room(const Space& space);
  template <class PlaceOf>
  void copy(const Members& group, PlaceOf place_of, Jobs& jobs);
  std::uint32_t thin_cell(Run cell, std::uint32_t kept);
  [[nodiscard]] bool has_traits() const { return order_.search.few > 0; }

  struct Ranked {
    std::uint64_t patch;
    std::uint32_t rank;
    std::uint32_t place;
  };

  Space space_;
  Point wrap_{};  // the size of a world that wraps
  CellOrder order_;
  std::size_t count_ = 0;
  Array<Neighbour> neighbours_;
  Array<Traits> traits_;
  Array<Neighbour> thinned_;
  Array<Ranked> ranked_;
  Array<Neighbour> sample_;
};

template <int N>
VELD_INLINE Grid::Runs Grid::find_runs_in(Point low, Point high, float range,
                                          Array<Run>& memory) const {
  const auto whole = [](float real) {
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(real));
  };
  std::array<Run, 3> box = {{{0, 1}, {0, 1}, {0, 1}}};
  for (int i = 0; i < N; ++i) {
    const Axis& axis = order_.layout.axes[i];
    const float from = low[i] - reach_of(range, i);
    const float to = high[i] + reach_of(range, i);
    const float first = std::floor(from * axis.per_unit) - axis.origin;
    const float last = std::floor(to * axis.per_unit) - axis.origin;
    if (!(first >= 0 && last < axis.cells) || is_across(from, to, i))
      return find_runs(low, high, range, memory);
    box[i] = {whole(first), whole(last) + 1};
  }
  const auto [x, y, z] = box;
  const std::uint32_t row_cells = whole(order_.layout.axes[0].cells);
  const std::uint32_t rows = whole(order_.layout.axes[1].cells);
  grow_to(memory, std::size_t{y.end - y.first} * (z.end - z.first));
  Runs runs{memory.data()};
  for (std::uint32_t layer = z.first; layer < z.end; ++layer) {
    const Run along = y.mirrored_if(layer % 2 == 1, rows);
    for (std::uint32_t row = layer * rows + along.first; row < layer * rows + along.end; ++row) {
      runs.add(&order_.starts[std::size_t{row} * row_cells],
               x.mirrored_if(row % 2 == 1, row_cells));
    }
  }
  return runs;
}

}  // namespace veld
