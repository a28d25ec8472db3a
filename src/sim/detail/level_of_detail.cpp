#include "sim/detail/level_of_detail.hpp"

namespace veld {

Due find_due(const Block& block, std::optional<std::uint32_t> timestamp, std::uint32_t every,
             Channel& marks) {
  if (!timestamp) return Due::all;
  const auto now = static_cast<std::uint32_t>(block.step + 1);
  const std::uint64_t since_latest =
      std::min(block.step % every, block.step - block.herd.redefined_at);
  std::uint32_t* const last = &block.herd.timestamps[*timestamp][block.first];
  std::size_t count = 0;
  marks.fill(0);
  for (std::size_t at = 0; at < block.count; ++at) {
    const bool is_due =
        last[at] == 0 ? since_latest == 0 || block.elapsed(at) > 1 : now - last[at] > since_latest;
    if (!is_due) continue;
    marks[at] = 1;
    last[at] = now;
    ++count;
  }
  if (count == 0) return Due::none;
  return count < block.count ? Due::some : Due::all;
}

CompiledBody in_long_steps(CompiledBody body, std::uint32_t steps, float step_seconds) {
  if (body.on_tiles) return body;
  const float times = to_real(steps);
  body.gain *= times;
  body.wall_margin = min(body.wall_margin + body.speed * step_seconds * times, largest_number);
  body.turn_degrees *= times;
  body.turn.reset();
  if (body.turn_degrees < 180) body.turn = from_degrees(body.turn_degrees);
  return body;
}

void phase::begin_long_move(const Block& block) {
  const Herd& herd = block.herd;
  const std::uint32_t move_key = herd.detail_key.value_or(0) + long_move_key;
  for (int axis = 0; axis < herd.dimensions; ++axis) {
    const Column<float>& facing =
        herd.orientation_key ? herd.blackboard[*herd.orientation_key + axis] : herd.heading[axis];
    std::copy_n(&herd.position[axis][block.first], block.count, block.blackboard(move_key + axis));
    std::copy_n(&facing[block.first], block.count,
                block.blackboard(move_key + herd.dimensions + axis));
  }
}

void phase::end_long_move(const Block& block) {
  const Herd& herd = block.herd;
  const Space& space = block.settings.space;
  for (int axis = 0; axis < herd.dimensions; ++axis) {
    float* const move = block.blackboard(herd.detail_key.value_or(0) + long_move_key + axis);
    const float* const end = &herd.position[axis][block.first];
    const Point size{{to_point(space.size)[axis], 0, 0}};
    for (std::size_t at = 0, count = block.count; at < count; ++at) move[at] = end[at] - move[at];
    for (std::size_t at = 0; at < block.count && space.edges == Edges::wrap; ++at)
      move[at] = shortest_wrap(Point{{move[at], 0, 0}}, size, 1)[0];
  }
}

}  // namespace veld
