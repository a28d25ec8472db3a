#pragma once

#include "nav/volume/theta_star.hpp"
#include "nav/volume/tightening.hpp"

namespace veld::nav {

/// The search for one way through a volume, which can stop and go on. It searches from both ends,
/// so a goal that is shut in is soon known to be, however large the world.
class VolumeSearch {
 public:
  /// These two return the effort.
  std::int64_t start(const Airspace& air, Point from, Point to);
  std::int64_t run(const Airspace& air, std::int64_t budget);

  [[nodiscard]] bool is_done() const { return stage_ == Stage::tightening && way_.is_done(); }
  /// Whether the way ends at the nearest place to the goal where the body fits. If not, it ends as
  /// near as was found.
  [[nodiscard]] bool reaches() const { return reaches_; }
  /// If it does not: a box round the end that is shut in, and round what shuts it in.
  [[nodiscard]] const Bounds& enclosure() const { return enclosure_; }
  /// From the nearest place to the start where the body fits.
  [[nodiscard]] std::span<const Point> points() const { return way_.points; }

  void transfer(Archive& archive);

 private:
  enum class Stage : std::uint8_t { searching, approaching, tightening };

  std::int64_t advance(const Airspace& air);
  void enclose(const Airspace& air, const ThetaStar& side, Point end);
  void give_up();
  void take_way(const Airspace& air, const ThetaStar& side);

  Stage stage_ = Stage::tightening;
  bool reaches_ = false;
  std::uint32_t last_to_settle_ = 0;  // while it approaches a goal that it cannot reach
  Point from_{};
  Point to_{};
  Bounds enclosure_;
  Octree tree_;
  ThetaStar forward_;
  ThetaStar backward_;
  Tightening way_;
};

}  // namespace veld::nav
