// Keeps what rounding took from each move. A herd has columns for that only once it has needed
// them.
#include "sim/motion/motion.hpp"
#include "space/remainders.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/compensate.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

template <int N>
bool has_short_moves(const Block& block) {
  const Herd& herd = block.herd;
  const float least = largest_part(least_coordinates(block.settings.space));
  const float dt = block.dt();
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const Vecs<N> way = load<N>(herd.velocity, block.first + at) * dt;
    const Mask is_short = is_short_move(way, load<N>(herd.position, block.first + at), least);
    if (!any(is_short)) continue;
    const Mask moved = both(first_lanes(block.count - at), !(load(block.states + at) == no_state));
    if (any(both(both(is_short, largest_part(way) > 0.0F), moved))) return true;
  }
  return false;
}

template <int N>
void compensate(const Block& block, const MoveStart& start, Array<std::uint32_t>& slow_herds) {
  Herd& herd = block.herd;
  if (!herd.has_remainders) {
    const bool known = !slow_herds.empty() && slow_herds.back() == block.herd_number;
    if (!known && has_short_moves<N>(block)) slow_herds.push_back(block.herd_number);
    return;
  }
  const Space space = block.settings.space;
  const float dt = block.dt();
  const int level_axis = block.level_axis();
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const std::size_t row = block.first + at;
    const Vecs<N> remainder =
        remainder_after(load<N>(herd.remainder, row), load<N>(herd.velocity, row) * dt,
                        load<N>(start.position, at), load<N>(herd.position, row), space);
    store(level(remainder, level_axis), herd.remainder, row);
  }
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::phase::compensate(const Block& block, const MoveStart& start,
                             Array<std::uint32_t>& slow_herds) {
  const CompiledBody& body = block.body;
  if (body.on_tiles || body.physics) return;
  const Space& space = block.settings.space;
  const float shortest = body.min_speed * block.dt() / 2;  // along some axis
  const bool always_fast =
      space.edges != Edges::open && shortest > largest_part(to_point(space.size)) * small_share;
  if (block.herd.has_remainders || !always_fast)
    VELD_DISPATCH_FOR(block, compensate)(block, start, slow_herds);
}
#endif
