#include "base/angle.hpp"

#include <numbers>

namespace veld {

Angle from_degrees(float degrees) {
  const double turn = std::fmod(double{degrees}, 360.0);
  const double quarters = std::floor(turn / 90 + 0.5);
  const double x = (turn - quarters * 90) * (std::numbers::pi / 180);

  // Within 45 degrees of zero, these terms of the Taylor series are exact to a double.
  double cos = 1;
  double sin = 1;
  for (int n = 16; n > 0; n -= 2) {
    cos = 1 - cos * x * x / (n * (n - 1));
    sin = 1 - sin * x * x / (n * (n + 1));
  }
  const auto c = static_cast<float>(cos);
  const auto s = static_cast<float>(sin * x);
  switch (static_cast<int>(quarters + 4) % 4) {
    case 0:
      return {c, s};
    case 1:
      return {-s, c};
    case 2:
      return {-c, -s};
    default:
      return {s, -c};
  }
}

}  // namespace veld
