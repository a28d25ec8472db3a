#pragma once

#include <optional>

#include "base/angle.hpp"
#include "veld/queries.hpp"

namespace veld {

/// A body as a volume meets it: a ball that is drawn out upward.
struct Capsule {
  Point foot{};  // the centre of its lowest ball, from the volume's origin
  float rise = 0;
  float radius = 0;
};

/// Tells which bodies touch a volume.
class VolumeTest {
 public:
  /// Its numbers are finite, and its sizes not negative.
  VolumeTest(const Volume& volume, Point extent, int up);

  /// No point of it is farther from its origin, or for a segment from that line.
  [[nodiscard]] float reach() const;
  /// How near the body is to the origin, in some measure that ranks them. Nothing if it does not
  /// touch.
  [[nodiscard]] std::optional<float> rank(const Capsule& body) const;

 private:
  [[nodiscard]] Point nearest_to(const Capsule& body, Point point) const;
  [[nodiscard]] float gap_to_box(Point point) const;
  [[nodiscard]] float gap_to_cone(Point point) const;
  [[nodiscard]] std::optional<float> along_segment(const Capsule& body) const;

  Volume::Kind kind_;
  Point extent_;
  Split<float, 3> axis_;
  float radius_;
  Angle angle_;  // of a box, or half that of a cone
  int up_;
};

}  // namespace veld
