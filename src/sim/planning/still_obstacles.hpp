#pragma once

#include <vector>

#include "space/obstacles/obstacles.hpp"

namespace veld {

/// The obstacles that ways go round: those that stood still when the levels were last carved.
class StillObstacles {
 public:
  /// Whether the world's are others now, and it is time to carve again. Where that is dear, it is
  /// at most five times a second.
  [[nodiscard]] bool are_outdated(const Obstacles& obstacles, std::uint64_t step, float rate,
                                  bool is_dear);
  [[nodiscard]] bool are_current(const Obstacles& obstacles) const {
    return checked_version_ == obstacles.still_version() || are_those_of(obstacles);
  }
  /// With no `step`, the next change is taken up at once.
  void renew(const Obstacles& obstacles, std::optional<std::uint64_t> step);
  [[nodiscard]] Array<Piece> pieces(const Space& space) const { return pieces_of(shapes_, space); }

  /// Returns whether what it read differs from what it had. The obstacles come first.
  bool transfer(Archive& archive, const Obstacles& obstacles, const Space& space);

 private:
  [[nodiscard]] bool are_those_of(const Obstacles& obstacles) const;

  std::vector<Shape> shapes_;
  std::optional<std::uint64_t> carved_at_;
  std::optional<std::uint64_t> checked_version_;  // at which they were found to be the world's
};

}  // namespace veld
