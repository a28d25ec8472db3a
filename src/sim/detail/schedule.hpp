// Who takes a step, and how long a one. The world is cut into bands along x, and the far agents of
// a band take their long step together. So each step has a like share of the work, and only those
// in and beside the bands that are due have to be indexed.
#pragma once

#include <span>

#include "sim/commands/commands.hpp"
#include "sim/detail/cameras.hpp"
#include "sim/detail/marked_cells.hpp"
#include "sim/detail/row_groups.hpp"
#include "sim/index/row_copy.hpp"
#include "sim/signals/noises.hpp"

namespace veld {

/// What the level of detail goes by.
struct ScheduleJob {
  const CompiledScene& scene;
  std::uint64_t step;
  Simd simd;
  std::span<const Point> cameras;  // the game's own
  std::span<const PendingSignal> signals;
  const Noises& noises;
  Commands& commands;  // which it only reads
  IdPool& ids;
};

class Schedule {
 public:
  /// Gives each herd with a `detail` its `runs`, unless all of it takes an ordinary step.
  void take_turns(const ScheduleJob& job, std::span<Herd> herds);
  /// Once the herds are sorted: for each, the part that may be sensed in this step, or null for
  /// all.
  [[nodiscard]] std::span<const RowCopy* const> find_in_range(const CompiledScene& scene, Simd simd,
                                                              std::span<const Herd> herds);

 private:
  void find_roused(const ScheduleJob& job, std::span<Herd> herds, std::size_t number);

  CameraLists cameras_;
  MarkedCells cells_;
  RowGroups groups_;
  Array<std::uint32_t> roused_;
  Array<RowCopy> copies_;
  Array<const RowCopy*> in_range_;
};

}  // namespace veld
