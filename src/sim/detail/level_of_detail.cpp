// The world is cut into bands along x, as the rows of a herd
// are, and the far agents of each band take their turn together. So whole vectors and blocks have
// nobody due, and each step has a like share of the work.
#include "sim/detail/level_of_detail.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/detail/level_of_detail.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

template <int N>
Bounds box_round(const Block& block) {
  Bounds box;
  for (int axis = 0; axis < N; ++axis) {
    Lanes low = infinity;
    Lanes high = -infinity;
    for (std::size_t at = 0; at < block.count; at += lane_count) {
      const Mask lanes = first_lanes(block.count - at);
      const Lanes part = load(&block.herd.position[axis][block.first + at]);
      low = select(lanes, min(low, part), low);
      high = select(lanes, max(high, part), high);
    }
    box.low[axis] = lowest(low);
    box.high[axis] = highest(high);
  }
  return box;
}

/// It errs toward yes by more than any rounding, so that no agent's answer depends on its block.
bool may_reach(Point camera, float range, const Bounds& box, const Space& space) {
  const Point offset = offset_between(lerp(box.low, box.high, 0.5F), camera, space);
  for (int axis = 0; axis < space.dimensions; ++axis) {
    const float scale =
        abs(box.low[axis]) + abs(box.high[axis]) + to_point(space.size)[axis] + range;
    const float gap = abs(offset[axis]) - (box.high[axis] - box.low[axis]) / 2;
    if (gap > range + scale * 1e-5F) return false;
  }
  return true;
}

template <int N>
void find_far(const Block& block, std::span<const Point> cameras, float range, Channel& far) {
  const Space space = block.settings.space;

  far.fill(1);
  const Bounds box = box_round<N>(block);
  for (const Point camera : cameras) {
    if (!may_reach(camera, range, box, space)) continue;
    for (std::size_t at = 0; at < block.count; at += lane_count) {
      const Vecs<N> offset = offset_between(load<N>(block.herd.position, block.first + at),
                                            broadcast<Lanes, N>(camera), space);
      store_where(dot(offset, offset) <= range * range, 0.0F, &far[at]);
    }
  }
}

void take_turns(const Block& block, std::span<const Point> cameras, const CompiledDetail& detail,
                Turns& turns) {
  (block.herd.dimensions == 2 ? find_far<2> : find_far<3>)(block, cameras, detail.range, turns.far);
  const float* const across = &block.herd.position[3 - block.up()][block.first];
  const auto every = static_cast<float>(detail.every);
  const auto now = static_cast<float>(block.step % detail.every);
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const Lanes clock = floor(load(across + at) * (1 / detail.band)) + now;
    store((clock - floor(clock / every) * every) * load(&turns.far[at]), &turns.since_turn[at]);
  }
}

/// One that has crossed into another band may have missed its turn, and is then overdue.
Due mark_due(const Block& block, const Turns& turns, std::uint32_t* timestamps, float every,
             float longest_wait, Channel& marks) {
  const WordLanes now = static_cast<std::uint32_t>(block.step + 1);
  bool some_due = false;
  bool some_not = false;
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const Mask lanes = first_lanes(block.count - at);
    const WordLanes last = load(timestamps + at);
    const Mask overdue = either(last == 0U, to_real(now - last) >= longest_wait);
    const Mask due = both(lanes, either(load(&turns.since_turn[at]) < every, overdue));
    store(select_or_zero(due, 1.0F), &marks[at]);
    store(bits_of(select(due, from_bits(now), from_bits(last))), timestamps + at);
    some_due = some_due || any(due);
    some_not = some_not || any(both(lanes, !due));
  }
  if (!some_due) return Due::none;
  return some_not ? Due::some : Due::all;
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace veld {

void phase::find_turns(const Block& block, std::span<const Point> cameras, Turns& turns) {
  const std::optional<CompiledDetail>& detail = block.species.detail;
  if (!detail) return;
  if (!cameras.empty())
    return VELD_DISPATCH(block.simd, take_turns)(block, cameras, *detail, turns);
  turns.far.fill(0);
  turns.since_turn.fill(0);
}

Due find_due(const Block& block, const Turns& turns, std::optional<std::uint32_t> timestamp,
             std::uint32_t every, Channel& marks) {
  const std::optional<CompiledDetail>& detail = block.species.detail;
  if (!timestamp || !detail) return Due::all;
  const bool remembers = block.step != block.herd.redefined_at;
  return VELD_DISPATCH(block.simd, mark_due)(
      block, turns, &block.herd.timestamps[*timestamp][block.first],
      remembers ? to_real(every) : infinity, to_real(detail->every), marks);
}

}  // namespace veld
#endif
