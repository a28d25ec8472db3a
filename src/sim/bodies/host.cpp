#include "sim/bodies/host.hpp"

#include "sim/state/host_motion.hpp"

namespace veld {

void HostBody::place(Herd& herd, std::size_t row, Point position, const Space& space) {
  HostMotion motion{herd.get(herd.body_vectors[anchor], row), herd.body_numbers[interval][row],
                    herd.body_numbers[unplaced][row]};
  motion.place(herd, row, position, space);
  herd.set(herd.body_vectors[anchor], row, motion.anchor);
  herd.body_numbers[interval][row] = motion.interval;
  herd.body_numbers[unplaced][row] = motion.unplaced;
}

void HostBody::forget_placements(Herd& herd, std::size_t row) {
  herd.body_numbers[interval][row] = herd.body_numbers[unplaced][row] = 0;
}

void HostBody::pass_time(Herd& herd, float seconds) {
  for (std::size_t row = 0; row < herd.rows; ++row) {
    HostMotion motion{{}, herd.body_numbers[interval][row], herd.body_numbers[unplaced][row]};
    motion.pass_time(herd, row, seconds);
    herd.body_numbers[unplaced][row] = motion.unplaced;
  }
}

}  // namespace veld
