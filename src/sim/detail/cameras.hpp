#pragma once

#include <cstddef>
#include <span>

#include "base/array.hpp"
#include "sim/state/block.hpp"

namespace veld {

/// For each species with a `detail`, where its cameras stand at the start of a step.
class CameraLists {
 public:
  /// `given` are the game's own.
  void gather(std::span<const Point> given, std::span<const CompiledSpecies> species,
              std::span<const Herd> herds);

  [[nodiscard]] std::span<const Point> of(std::size_t herd) const {
    return std::span(points_).subspan(lists_[herd].first, lists_[herd].count);
  }

 private:
  struct List {
    std::size_t first = 0;
    std::size_t count = 0;
  };

  void add_players(std::string_view role, std::span<const Herd> herds);

  Array<Point> points_;
  Array<List> lists_;
};

/// Gives each of up to a block of rows the square of its distance from the nearest camera. Beyond
/// `range` it may give any greater one.
void find_nearest_cameras(Simd simd, const Space& space, std::span<const Point> cameras,
                          float range, const Herd& herd, const RowRun& run, Channel& squares);

}  // namespace veld
