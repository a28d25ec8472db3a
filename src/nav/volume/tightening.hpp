#pragma once

#include <cstdint>

#include "base/archive.hpp"
#include "nav/volume/airspace/airspace.hpp"

namespace veld::nav {

/// Pulls a way tight, a corner at a time, and at last gives the body room to turn at each. Every
/// leg stays clear.
struct Tightening {
  Array<Point> points;  // from the start to the end
  std::uint32_t pass = 0;
  std::uint32_t corner = 1;

  void begin() {
    pass = 0;
    corner = 1;
  }
  [[nodiscard]] bool is_done() const;
  /// Returns the effort.
  std::int64_t step(const Airspace& air);
  void transfer(Archive& archive);
};

}  // namespace veld::nav
