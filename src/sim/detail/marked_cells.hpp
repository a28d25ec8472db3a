#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/dispatch.hpp"
#include "sim/state/herd.hpp"
#include "veld/space.hpp"

namespace veld {

/// Finds the agents who may be within range of some points, in one quick pass over a herd. It has a
/// bit for each cell of the ground, in a table that repeats, so it finds some others too.
class MarkedCells {
 public:
  static constexpr std::uint32_t most_cells = 1024;  // along each axis
  static constexpr std::uint32_t word_bits = 32;

  struct Side {
    int axis = 0;
    float per_unit = 0;
    std::uint32_t cells = most_cells;  // a power of two
    float slack = 0;

    /// Adding this makes every cell's number positive.
    static constexpr float last = 0x1p22F;

    template <class Real>
    [[nodiscard]] VELD_INLINE Real cell_at(Real position) const {
      return floor(clamp(position * per_unit, Real(-last), Real(last))) + last;
    }
  };

  /// Clears all marks. The cells are at least that wide.
  void reset(const Space& space, float cell);
  /// Marks all within `range` of a box.
  void mark(Point low, Point high, float range);
  /// The same for some rows of a herd, which is quickest if they are sorted by place.
  void mark(const Herd& herd, const RowRun& run, float range);
  /// The rows that are in marked cells, in their order. Valid until the next call.
  [[nodiscard]] std::span<const std::uint32_t> find(Simd simd, const Herd& herd);

 private:
  std::array<Side, 2> sides_{};
  float cell_ = 1;
  Array<std::uint32_t> words_;
  Array<std::uint32_t> marked_words_;
  Array<std::uint32_t> found_;
};

}  // namespace veld
