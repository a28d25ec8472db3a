#include "space/neighbours/grid.hpp"

namespace veld {
namespace {

/// The places of an axis' table that an interval covers: a second stretch if it passes the end.
struct TableRanges {
  std::array<Grid::Run, 2> stretches;
  std::uint32_t count;

  [[nodiscard]] const Grid::Run* begin() const { return stretches.data(); }
  [[nodiscard]] const Grid::Run* end() const { return stretches.data() + count; }
  [[nodiscard]] std::uint32_t places() const {
    return stretches[0].end - stretches[0].first + stretches[1].end - stretches[1].first;
  }

  [[nodiscard]] TableRanges mirrored(std::uint32_t cells) const {
    if (count == 1) return {{stretches[0].mirrored_if(true, cells)}, 1};
    return {{stretches[1].mirrored_if(true, cells), stretches[0].mirrored_if(true, cells)}, 2};
  }
};

TableRanges cover(const Axis& axis, float low, float high) {
  const std::uint32_t cells = to_word(axis.cells);
  const float from = axis.coordinate(low);
  const std::uint32_t span = to_word(axis.coordinate(high) - from) + 1;
  if (span >= cells) return {{{{0, cells}}}, 1};
  const std::uint32_t first = to_word(axis.fold(from));
  if (first + span <= cells) return {{{{first, first + span}}}, 1};
  return {{{{0, first + span - cells}, {first, cells}}}, 2};
}

/// `place_of(row)` is where a row goes, or `CellSort::nowhere`.
template <int N, class PlaceOf>
void copy_members(const Members& group, std::size_t first, std::size_t end, PlaceOf place_of,
                  Neighbour* neighbours, Traits* traits) {
  std::array<const float*, N> position{};
  std::array<const float*, N> velocity{};
  for (int axis = 0; axis < N; ++axis) {
    position[axis] = (*group.position)[axis].data();
    velocity[axis] = (*group.velocity)[axis].data();
  }
  const std::uint32_t* const index = group.index;
  for (std::size_t row = first; row < end; ++row) {
    if (place_of(row) == CellSort::nowhere) continue;
    Neighbour& neighbour = neighbours[place_of(row)];
    for (int axis = 0; axis < N; ++axis) {  // in 2D, z is 0 from the start
      neighbour.position[axis] = position[axis][row];
      neighbour.velocity[axis] = velocity[axis][row];
    }
    neighbour.index = static_cast<float>(static_cast<std::int32_t>(index[row]));
    neighbour.weight = 1;
  }
  for (std::size_t row = first; row < end && traits != nullptr; ++row) {
    if (place_of(row) == CellSort::nowhere) continue;
    traits[place_of(row)] = group.give == nullptr
                                ? Traits{group.radius}
                                : Traits{group.radius, group.give[row], group.rest[row]};
  }
}

}  // namespace

template <class PlaceOf>
void Grid::copy(const Members& group, PlaceOf place_of, Jobs& jobs) {
  jobs.for_each_part(group.rows, [&](std::size_t first, std::size_t end) {
    (space_.dimensions == 2 ? copy_members<2, PlaceOf>
                            : copy_members<3, PlaceOf>)(group, first, end, place_of,
                                                        neighbours_.data(),
                                                        has_traits() ? traits_.data() : nullptr);
  });
}

void Grid::make_room(const Space& space) {
  if (space.dimensions != space_.dimensions) neighbours_.clear();  // a restore has changed them
  space_ = space;
  wrap_ = space.edges == Edges::wrap ? to_point(space.size) : Point{};
  count_ = order_.count;
  thinned_.clear();
  grow_to(neighbours_, count_ + slack);
  if (has_traits()) grow_to(traits_, count_);
}

void Grid::build(const Space& space, std::span<const Members> groups, Search search,
                 CellSort& sort) {
  sort.sort(space, groups, search, occupancy, order_);
  make_room(space);
  const std::uint32_t* destinations = sort.destinations();
  for (const Members& group : groups) {
    copy(
        group, [destinations](std::size_t row) { return destinations[row]; }, sort.jobs());
    destinations += padded(group.rows);
  }
}

void Grid::join(std::span<const Grid> parts) {
  count_ = 0;
  for (const Grid& part : parts) {
    grow_to(neighbours_, count_ + part.count_ + slack);
    grow_to(traits_, count_ + part.count_);
    std::copy_n(part.neighbours_.data(), part.count_, neighbours_.data() + count_);
    std::copy_n(part.traits_.data(), part.count_, traits_.data() + count_);
    count_ += part.count_;
  }
  space_ = parts[0].space_;
  order_.search = parts[0].order_.search;
  thinned_.clear();
}

/// An order that was made for another range will do if its cells are near enough to the right size,
/// and it has no crowds, which would be thinned for that other range.
bool Grid::can_adopt(const Space& space, const Members& group, const CellOrder& order,
                     Search search) {
  const float height = order.layout.row_height;
  if (height > 2 * plan_cell_layout(space, {&group, 1}, search.range, occupancy).row_height)
    return false;
  if (search == order.search) return true;
  if (search.few > 0 || order.search.few > 0 || search.range > 4 * height) return false;
  const float patch_mates =
      order.cell_mates() * order.layout.cells_in(search.range) / slices_per_range;
  return order.fullest_cell <= crowd_sample && patch_mates <= crowd_sample;
}

void Grid::adopt(const Space& space, const Members& group, CellOrder& order, Jobs& jobs) {
  Array<std::uint32_t> starts = std::exchange(order.starts, {});
  Array<std::uint32_t> spare = std::exchange(order_.starts, {});
  order_ = order;
  order_.starts = std::move(starts);
  order.starts = std::move(spare);
  make_room(space);
  copy(
      group, [](std::size_t row) { return static_cast<std::uint32_t>(row); }, jobs);
}

Grid::Runs Grid::find_runs(Point low, Point high, float range, Array<Run>& memory) const {
  const std::array<Axis, 3>& axes = order_.layout.axes;
  unsigned across = 0;
  const auto cover_along = [&](int axis) {
    const float from = low[axis] - reach_of(range, axis);
    const float to = high[axis] + reach_of(range, axis);
    across |= is_across(from, to, axis) ? 1U << axis : 0;
    return cover(axes[axis], from, to);
  };
  const std::uint32_t row_cells = to_word(axes[0].cells);
  const std::uint32_t rows = to_word(axes[1].cells);
  const TableRanges x = cover_along(0);
  const TableRanges y = cover_along(1);
  const TableRanges z = space_.dimensions == 3 ? cover_along(2) : TableRanges{{{{0, 1}}}, 1};
  const std::array<TableRanges, 2> x_by_parity = {x, x.mirrored(row_cells)};

  grow_to(memory, std::size_t{x.count} * y.places() * z.places());
  Runs runs{memory.data()};
  const auto add_rows = [&](std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t row = first; row < end; ++row) {
      for (const Run cells : x_by_parity[row % 2])
        runs.add(&order_.starts[std::size_t{row} * row_cells], cells);
    }
  };
  for (const Run layers : z) {
    for (std::uint32_t layer = layers.first; layer < layers.end; ++layer) {
      for (const Run along : layer % 2 == 0 ? y : y.mirrored(rows)) {
        add_rows(layer * rows + along.first, layer * rows + along.end);
      }
    }
  }
  runs.across = across;
  return runs;
}

}  // namespace veld
