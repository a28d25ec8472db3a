#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include "base/dispatch.hpp"
#include "base/vec.hpp"
#include "space/neighbours/column.hpp"
#include "veld/space.hpp"

namespace veld {

/// Cuts one axis into cells. The table covers where most agents are and repeats beyond that, so a
/// far-away agent costs no memory. In a wrapped world it repeats in step with the world.
struct Axis {
  float per_unit = 0;
  float origin = 0;
  float cells = 1;

  /// Floats count cells exactly up to here.
  static constexpr float last_coordinate = 0x1p22F;

  template <class Real>
  [[nodiscard]] VELD_INLINE Real coordinate(Real position) const {
    return floor(clamp(position * per_unit, Real(-last_coordinate), Real(last_coordinate)));
  }

  /// The place in the table of a coordinate.
  template <class Real>
  [[nodiscard]] VELD_INLINE Real fold(Real coordinate) const {
    const Real place = coordinate - origin;
    if (!any(either(place < 0.0F, place >= cells))) return place;
    return place - floor(place / cells) * cells;
  }
};

/// Cells in rows along x. A row is at least a sense's range across, and its cells are shorter.
struct CellLayout {
  std::array<Axis, 3> axes{};
  float row_height = 0;
  bool finest = true;  // no lattice for this range has smaller cells

  /// How many cells a cube with that side holds. An axis that is not cut counts as one.
  [[nodiscard]] float cells_in(float side) const {
    float cells = 1;
    for (const Axis& axis : axes) cells *= axis.per_unit > 0 ? side * axis.per_unit : 1;
    return cells;
  }
  [[nodiscard]] std::uint32_t cell_count() const {
    return static_cast<std::uint32_t>(axes[0].cells * axes[1].cells * axes[2].cells);
  }
};

/// So few agents are quicker to offer to everyone than to search, and get a single cell.
inline constexpr std::size_t few_neighbours = 32;

/// The cells of the finest lattice are this many to a range along x.
inline constexpr float slices_per_range = 4;

/// A lattice for looking `range` far among `groups`. Where they are sparse its rows grow, until a
/// square or cube of them holds about `occupancy` agents; 0 gives the finest.
[[nodiscard]] CellLayout plan_cell_layout(const Space& space, std::span<const Members> groups,
                                          float range, float occupancy);

/// The lowest and the highest key of some members, and how many they are.
struct KeySpan {
  std::uint32_t low = 0;
  std::uint32_t high = 0;
  std::uint32_t members = 0;
};

/// Writes the number of each row's cell, or the count of cells for a row that is no member. The
/// numbers wind back and forth, so cells that follow each other always touch.
KeySpan cell_keys(Simd simd, const CellLayout& layout, const Members& members, std::size_t first,
                  std::size_t end, std::uint32_t* keys);

}  // namespace veld
