// One agent is in each lane, and neighbours are offered to all lanes in the grid's order. An agent
// adds up the same neighbours in the same order whoever shares its vector, so its sums are the same
// bits at any vector width.

#include "sim/perception/looking.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/perception/scan.cpp"
#include <hwy/foreach_target.h>

#include "sim/perception/view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

/// Some of the 64 places in the grid before `end`: a bit for each. A list
/// of places would be slower to make, as each load would wait to learn where the last store goes.
struct PlaceSet {
  static constexpr std::uint32_t most = 64;

  std::uint64_t bits;
  std::uint32_t end;

  /// Takes out the first.
  VELD_INLINE std::uint32_t take() {
    const auto first = static_cast<std::uint32_t>(std::countr_zero(bits));
    bits &= bits - 1;
    return end + first - most;
  }
};

/// Most neighbours are only counted and averaged. The first pass over them does that, and sifts out
/// those that may be the nearest or add to a `NeighbourSum`, which get a closer look.
template <int N>
class Scan {
 public:
  Scan(const CompiledSense& sense, const Grid& grid, const SenseJob& job, Reading& reading)
      : sense_(sense),
        grid_(grid),
        neighbours_(grid.neighbours().data()),
        job_(job),
        reading_(reading) {
    for (const NeighbourSum& what : sense.needs.neighbour_sums) {
      const float reach = what.range();
      sum_range_square_ = max(sum_range_square_, reach * reach);
    }
  }

  void fill_reading() {
    for (at_ = 0; at_ < job_.count; at_ += lane_count) clear();
    for (at_ = 0; at_ < job_.count; at_ += lane_count) look();
    for (at_ = 0; at_ < job_.count; at_ += lane_count) conclude();
  }

 private:
  static constexpr std::uint32_t most_sifted = 128;
  using Runs = std::span<const Grid::Run>;
  using Sifted = std::span<const PlaceSet>;

  VELD_INLINE void look() {
    const std::size_t at = at_;
    View<N> view = view_of<N>(sense_, job_, at);
    for (Mask waiting = due_lanes(sense_, job_, at); any(waiting);) {
      Group group = gather_group(waiting, sense_.range, grid_, job_, at, view);
      waiting = both(waiting, !group.lanes);
      if (group.runs.count + group.runs.neighbours / PlaceSet::most <= most_sifted) {
        scan_runs(view, group.runs.all());
        continue;
      }
      for (const Grid::Run run : group.runs.all()) {
        for (std::uint32_t first = run.first; first < run.end;
             first += most_sifted * PlaceSet::most) {
          const Grid::Run part{first, std::min(first + most_sifted * PlaceSet::most, run.end)};
          scan_runs(view, {&part, 1});
        }
      }
    }
  }

  /// Until `conclude`, the reading holds sums for means, and a square for the distance.
  VELD_INLINE void clear() {
    const Vecs<N> none = zero<Lanes, N>();
    store(Lanes(0.0F), &reading_.count[at_]);
    store(Lanes(infinity), &reading_.distance[at_]);
    if (sense_.needs.means) {
      store(none, reading_.to_centre, at_);
      store(none, reading_.mean_velocity, at_);
    }
    if (sense_.needs.nearest) {
      store(Lanes(0.0F), &reading_.nearest_index[at_]);
      store(none, reading_.to_nearest, at_);
      store(none, reading_.nearest_velocity, at_);
    }
    for (std::size_t i = 0; i < sense_.needs.neighbour_sums.size(); ++i) {
      store(none, reading_.neighbour_sums[i].sum, at_);
      store(Lanes(0.0F), &reading_.neighbour_sums[i].total[at_]);
    }
  }

  VELD_INLINE void conclude() {
    if (sense_.needs.nearest) store(sqrt(load(&reading_.distance[at_])), &reading_.distance[at_]);
    if (!sense_.needs.means) return;
    const Lanes share = 1.0F / max(load(&reading_.count[at_]), 1.0F);
    store(load<N>(reading_.to_centre, at_) * share, reading_.to_centre, at_);
    store(load<N>(reading_.mean_velocity, at_) * share, reading_.mean_velocity, at_);
  }

  void scan_runs(const View<N>& view, Runs runs) {
    if (runs.empty()) return;
    if (sense_.teams != Teams::any) {
      const TeamView<N> team_view(view, sense_, job_, at_);
      second_pass<false>(team_view, view, first_pass<false, true, true>(team_view, runs));
    } else if (view.is_plain()) {
      second_pass<true>(view, view, first_pass_as_needed<true>(view, runs));
    } else {
      second_pass<false>(view, view, first_pass_as_needed<false>(view, runs));
    }
  }

  template <bool plain>
  VELD_INLINE Sifted first_pass_as_needed(const View<N>& view, Runs runs) {
    if (sense_.needs.means) {
      return sense_.needs.nearest ? first_pass<plain, true, true>(view, runs)
                                  : first_pass<plain, true, false>(view, runs);
    }
    return sense_.needs.nearest ? first_pass<plain, false, true>(view, runs)
                                : first_pass<plain, false, false>(view, runs);
  }

  /// The hottest loop of all. It is not inlined, so that its sums have the registers to themselves.
  template <bool plain, bool means, bool nearest, class AnyView>
  HWY_NOINLINE Sifted first_pass(const AnyView& given_view, Runs runs) {
    AnyView view = given_view;
    Lanes sum_range_square = sum_range_square_;
    Lanes wanted_square =
        nearest ? max(load(&reading_.distance[at_]), sum_range_square) : sum_range_square;
    Lanes count = load(&reading_.count[at_]);
    Vecs<N> offsets = load<N>(reading_.to_centre, at_);
    Vecs<N> velocities = load<N>(reading_.mean_velocity, at_);
    const Neighbour* const neighbours = neighbours_;
    std::size_t kept = 0;
    for (const Grid::Run run : runs) {
      for (std::uint32_t first = run.first; first < run.end; first += PlaceSet::most) {
        PlaceSet places{0, std::min(first + PlaceSet::most, run.end)};
        for (const Neighbour* other = neighbours + first; other != neighbours + places.end;
             ++other) {
          auto [offset, square, seen, weight, faded] = view.template see<plain>(*other);
          count = count + weight;
          for (int axis = 0; axis < N && means; ++axis) {
            offsets[axis] = add_exact_product(offsets[axis], offset[axis], weight);
            velocities[axis] = add_exact_product(velocities[axis], other->velocity[axis], weight);
          }
          places.bits = places.bits >> 1U | std::uint64_t{any(both(seen, square <= wanted_square))}
                                                << 63U;
          if (nearest)
            wanted_square =
                min(wanted_square, select(seen, max(square, sum_range_square), infinity));
        }
        sifted_[kept] = places;
        kept += places.bits != 0 ? 1 : 0;
      }
    }
    store(count, &reading_.count[at_]);
    if (means) {
      store(offsets, reading_.to_centre, at_);
      store(velocities, reading_.mean_velocity, at_);
    }
    return {sifted_.data(), kept};
  }

  template <bool plain, class AnyView>
  VELD_INLINE void second_pass(const AnyView& view, const View<N>& own, Sifted sifted) {
    if (sifted.empty()) return;
    if (sense_.needs.nearest) find_nearest<plain>(view, sifted);
    for (std::size_t i = 0; i < sense_.needs.neighbour_sums.size(); ++i) {
      const NeighbourSum& what = sense_.needs.neighbour_sums[i];
      SumChannels& result = reading_.neighbour_sums[i];
      const rule::PersonalSpace room(what.distance);
      WeightedSum<N> sums{load<N>(result.sum, at_), load(&result.total[at_])};
      for (PlaceSet places : sifted) {
        while (places.bits != 0 && what.kind == NeighbourSum::crowding) {  // the commonest, by far
          sums.add_crowding(room, view.template see<plain>(neighbours_[places.take()]));
        }
        while (places.bits != 0) {
          const Neighbour& other = neighbours_[places.take()];
          sums.add(what, room, view.template see<false>(other), broadcast<Lanes, N>(other.velocity),
                   own.heading);
        }
      }
      store(sums.sum, result.sum, at_);
      store(sums.total, &result.total[at_]);
    }
  }

  template <bool plain, class AnyView>
  VELD_INLINE void find_nearest(const AnyView& view, Sifted sifted) {
    Lanes least = load(&reading_.distance[at_]);
    Lanes index = load(&reading_.nearest_index[at_]);
    Vecs<N> to_nearest = load<N>(reading_.to_nearest, at_);
    Vecs<N> velocity = load<N>(reading_.nearest_velocity, at_);
    for (PlaceSet places : sifted) {
      while (places.bits != 0) {
        const Neighbour& other = neighbours_[places.take()];
        Sighting<N> sighting = view.template see<plain>(other);
        Mask nearer =
            both(sighting.seen, is_nearer(sighting.square, Lanes(other.index), least, index));
        least = select(nearer, sighting.square, least);
        index = select(nearer, other.index, index);
        to_nearest = select(nearer, sighting.offset, to_nearest);
        velocity = select(nearer, broadcast<Lanes, N>(other.velocity), velocity);
      }
    }
    store(least, &reading_.distance[at_]);
    store(index, &reading_.nearest_index[at_]);
    store(to_nearest, reading_.to_nearest, at_);
    store(velocity, reading_.nearest_velocity, at_);
  }

  const CompiledSense& sense_;
  const Grid& grid_;
  const Neighbour* neighbours_;
  const SenseJob& job_;
  Reading& reading_;
  float sum_range_square_ = -1;  // beyond which no neighbour adds to a sum
  std::size_t at_ = 0;
  std::array<PlaceSet, most_sifted> sifted_;
};

template <int N>
void scan(const CompiledSense& sense, const SenseJob& job, Reading& reading) {
  Scan<N>(sense, job.roles.grid(sense), job, reading).fill_reading();
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::scan(const SenseJob& job, std::uint32_t sense) {
  VELD_DISPATCH_FOR(job, scan)
  (job.species.senses[sense], job, job.percepts.readings[sense]);
}
#endif
