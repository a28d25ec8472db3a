#include "sim/detail/cameras.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/detail/cameras.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

template <int N>
Bounds box_round(const Herd& herd, const RowRun& run) {
  Bounds box;
  for (int axis = 0; axis < N; ++axis) {
    Lanes low = infinity;
    Lanes high = -infinity;
    for (std::size_t at = 0; at < run.count; at += lane_count) {
      const Mask lanes = first_lanes(run.count - at);
      const Lanes part = load(&herd.position[axis][run.first + at]);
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
void find_nearest_in(const Space& space, std::span<const Point> cameras, float range,
                     const Herd& herd, const RowRun& run, Channel& squares) {
  std::fill_n(squares.begin(), padded(run.count), infinity);
  const Bounds box = box_round<N>(herd, run);
  for (const Point camera : cameras) {
    if (!may_reach(camera, range, box, space)) continue;
    for (std::size_t at = 0; at < run.count; at += lane_count) {
      const Vecs<N> offset = offset_between(load<N>(herd.position, run.first + at),
                                            broadcast<Lanes, N>(camera), space);
      store(min(dot(offset, offset), load(&squares[at])), &squares[at]);
    }
  }
}

void find_nearest_cameras(const Space& space, std::span<const Point> cameras, float range,
                          const Herd& herd, const RowRun& run, Channel& squares) {
  (herd.dimensions == 2 ? find_nearest_in<2> : find_nearest_in<3>)(space, cameras, range, herd, run,
                                                                   squares);
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace veld {

void find_nearest_cameras(Simd simd, const Space& space, std::span<const Point> cameras,
                          float range, const Herd& herd, const RowRun& run, Channel& squares) {
  VELD_DISPATCH(simd, find_nearest_cameras)(space, cameras, range, herd, run, squares);
}

void CameraLists::gather(std::span<const Point> given, std::span<const CompiledSpecies> species,
                         std::span<const Herd> herds) {
  points_.clear();
  lists_.assign(species.size(), {});
  const CompiledDetail* last = nullptr;
  List list;
  for (std::size_t i = 0; i < species.size(); ++i) {
    const std::optional<CompiledDetail>& detail = species[i].detail;
    if (!detail) continue;
    if (last == nullptr || last->role != detail->role) {
      list.first = points_.size();
      points_.insert(points_.end(), given.begin(), given.end());
      add_players(detail->role, herds);
      list.count = points_.size() - list.first;
    }
    last = &*detail;
    lists_[i] = list;
  }
}

void CameraLists::add_players(std::string_view role, std::span<const Herd> herds) {
  for (const Herd& herd : herds) {
    const Members players = herd.members(herd.role_bit(role));
    for (std::size_t row = 0; row < herd.rows && players.role_bits != 0; ++row) {
      if (players.has(row)) points_.push_back(herd.get(herd.position, row));
    }
  }
}

}  // namespace veld
#endif
