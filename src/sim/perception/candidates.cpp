#include "sim/perception/candidates.hpp"

#include "sim/perception/looking.hpp"

namespace veld {

bool tests_each(const CompiledSense& sense, const SenseJob& job) {
  return sense.has_where() || (sense.sight && job.around.can_hide());
}

Candidates::Candidates(const SenseJob& job, std::uint32_t sense, const Selection& watchers)
    : job_(job),
      number_(sense),
      sense_(job.species.senses[sense]),
      reading_(job.percepts.readings[sense]),
      watchers_(watchers) {
  grow_to(job.buffers.searches, job.count);
  if (!sense_.sight || !job.around.can_hide()) return;

  watchers.for_each(
      [&](std::size_t at) { sight_[at].emplace(job, job.around, at, &open_ground_); });
}

/// `next(at, round)` is the place of a watcher's next candidate, or `none`. `take` gets the
/// watchers who have one.
template <class Next, class Take>
void Candidates::for_each_round(const Grid& grid, const Next& next, const Take& take) {
  std::array<std::uint16_t, block_size> busy{};
  std::size_t count = 0;
  watchers_.for_each([&](std::size_t at) { busy[count++] = static_cast<std::uint16_t>(at); });
  places_.fill(KdTree::none);
  for (std::uint32_t round = 0;; ++round) {
    for (const std::uint16_t at : Watchers(busy.data(), std::exchange(count, 0))) {
      places_[at] = next(at, round);
      busy[count] = at;
      count += places_[at] != KdTree::none ? 1 : 0;
    }
    if (count == 0) return;
    set_targets(job_, number_, grid, places_.data());
    take(Watchers(busy.data(), count));
  }
}

template <class Take>
void Candidates::go_through(const NeighbourList& list, const Take& take) {
  const auto next = [&](std::size_t at, std::uint32_t round) {
    return to_real(round) < list.count[at] ? list.places[round][at] : KdTree::none;
  };
  for_each_round(*list.grid, next, take);
}

template <class Take>
void Candidates::go_through_kept(const Grid& grid, const Take& take) {
  const auto next = [&](std::size_t at, std::uint32_t round) {
    const auto kept = search_of(at).kept();
    return round < kept.size() ? kept[round].member->data.place : KdTree::none;
  };
  for_each_round(grid, next, take);
}

// In the next three, `take` gets the watchers whose candidate passes `where`.

template <class Take>
void Candidates::search(const Grid& grid, Ranking ranking, std::size_t wanted, const Take& take) {
  PlayerTrees trees(job_, sense_, grid, Players::all, vacancies_);
  const Channel* const ranges =
      sense_.own_range.empty() ? nullptr : &job_.evaluate(sense_.own_range);
  watchers_.for_each([&](std::size_t at) {
    TreeSearch& search = search_of(at);
    search.start(ranking == Ranking::gaps ? viewpoint_of(sense_, job_, at, ranking)
                                          : viewpoint_of(sense_, job_, at),
                 wanted);
    if (ranges != nullptr) search.view.range = min((*ranges)[at] * 1.001F, sense_.range);
    if (search.view.range >= 0) search.enter(trees.suited_to(search.view));
  });
  const auto next = [&](std::size_t at, std::uint32_t /*round*/) {
    const KdTree::Member* const member = search_of(at).next(walls_of(at));
    return member != nullptr ? member->data.place : KdTree::none;
  };
  for_each_round(grid, next, [&](Watchers watchers) { take(passing(sense_.where, watchers)); });
}

template <class Take>
void Candidates::try_sample(const Take& take) {
  list_in_range(job_, number_, job_.buffers.in_range);
  go_through(job_.buffers.in_range, [&](Watchers watchers) {
    take(passing(sense_.where, passing(sense_.where_player, watchers)));
  });
}

/// The grid is far quicker than a tree, if it has them all and the tree would rule few out.
template <class Take>
void Candidates::try_all(const Take& take) {
  const Grid& grid = grid_of_sense();
  if (grid.thinned().empty() && sense_.where_player.empty() && vacancies_ == nullptr)
    return try_sample(take);
  search(grid, Ranking::nearest, 0, take);
}

bool Candidates::sees_candidate(std::size_t at) {
  Occluders* const walls = walls_of(at);
  if (walls == nullptr || !walls->hide(to_word(reading_.nearest_index[at]),
                                       get(reading_.to_nearest, at, job_.herd.dimensions))) {
    return true;
  }
  search_of(at).note_hidden();
  return false;
}

const Channel& Candidates::judge(const Program& formula) const {
  Evaluator for_candidates = job_.evaluate;
  for_candidates.candidates = reading_.nearest_index.data();
  return for_candidates(formula);
}

Candidates::Watchers Candidates::passing(const Program& test, Watchers watchers) {
  if (test.empty() || watchers.empty()) return watchers;
  const Channel& truth = judge(test);
  std::size_t count = 0;
  for (const std::uint16_t at : watchers) {
    passing_[count] = at;
    count += truth[at] != 0 ? 1 : 0;
  }
  return {passing_.data(), count};
}

void Candidates::keep_best(const Grid& grid, Ranking ranking, std::size_t wanted) {
  search(grid, ranking, wanted, [&](Watchers watchers) {
    for (const std::size_t at : watchers) {
      if (sees_candidate(at)) search_of(at).keep_last();
    }
  });
}

void Candidates::list(Ranking ranking, NeighbourList& list) {
  list.grid = job_.roles.grids_of_nearest(sense_).all;
  list.count.fill(0);
  for (std::size_t slot = 0; slot < sense_.few(); ++slot) list.places[slot].fill(0);
  keep_best(*list.grid, ranking, sense_.few());
  watchers_.for_each([&](std::size_t at) { write_list(search_of(at).kept(), list, at); });
}

Channel Candidates::count() {
  const Grid& grid = job_.roles.grid(sense_);
  Channel counts{};
  if (sense_.where.empty()) {
    PlayerTrees trees(job_, sense_, grid, Players::all);
    watchers_.for_each([&](std::size_t at) {
      counts[at] = trees.count(viewpoint_of(sense_, job_, at), walls_of(at));
    });
    return counts;
  }
  try_all([&](Watchers watchers) {
    for (const std::size_t at : watchers) counts[at] += sees_candidate(at) ? 1.0F : 0.0F;
  });
  return counts;
}

/// The sample of a crowd is drawn before any test, so it may miss the few who pass.
void Candidates::add_up_closest(const Grid& grid) {
  watchers_.for_each([&](std::size_t at) { set_no_sums(reading_, sense_.needs, at); });
  keep_best(grid, Ranking::nearest, max_nearest);
  go_through_kept(grid, [&](Watchers watchers) {
    Channel weights{};
    for (const std::size_t at : watchers) weights[at] = 1;
    add_targets(job_, number_, weights);
  });
}

void Candidates::add_up() {
  const Grid& grid = job_.roles.grid(sense_);
  const int dimensions = job_.herd.dimensions;
  for (std::size_t at = 0; at < job_.count; ++at) set_no_sums(reading_, sense_.needs, at);
  std::array<std::uint32_t, block_size> finds{};
  try_sample([&](Watchers watchers) {
    Channel weights{};
    for (const std::size_t at : watchers) {
      weights[at] = sees_candidate(at) ? grid.at(places_[at]).weight : 0;
      finds[at] += weights[at] > 0 ? 1 : 0;
    }
    add_targets(job_, number_, weights);
  });
  if (!grid.thinned().empty()) {
    constexpr std::uint32_t fair_sample = 16;
    const Selection all = watchers_;
    watchers_.narrow(job_.count, [&](std::size_t at) { return finds[at] < fair_sample; });
    if (!watchers_.empty()) add_up_closest(grid);
    watchers_ = all;
  }
  for (std::size_t at = 0; at < job_.count; ++at) {
    const float share = 1 / max(reading_.count[at], 1);
    set(reading_.to_centre, at, get(reading_.to_centre, at, dimensions) * share);
    set(reading_.mean_velocity, at, get(reading_.mean_velocity, at, dimensions) * share);
  }
}

/// A tie goes to the target that it has, then to the nearer, then to the lower id.
bool Candidates::Choice::beats(const Choice& other) const {
  return other.place == KdTree::none || std::tie(other.score, other.sticks, square, index) <
                                            std::tie(score, sticks, other.square, other.index);
}

void Candidates::compare(Watchers watchers, Choices& best, bool known_in_sight) {
  if (watchers.empty()) return;
  const float* const present = sense_.target_key ? job_.blackboard(*sense_.target_key) : nullptr;
  static constexpr Channel no_scores{};
  const Channel& scores = sense_.chooses() ? judge(sense_.prefer) : no_scores;
  for (const std::size_t at : watchers) {
    const float index = reading_.nearest_index[at];
    const bool sticks = present != nullptr && present[at] == index + 1;
    const float score = sticks ? scores[at] + sense_.stick : scores[at];
    if (score < best[at].score) continue;
    const Point offset = get(reading_.to_nearest, at, job_.herd.dimensions);
    const Choice choice{places_[at], score, sticks, dot(offset, offset), index};
    if (choice.beats(best[at]) && (known_in_sight || sees_candidate(at))) best[at] = choice;
  }
}

const Grid& Candidates::grid_of_sense() const {
  return sense_.scans() ? job_.roles.grid(sense_) : *job_.roles.grids_of_nearest(sense_).all;
}

void Candidates::compare_one_each(const Grid& grid, const float* indices, const Selection& who,
                                  Choices& best) {
  PlayerTrees trees(job_, sense_, grid, Players::all, vacancies_);
  const auto next = [&](std::size_t at, std::uint32_t round) {
    std::uint32_t place = KdTree::none;
    if (round > 0 || indices[at] == 0 || who.has[at] == 0) return place;
    const Viewpoint& view = search_of(at).view;
    const KdTree& tree = trees.suited_to(view);
    tree.for_each_of(to_word(indices[at]) - 1, [&](const KdTree::Member& member) {
      if (member.data.index != view.index &&
          view.admits(member, view.square_to(member.position, tree), tree)) {
        place = member.data.place;
      }
    });
    return place;
  };
  for_each_round(grid, next,
                 [&](Watchers watchers) { compare(passing(sense_.where, watchers), best, false); });
}

void Candidates::choose() {
  const Grid& grid = grid_of_sense();
  Choices best{};
  if (sense_.chooses() && !sense_.prefers_nearest) {
    try_all([&](Watchers watchers) { compare(watchers, best, false); });
    return aim(best, grid);
  }

  keep_best(grid, Ranking::nearest, 1);
  if (sense_.chooses()) {
    go_through_kept(grid, [&](Watchers watchers) { compare(watchers, best, true); });
    // With `stick` alone, only the target that a watcher has can beat the nearest.
    Selection who = watchers_;
    who.sift([&](std::size_t at) { return !best[at].sticks && best[at].place != KdTree::none; });
    compare_one_each(grid, job_.blackboard(sense_.target_key.value_or(0)), who, best);
  } else {
    watchers_.for_each([&](std::size_t at) {
      for (const TreeSearch::Find& find : search_of(at).kept())
        best[at].place = find.member->data.place;
    });
  }
  aim(best, grid);
}

void Candidates::choose_vacant(const ClaimTable::Places& places) {
  vacancies_ = &places;
  choose();
  vacancies_ = nullptr;
}

void Candidates::choose_only(const float* indices) {
  Choices best{};
  watchers_.for_each(
      [&](std::size_t at) { search_of(at).start(viewpoint_of(sense_, job_, at), 1); });
  compare_one_each(grid_of_sense(), indices, watchers_, best);
  aim(best, grid_of_sense());
}

void Candidates::choose_among(const NeighbourList& list) {
  Choices best{};
  go_through(list, [&](Watchers watchers) { compare(watchers, best, true); });
  aim(best, *list.grid);
}

void Candidates::aim(const Choices& best, const Grid& grid) const {
  watchers_.for_each([&](std::size_t at) {
    const bool found = best[at].place != KdTree::none;
    if (found) {
      set_target(reading_, at, grid.at(best[at].place), job_);
    } else {
      set_no_target(reading_, at);
    }
    if (sense_.target_key) {
      job_.blackboard(*sense_.target_key)[at] = found ? reading_.nearest_index[at] + 1 : 0;
    }
  });
}

}  // namespace veld
