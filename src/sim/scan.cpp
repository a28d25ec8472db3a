// One agent is in each lane, and neighbours are offered to all lanes in the grid's order. An agent
// adds up the same neighbours in the same order whoever shares its vector, so its sums are the same
// bits at any vector width.
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "sim/looking.hpp"
#include "sim/role_index.hpp"
#include "space/edges.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/scan.cpp"
#include <hwy/foreach_target.h>

#include "sim/eyes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

/// Some of the 64 places in the grid before `end`: a bit for each. A list
/// of places would be slower to make, as each load would wait to learn where the last store goes.
struct Picks {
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
/// those that may be the nearest or have an influence, which get a closer look.
template <int N>
class Scan {
 public:
  Scan(const CompiledSense& sense, const Grid& grid, const Block& block, Reading& reading)
      : sense_(sense),
        grid_(grid),
        neighbours_(grid.neighbours().data()),
        block_(block),
        reading_(reading) {
    for (const Influence& influence : sense.needs.influences) {
      const bool endless =
          influence.kind == Influence::fear || influence.kind == Influence::potential;
      const float reach = endless ? infinity : influence.distance * 1.001F + 1e-9F;
      influence_square_ = max(influence_square_, reach * reach);
    }
  }

  void fill_reading() {
    for (at_ = 0; at_ < block_.count; at_ += lane_count) clear();
    for (at_ = 0; at_ < block_.count; at_ += lane_count) look();
    for (at_ = 0; at_ < block_.count; at_ += lane_count) conclude();
  }

 private:
  static constexpr std::uint32_t most_sifted = 128;
  using Runs = std::span<const Grid::Run>;
  using Sifted = std::span<const Picks>;

  VELD_INLINE void look() {
    const std::size_t at = at_;
    Eyes<N> eyes = eyes_of<N>(sense_, block_, at);
    for (Mask waiting = due_lanes(sense_, block_, at); any(waiting);) {
      Group group = gather_group(waiting, sense_.range, grid_, block_, at, eyes);
      waiting = both(waiting, !group.lanes);
      if (group.runs.count + group.runs.neighbours / Picks::most <= most_sifted) {
        take_in(eyes, group.runs.all());
        continue;
      }
      for (const Grid::Run run : group.runs.all()) {
        for (std::uint32_t first = run.first; first < run.end; first += most_sifted * Picks::most) {
          const Grid::Run part{first, std::min(first + most_sifted * Picks::most, run.end)};
          take_in(eyes, {&part, 1});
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
    for (std::size_t i = 0; i < sense_.needs.influences.size(); ++i) {
      store(none, reading_.influences[i].sum, at_);
      store(Lanes(0.0F), &reading_.influences[i].total[at_]);
    }
  }

  VELD_INLINE void conclude() {
    if (sense_.needs.nearest) store(sqrt(load(&reading_.distance[at_])), &reading_.distance[at_]);
    if (!sense_.needs.means) return;
    const Lanes share = 1.0F / max(load(&reading_.count[at_]), 1.0F);
    store(load<N>(reading_.to_centre, at_) * share, reading_.to_centre, at_);
    store(load<N>(reading_.mean_velocity, at_) * share, reading_.mean_velocity, at_);
  }

  void take_in(const Eyes<N>& eyes, Runs runs) {
    if (runs.empty()) return;
    if (sense_.teams != Teams::any) {
      const TeamEyes<N> team_eyes(eyes, sense_, block_, at_);
      look_closer<false>(team_eyes, eyes, sift<false, true, true>(team_eyes, runs));
    } else if (eyes.are_plain()) {
      look_closer<true>(eyes, eyes, sift_as_needed<true>(eyes, runs));
    } else {
      look_closer<false>(eyes, eyes, sift_as_needed<false>(eyes, runs));
    }
  }

  template <bool plain>
  VELD_INLINE Sifted sift_as_needed(const Eyes<N>& eyes, Runs runs) {
    if (sense_.needs.means) {
      return sense_.needs.nearest ? sift<plain, true, true>(eyes, runs)
                                  : sift<plain, true, false>(eyes, runs);
    }
    return sense_.needs.nearest ? sift<plain, false, true>(eyes, runs)
                                : sift<plain, false, false>(eyes, runs);
  }

  /// The hottest loop of all. It is not inlined, so that its sums have the registers to themselves.
  template <bool plain, bool means, bool nearest, class AnyEyes>
  HWY_NOINLINE Sifted sift(const AnyEyes& lent_eyes, Runs runs) {
    AnyEyes eyes = lent_eyes;
    Lanes influence_square = influence_square_;
    Lanes heeded =
        nearest ? max(load(&reading_.distance[at_]), influence_square) : influence_square;
    Lanes count = load(&reading_.count[at_]);
    Vecs<N> offsets = load<N>(reading_.to_centre, at_);
    Vecs<N> velocities = load<N>(reading_.mean_velocity, at_);
    const Neighbour* const neighbours = neighbours_;
    std::size_t kept = 0;
    for (const Grid::Run run : runs) {
      for (std::uint32_t first = run.first; first < run.end; first += Picks::most) {
        Picks picks{0, std::min(first + Picks::most, run.end)};
        for (const Neighbour* other = neighbours + first; other != neighbours + picks.end;
             ++other) {
          auto [offset, square, seen, weight, felt] = eyes.template see<plain>(*other);
          count = count + weight;
          for (int axis = 0; axis < N && means; ++axis) {
            offsets[axis] = add_exact_product(offsets[axis], offset[axis], weight);
            velocities[axis] = add_exact_product(velocities[axis], other->velocity[axis], weight);
          }
          picks.bits = picks.bits >> 1U | std::uint64_t{any(both(seen, square <= heeded))} << 63U;
          if (nearest) heeded = min(heeded, select(seen, max(square, influence_square), infinity));
        }
        sifted_[kept] = picks;
        kept += picks.bits != 0 ? 1 : 0;
      }
    }
    store(count, &reading_.count[at_]);
    if (means) {
      store(offsets, reading_.to_centre, at_);
      store(velocities, reading_.mean_velocity, at_);
    }
    return {sifted_.data(), kept};
  }

  template <bool plain, class AnyEyes>
  VELD_INLINE void look_closer(const AnyEyes& eyes, const Eyes<N>& own, Sifted sifted) {
    if (sifted.empty()) return;
    if (sense_.needs.nearest) find_nearest<plain>(eyes, sifted);
    for (std::size_t i = 0; i < sense_.needs.influences.size(); ++i) {
      const Influence& influence = sense_.needs.influences[i];
      InfluenceSum& result = reading_.influences[i];
      const rule::Room room(influence.distance);
      Weighted<N> sums{load<N>(result.sum, at_), load(&result.total[at_])};
      for (Picks picks : sifted) {
        while (picks.bits != 0 && influence.kind == Influence::push) {  // the commonest, by far
          sums.add_push(room, eyes.template see<plain>(neighbours_[picks.take()]));
        }
        while (picks.bits != 0) {
          const Neighbour& other = neighbours_[picks.take()];
          feel(influence, room, eyes.template see<false>(other),
               broadcast<Lanes, N>(other.velocity), own.heading, sums);
        }
      }
      store(sums.sum, result.sum, at_);
      store(sums.total, &result.total[at_]);
    }
  }

  template <bool plain, class AnyEyes>
  VELD_INLINE void find_nearest(const AnyEyes& eyes, Sifted sifted) {
    Lanes least = load(&reading_.distance[at_]);
    Lanes index = load(&reading_.nearest_index[at_]);
    Vecs<N> to_nearest = load<N>(reading_.to_nearest, at_);
    Vecs<N> velocity = load<N>(reading_.nearest_velocity, at_);
    for (Picks picks : sifted) {
      while (picks.bits != 0) {
        const Neighbour& other = neighbours_[picks.take()];
        Sighting<N> sighting = eyes.template see<plain>(other);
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
  const Block& block_;
  Reading& reading_;
  float influence_square_ = -1;  // beyond which no neighbour has any
  std::size_t at_ = 0;
  std::array<Picks, most_sifted> sifted_;
};

void scan(const CompiledSense& sense, const Block& block, Reading& reading) {
  const Grid& grid = block.roles.grid(sense);
  if (block.herd.dimensions == 2) return Scan<2>(sense, grid, block, reading).fill_reading();
  Scan<3>(sense, grid, block, reading).fill_reading();
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::scan(const Block& block, std::uint32_t sense) {
  VELD_DISPATCH(block.simd, scan)
  (block.species.senses[sense], block, block.scratch.readings[sense]);
}
#endif
