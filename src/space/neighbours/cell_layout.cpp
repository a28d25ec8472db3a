#include "space/neighbours/cell_layout.hpp"

#include "base/random.hpp"

namespace veld {
namespace {

struct Extent {
  float low = 0;
  float high = 0;

  [[nodiscard]] float length() const { return high - low; }
};

/// Where most of the agents are along an axis, judged from a few. Strays are left out.
Extent usual_extent(const Space& space, std::span<const Members> groups, std::size_t rows,
                    int axis) {
  constexpr std::uint32_t samples = 32;
  std::array<float, samples> values{};
  const Members* group = groups.data();
  std::size_t skipped = 0;
  for (std::uint32_t i = 0; i < samples; ++i) {
    // An even stride would beat against the rows that agents are sorted in.
    const std::size_t row = (i * rows + random_word(0U, i) % rows) / samples;
    for (; row >= skipped + group->rows; ++group) skipped += group->rows;
    values[i] = (*group->position)[axis][row - skipped];
  }
  std::partial_sort(values.begin(), values.begin() + 2, values.end());
  const float low = values[1];
  std::partial_sort(values.begin(), values.begin() + 2, values.end(), std::greater<>());
  const float high = values[1];

  const float margin = (high - low) / 5;
  const float size = to_point(space.size)[axis];
  const bool fills_world = space.edges != Edges::open && high - low > size / 3;
  return fills_world ? Extent{0, size} : Extent{low - margin, high + margin};
}

/// How many agents a square or cube of that side holds, were they spread evenly.
float occupancy_at(float side, std::span<const Extent> extents, std::size_t rows) {
  auto agents = static_cast<float>(rows);
  for (const Extent& extent : extents) agents *= side / max(extent.length(), side);
  return agents;
}

Axis cut_axis(Extent extent, float cell) {
  Axis axis{.per_unit = 1 / cell};
  axis.origin = floor(axis.coordinate(extent.low) / 2) * 2;  // even, so rows keep their direction
  axis.cells = axis.coordinate(extent.high) - axis.origin + 1;
  return axis;
}

/// Stretches the cells a little, so that the table goes a whole number of times into the world.
void fit_to_wrap(Axis& axis, float size) {
  const float across = clamp(floor(size * axis.per_unit), 1.0F, Axis::last_coordinate / 2);
  const float repeats = std::ceil(across / axis.cells);
  axis.cells = floor(across / repeats);
  axis.per_unit = axis.cells * repeats / size;
}

}  // namespace

CellLayout plan_cell_layout(const Space& space, std::span<const Members> groups, float range,
                            float occupancy) {
  std::size_t rows = 0;
  for (const Members& group : groups) rows += group.rows;
  if (rows <= few_neighbours) return {.row_height = range};

  std::array<Extent, 3> all_extents{};
  const std::span extents(all_extents.data(), static_cast<std::size_t>(space.dimensions));
  float side = max(range * 1.001F, 1e-6F);  // a hair over, so that three rows cover a range
  for (int axis = 0; axis < space.dimensions; ++axis) {
    extents[axis] = usual_extent(space, groups, rows, axis);
    const float reach = max(abs(extents[axis].low), abs(extents[axis].high));
    side = max(side, reach * (4 * slices_per_range / Axis::last_coordinate));
  }

  CellLayout layout;
  for (; occupancy_at(side, extents, rows) < occupancy; side *= 2) layout.finest = false;
  layout.row_height = side;
  const float slices =
      layout.finest ? slices_per_range
                    : clamp(floor(occupancy_at(side, extents, rows)), 1.0F, slices_per_range);
  for (int axis = 0; axis < space.dimensions; ++axis) {
    layout.axes[axis] = cut_axis(extents[axis], axis == 0 ? side / slices : side);
  }

  // A search would cover nearly all of so few rows, as it does upward among walkers.
  constexpr float few_rows = 4;
  for (int axis = 1; axis < space.dimensions; ++axis) {
    if (layout.axes[axis].cells <= few_rows) layout.axes[axis] = {};
  }

  const float most_cells = min(6 * static_cast<float>(rows), 0x1p24F - 1);
  for (auto& [x, y, z] = layout.axes; x.cells * y.cells * z.cells > most_cells;) {
    Axis& longest = x.cells >= max(y.cells, z.cells) ? x : y.cells >= z.cells ? y : z;
    longest.cells = std::ceil(longest.cells / 2);
  }
  for (int axis = 0; axis < space.dimensions && space.edges == Edges::wrap; ++axis) {
    if (layout.axes[axis].per_unit > 0) fit_to_wrap(layout.axes[axis], to_point(space.size)[axis]);
  }
  return layout;
}

}  // namespace veld
