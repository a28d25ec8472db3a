#pragma once

#include <cstdint>

#include "base/array.hpp"
#include "nav/tiles/cells.hpp"

namespace veld::nav {

/// Pulls a line of points tight, from its start and then from its end. A shortcut is taken only if
/// the body has room along it, and it costs no more than what it replaces.
struct Smoothing {
  Array<Vec3> slack;          // the line that this pass pulls
  Array<double> costs;        // from its start to each point
  Array<Vec3> tight;          // what this pass has made so far
  std::size_t next = 0;       // the first point of `slack` after the last of `tight`
  double cost_to_anchor = 0;  // along `slack`, to the last of `tight`
  int pass = 0;

  /// `slack` holds the line.
  void start();
  /// Whether it is done. If so, `slack` holds the result.
  bool run(const Cells& cells, std::int64_t& budget);

 private:
  void begin_pass(const Cells& cells, std::int64_t& budget);
  void add_corner(const Cells& cells, std::int64_t& budget);
};

}  // namespace veld::nav
