#include "sim/bodies/host.hpp"

namespace veld {

void HostBody::place(Herd& herd, std::size_t row, Point position, const Space& space) {
  if (herd.body_numbers[unplaced][row] >
      0) {  // otherwise this corrects a `place` of the same frame
    herd.set(herd.body_vectors[anchor], row, herd.get(herd.position, row));
    herd.body_numbers[interval][row] = max(herd.body_numbers[unplaced][row], 1e-6F);
    herd.body_numbers[unplaced][row] = 0;
  }
  herd.set(herd.position, row, position);
  if (herd.body_numbers[interval][row] == 0) return;
  const Point moved = offset_between(herd.get(herd.body_vectors[anchor], row), position, space);
  herd.set(herd.velocity, row,
           limit(moved * (1 / herd.body_numbers[interval][row]), largest_number));
  if (const auto [onward, distance] = split(moved); distance > 0)
    herd.set(herd.heading, row, onward);
}

void HostBody::forget_placements(Herd& herd, std::size_t row) {
  herd.body_numbers[interval][row] = herd.body_numbers[unplaced][row] = 0;
}

void HostBody::pass_time(Herd& herd, float seconds) {
  for (std::size_t row = 0; row < herd.rows; ++row) {
    const bool overdue = herd.body_numbers[interval][row] > 0 &&
                         herd.body_numbers[unplaced][row] >= herd.body_numbers[interval][row];
    if (overdue) herd.set(herd.velocity, row, {});
    herd.body_numbers[unplaced][row] += seconds;
  }
}

}  // namespace veld
