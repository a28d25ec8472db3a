// How a vector of agents sees its neighbours.
#if defined(VELD_EYES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VELD_EYES_INL
#undef VELD_EYES_INL
#else
#define VELD_EYES_INL
#endif

#include <hwy/cache_control.h>

#include <algorithm>

#include "sim/perception/sense.hpp"

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {

template <int N>
using Sighting = rule::Sighting<Lanes, N>;
template <int N>
using WeightedSum = rule::WeightedSum<Lanes, N>;

/// How the lanes of one group see a neighbour. In the loops over neighbours no vector is `const`,
/// as GCC would keep it in memory.
template <int N>
struct View {
  Vecs<N> position;
  Vecs<N> heading;
  Lanes index;
  Lanes reach;  // the range squared, or less than 0 outside the group
  std::optional<Angle> half_fov;
  unsigned across;  // as in `Grid::Runs`
  Point size;

  [[nodiscard]] bool is_plain() const { return across == 0 && !half_fov; }

  /// A `plain` view has no field of view, and no edge to look across.
  template <bool plain>
  [[nodiscard]] VELD_INLINE Sighting<N> see(const Neighbour& other) const {
    return see<plain>(broadcast<Lanes, N>(other.position) - position, other.index, other.weight);
  }

  template <bool plain>
  [[nodiscard]] VELD_INLINE Sighting<N> see(Vecs<N> offset, Lanes other_index,
                                            Lanes stands_for) const {
    if (!plain && across != 0) offset = shortest_wrap(offset, size, across);
    Lanes square = dot(offset, offset);
    Mask seen = both(square <= reach, index != other_index);
    if (plain || !half_fov) {
      Lanes weight = select_or_zero(seen, stands_for);
      return {offset, square, seen, weight, weight};
    }
    Lanes margin = view_margin(offset, square, heading, *half_fov);
    seen = both(seen, margin >= 0.0F);
    Lanes weight = select_or_zero(seen, stands_for);
    return {offset, square, seen, weight, weight * clarity(margin, square, *half_fov)};
  }
};

template <int N>
VELD_INLINE View<N> view_of(const CompiledSense& sense, const SenseJob& job, std::size_t at) {
  const Herd& herd = job.herd;
  const std::size_t row = job.first + at;
  return {load<N>(herd.position, row),
          load<N>(herd.heading, row),
          to_real(load(&herd.index[row])),
          sense.range * sense.range,
          sense.half_fov,
          job.settings.space.edges == Edges::wrap ? 7U : 0U,
          to_point(job.settings.space.size)};
}

/// Those of the vector at `at` who take part in the look that a sense is taking.
VELD_INLINE Mask due_lanes(const CompiledSense& sense, const SenseJob& job, std::size_t at) {
  return sense.look_timestamp ? load(&job.buffers.due[at]) > 0.0F : first_lanes(job.count - at);
}

/// That of a sense with a `team`. It is a type of its own, so that others pay nothing for it.
template <int N>
struct TeamView {
  View<N> view;
  TeamFilter filter;
  Lanes team;

  VELD_INLINE TeamView(const View<N>& plain, const CompiledSense& sense, const SenseJob& job,
                       std::size_t at)
      : view(plain),
        filter(job.roles.public_facts.team_filter(sense)),
        team(load(&job.herd.vars[job.species.team_var.value_or(0)][job.first + at])) {}

  /// One of the wrong team passes for the agent itself.
  template <bool plain>
  [[nodiscard]] VELD_INLINE Sighting<N> see(const Neighbour& other) const {
    const Lanes index = select(filter.admits(team, other.index), other.index, view.index);
    return view.template see<plain>(broadcast<Lanes, N>(other.position) - view.position, index,
                                    other.weight);
  }
};

/// The next vector of agents will want those just before or after each run.
VELD_INLINE void prefetch_beside(std::span<const Grid::Run> runs, const Neighbour* neighbours) {
  for (const Grid::Run run : runs) {
    const Neighbour* const before = neighbours + std::max(run.first, Grid::slack) - Grid::slack;
    for (std::uint32_t i = 0; i < Grid::slack; i += 2) {
      hwy::Prefetch(before + i);
      hwy::Prefetch(neighbours + run.end + i + 1);
    }
  }
}

/// Some lanes that stand together, and the neighbours of their box.
struct Group {
  Mask lanes;
  Grid::Runs runs;
};

/// Picks those of the `waiting` lanes that stand close to the first of them, which is nearly always
/// all, and turns the view to them.
template <int N>
VELD_INLINE Group gather_group(Mask waiting, float range, const Grid& grid, const SenseJob& job,
                               std::size_t at, View<N>& view) {
  const float close =
      grid.neighbours().size() <= few_neighbours ? infinity : max(grid.row_height(), range / 2);
  const std::size_t leader = job.first + at + first_true(waiting);
  Mask group = waiting;
  for (int axis = 0; axis < N; ++axis) {
    const Lanes apart = abs(view.position[axis] - job.herd.position[axis][leader]);
    group = both(group, apart <= close * (axis == 0 ? 16 : 4));
  }
  Point low{};
  Point high{};
  for (int axis = 0; axis < N; ++axis) {
    low[axis] = lowest(select(group, view.position[axis], infinity));
    high[axis] = highest(select(group, view.position[axis], -infinity));
  }
  Grid::Runs runs = grid.find_runs_in<N>(low, high, range, job.buffers.runs);
  prefetch_beside(runs.all(), grid.neighbours().data());
  view.across = runs.across;
  view.reach = select(group, range * range, -1.0F);
  return {group, runs};
}

}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
