#pragma once

#include <cstdint>
#include <vector>

#include "base/vec.hpp"
#include "space/obstacles/piece_tree.hpp"
#include "veld/debug_lines.hpp"

namespace veld::draw {

enum class Colour : std::uint32_t {
  white = 0xF0F0F0,
  grey = 0x909090,
  red = 0xE5484D,
  orange = 0xF08C28,
  yellow = 0xE6C828,
  green = 0x46B45A,
  cyan = 0x30B8C8,
  blue = 0x4682E6,
  violet = 0xA06EDC,
  pink = 0xE66EB4,
};

/// Two unit vectors at right angles. Angles run from the first toward the second.
struct Plane {
  Point first{};
  Point second{};
};

/// Adds the lines of one layer, less those that are out of view.
class Pen {
 public:
  Pen(std::vector<DebugLine>& lines, Layers layer, Point centre, float range)
      : lines_(lines), layer_(layer), centre_(centre), range_(range) {}

  /// Whether anything within `radius` of a point can be in view.
  [[nodiscard]] bool sees(Point point, float radius) const {
    return length(point - centre_) <= (range_ + radius) * 1.001F;
  }
  /// The box round all that is in view.
  [[nodiscard]] Bounds view() const;

  void line(Point from, Point to);
  /// The angles are in degrees. A whole circle would be made of `sides` lines.
  void arc(Point centre, Plane plane, float radius, float from, float to, int sides);
  void circle(Point centre, Plane plane, float radius, int sides) {
    arc(centre, plane, radius, 0, 360, sides);
  }
  /// Its head is level, where the axis `up` is up.
  void arrow(Point from, Point way, int up);

  Colour colour = Colour::white;

 private:
  std::vector<DebugLine>& lines_;
  Layers layer_;
  Point centre_;
  float range_;
};

inline Plane level_plane(int up) { return {unit_along(0), unit_along(3 - up)}; }

}  // namespace veld::draw
