#include "sim/state/host_motion.hpp"

#include "space/edges.hpp"

namespace veld {

void HostMotion::place(Herd& herd, std::size_t row, Point position, const Space& space) {
  // Otherwise this corrects a `place` of the same frame.
  if (unplaced > 0) *this = {herd.get(herd.position, row), max(unplaced, 1e-6F)};
  herd.set(herd.position, row, position);
  if (interval == 0) return;
  const Point moved = offset_between(anchor, position, space);
  herd.set(herd.velocity, row, limit(moved * (1 / interval), largest_number));
  if (const auto [onward, distance] = split(moved); distance > 0)
    herd.set(herd.heading, row, onward);
}

}  // namespace veld
