// Lists the nearest few. Each candidate becomes one float, a `coarse` key with its turn in the
// lowest bits, so keeping the nearest in order takes only minimums and maximums. Turns follow the
// places in the grid, so a search of the tree gives the very same list, and takes over where too
// many would be offered.

#include "sim/perception/looking.hpp"
#include "sim/perception/player_trees.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/perception/nearest.cpp"
#include <hwy/foreach_target.h>

#include "sim/perception/view-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

/// One more than a sense keeps, to tell if the last of those is tied.
constexpr std::uint32_t longest = max_nearest + 1;

/// Positive floats are in the order of their bits, and whole numbers keep other units busy.
VELD_INLINE Lanes farther(Lanes a, Lanes b) {
  return Lanes(
      hn::BitCast(floats, hn::Max(hn::BitCast(integers, a.raw), hn::BitCast(integers, b.raw))));
}

/// The keys of `Ranking::centres`.
struct ByCentre {
  template <int N>
  [[nodiscard]] VELD_INLINE Lanes key(Sighting<N>& sighting, std::uint32_t /*place*/) const {
    return sighting.square;
  }
};

/// Those of `Ranking::gaps`. It also holds each body to its own reach.
struct ByGap {
  Viewpoint viewpoint;
  const Traits* traits;

  template <int N>
  [[nodiscard]] VELD_INLINE Lanes key(Sighting<N>& sighting, std::uint32_t place) const {
    const float radius = traits[place].radius;
    const float reach = viewpoint.reach(radius);
    sighting.seen = both(sighting.seen, sighting.square <= reach * reach);
    return sqrt(sighting.square) - (radius - viewpoint.least_radius);
  }
};

/// The nearest candidates so far, for each lane.
class Shortlist {
 public:
  explicit Shortlist(std::size_t length) : length_(length) {
    for (std::size_t slot = 0; slot < length + sieve; ++slot) best_[slot] = infinity;
    for (std::size_t slot = 0; slot < length; ++slot) places_[slot].fill(0);
  }

  template <bool plain, class AnyView, class Keys>
  VELD_INLINE void offer(const AnyView& view, const Keys& keys, const Neighbour* neighbours,
                         std::span<const Grid::Run> runs) {
    std::uint32_t turn = turn_;
    for (const Grid::Run run : runs) {
      for (std::uint32_t place = run.first; place < run.end; ++place) {
        auto sighting = view.template see<plain>(neighbours[place]);
        WordLanes key = bits_of(coarse(keys.key(sighting, place))) + turn;
        keys_[turn] = select(sighting.seen, from_bits(key), infinity);
        offered_[turn++] = place;
        if (turn <= turn_bits) continue;
        turn_ = turn;
        settle();
        turn = turn_;
      }
    }
    turn_ = turn;
  }

  /// Takes in what has been offered. Those that are kept then have their slot for a turn.
  void settle() {
    for (std::size_t first = 0; first < length_; first += sieve) {
      std::array<Lanes, sieve> kept{};
      std::copy_n(&best_[first], sieve, kept.begin());
      for (std::uint32_t turn = longest; turn < turn_; ++turn) {
        Lanes key = keys_[turn];
        for (Lanes& one : kept) {
          Lanes nearer = min(one, key);
          key = farther(one, key);
          one = nearer;
        }
        keys_[turn] = key;
      }
      std::copy_n(kept.begin(), sieve, &best_[first]);
    }
    turn_ = longest;

    // A newcomer only ever pushes the others back, so going backward overwrites nothing needed.
    for (std::size_t slot = length_; slot-- > 0;) {
      const Mask found = best_[slot] < infinity;
      const WordLanes key = bits_of(best_[slot]);
      std::array<std::uint32_t, lane_count> turns{};
      store(key & turn_bits, turns.data());
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const std::uint32_t turn = turns[lane];
        places_[slot][lane] = turn < longest ? places_[turn][lane] : offered_[turn];
      }
      const WordLanes relabelled = (key & ~turn_bits) + static_cast<std::uint32_t>(slot);
      best_[slot] = select(found, from_bits(relabelled), infinity);
    }
    for (std::size_t slot = length_; slot < length_ + sieve; ++slot) best_[slot] = infinity;
  }

  /// Where no candidate with a key over `bound` could be added, or be tied with the last.
  [[nodiscard]] Mask is_final(float bound) const { return best_[length_ - 1] < coarse(bound); }

  void forget(Mask lanes) {
    for (std::size_t slot = 0; slot < length_; ++slot) {
      best_[slot] = select(lanes, infinity, best_[slot]);
    }
  }

  /// Where the one in that slot has the same key as the last.
  [[nodiscard]] Mask is_tied_from(std::size_t slot) const {
    return both(best_[length_ - 1] < infinity, coarse(best_[slot]) == coarse(best_[length_ - 1]));
  }

  void write(NeighbourList& list, std::size_t length, std::size_t at) const {
    Lanes count = 0.0F;
    for (std::size_t slot = 0; slot < length; ++slot) {
      count = count + select_or_zero(best_[slot] < infinity, 1.0F);
      std::copy_n(places_[slot].begin(), lane_count, &list.places[slot][at]);
    }
    store(count, &list.count[at]);
  }

 private:
  static constexpr std::uint32_t turn_bits = spare_key_bits;
  static constexpr std::size_t sieve = 5;  // slots that stay in registers through one pass

  std::size_t length_;
  std::uint32_t turn_ = longest;
  std::array<Lanes, longest + sieve> best_;
  std::array<std::array<std::uint32_t, lane_count>, longest> places_;
  std::array<Lanes, turn_bits + 1> keys_;
  std::array<std::uint32_t, turn_bits + 1> offered_;
};

template <int N, class Keys>
class Lister {
 public:
  static constexpr bool by_gap = std::is_same_v<Keys, ByGap>;

  Lister(const CompiledSense& sense, const SenseJob& job, const Viewpoint& viewpoint,
         const Keys& keys, std::uint32_t exact)
      : sense_(sense),
        job_(job),
        grids_(job.roles.grids_of_nearest(sense)),
        viewpoint_(viewpoint),
        keys_(keys),
        trees_(job, sense, *grids_.all, Players::all),
        farthest_(viewpoint.reach(grids_.least_radius)),
        first_range_(farthest_),
        exact_(exact),
        length_(std::max(sense.few(), exact + 1)) {
    for (const NearestGrids::SizeClass& one : grids_.classes)
      first_range_ = min(first_range_, one.grid->range());
  }

  /// It looks as far as suits the grids, and those that find too few look twice as far.
  void list(std::size_t at, NeighbourList& result) {
    View<N> view = view_of<N>(sense_, job_, at);
    Shortlist list(length_);
    const bool steers = sense_.needs.few || sense_.needs.bodies;
    Mask lacking = steers ? first_lanes(job_.count - at) : due_lanes(sense_, job_, at);
    Mask crowded = first_lanes(0);
    for (float range = first_range_;; range = max(2 * range, farthest_ / 2048)) {
      for (const NearestGrids::SizeClass& size_class : grids_.classes) {
        crowded =
            either(crowded, offer(size_class, range, both(lacking, !crowded), at, view, list));
      }
      list.settle();
      if (range >= farthest_) break;
      lacking = both(lacking, !either(crowded, list.is_final(by_gap ? range : range * range)));
      if (!any(lacking)) break;
      list.forget(lacking);
    }
    list.write(result, sense_.few(), at);
    if (exact_ > 0) crowded = either(crowded, list.is_tied_from(exact_ - 1));
    for_each_lane(crowded, [&](std::size_t lane) { search_tree(at + lane, result); });
  }

 private:
  /// Offers all who may have a key below that of the smallest body at `range`. Returns the lanes
  /// for which those are too many.
  VELD_INLINE Mask offer(const NearestGrids::SizeClass& size_class, float range, Mask waiting,
                         std::size_t at, View<N>& view, Shortlist& list) {
    constexpr std::uint32_t most_offered = 1024;
    const float reach = viewpoint_.reach(size_class.largest_radius);
    const float excess = by_gap ? size_class.largest_radius - grids_.least_radius : 0;
    range = range >= farthest_ ? reach : min(by_gap ? (range + excess) * 1.001F : range, reach);
    const Neighbour* const neighbours = grids_.all->neighbours().data();
    Mask crowded = first_lanes(0);
    while (any(waiting)) {
      const Group group = gather_group(waiting, range, *size_class.grid, job_, at, view);
      waiting = both(waiting, !group.lanes);
      for (std::size_t i = 0; i < group.runs.count && size_class.first_place > 0; ++i) {
        group.runs.first[i].first += size_class.first_place;
        group.runs.first[i].end += size_class.first_place;
      }
      if (group.runs.neighbours > most_offered) {
        crowded = either(crowded, group.lanes);
      } else if (sense_.teams != Teams::any) {
        list.offer<false>(TeamView<N>(view, sense_, job_, at), keys_, neighbours, group.runs.all());
      } else if (!by_gap && view.is_plain()) {
        list.offer<true>(view, keys_, neighbours, group.runs.all());
      } else {
        list.offer<false>(view, keys_, neighbours, group.runs.all());
      }
    }
    return crowded;
  }

  void search_tree(std::size_t at, NeighbourList& result) {
    TreeSearch search;
    search.start(viewpoint_of(sense_, job_, at, viewpoint_.ranking), length_);
    search.run(trees_.suited_to(search.view));
    const auto key = [&](std::size_t slot) { return search.kept()[slot].rank.key >> 32U; };
    if (exact_ > 0 && search.kept().size() == length_ && key(exact_ - 1) == key(length_ - 1)) {
      search.start(viewpoint_of(sense_, job_, at), length_);
      search.run(trees_.suited_to(search.view));
    }
    write_list(search.kept().first(std::min<std::size_t>(search.kept().size(), sense_.few())),
               result, at);
  }

  const CompiledSense& sense_;
  const SenseJob& job_;
  const NearestGrids& grids_;
  const Viewpoint& viewpoint_;  // for what is the same for all the agents
  Keys keys_;
  PlayerTrees trees_;
  float farthest_;  // for the smallest body
  float first_range_;
  std::uint32_t exact_;  // so many of the very nearest must be in the list
  std::uint32_t length_;
};

template <int N>
void list_nearest(const CompiledSense& sense, const SenseJob& job, Ranking ranking,
                  NeighbourList& list) {
  const Viewpoint viewpoint = viewpoint_of(sense, job, 0, ranking);
  list.grid = job.roles.grids_of_nearest(sense).all;
  if (ranking == Ranking::gaps) {
    Lister<N, ByGap> lister(sense, job, viewpoint, {viewpoint, list.grid->traits()}, 0);
    for (std::size_t at = 0; at < job.count; at += lane_count) lister.list(at, list);
    return;
  }
  const bool has_target = sense.adds_up_few() && sense.needs.nearest;
  Lister<N, ByCentre> lister(sense, job, viewpoint, {},
                             !has_target       ? 0
                             : sense.chooses() ? sense.few()
                                               : 1);
  for (std::size_t at = 0; at < job.count; at += lane_count) lister.list(at, list);
}

/// Each place is written for every lane, and stays where the lane sees it. That takes no branch.
template <class AnyView>
VELD_INLINE void add_seen(const AnyView& view, const Grid::Runs& runs, std::size_t at,
                          NeighbourList& list) {
  Lanes count = load(&list.count[at]);
  grow_to(list.places, to_word(highest(count)) + runs.neighbours + 1);
  for (const Grid::Run run : runs.all()) {
    for (std::uint32_t place = run.first; place < run.end; ++place) {
      const Mask seen = view.template see<false>(list.grid->at(place)).seen;
      std::array<std::uint32_t, lane_count> slots{};
      store(to_word(count), slots.data());
      for (std::size_t lane = 0; lane < lane_count; ++lane)
        list.places[slots[lane]][at + lane] = place;
      count = count + select_or_zero(seen, 1.0F);
    }
  }
  store(count, &list.count[at]);
}

template <int N>
void list_in_range(const CompiledSense& sense, const SenseJob& job, NeighbourList& list) {
  list.grid = &job.roles.grid(sense);
  list.count.fill(0);
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    View<N> view = view_of<N>(sense, job, at);
    for (Mask waiting = first_lanes(job.count - at); any(waiting);) {
      const Group group = gather_group(waiting, sense.range, *list.grid, job, at, view);
      waiting = both(waiting, !group.lanes);
      if (sense.teams == Teams::any) {
        add_seen(view, group.runs, at, list);
      } else {
        add_seen(TeamView<N>(view, sense, job, at), group.runs, at, list);
      }
    }
  }
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::list_nearest(const SenseJob& job, std::uint32_t sense, Ranking ranking,
                        NeighbourList& list) {
  VELD_DISPATCH_FOR(job, list_nearest)(job.species.senses[sense], job, ranking, list);
}

void veld::list_in_range(const SenseJob& job, std::uint32_t sense, NeighbourList& list) {
  VELD_DISPATCH_FOR(job, list_in_range)(job.species.senses[sense], job, list);
}
#endif
