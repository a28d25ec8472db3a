#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "sim/level/sight.hpp"
#include "sim/perception/player_trees.hpp"
#include "sim/state/selection.hpp"

namespace veld {

/// Whether a sense has to put those in range to a test, by `where` or `sight`.
[[nodiscard]] bool tests_each(const CompiledSense& sense, const SenseJob& job);

/// Looks for a sense with `where`, `sight`, `prefer` or `stick`. In each round every watcher gets
/// one candidate for its target, and a formula is worked out for them all at once. Lines of sight
/// cost most, so they come last, and only where they can change the result.
///
/// Each of these overwrites the reading's target.
class Candidates {
 public:
  Candidates(const SenseJob& job, std::uint32_t sense, const Selection& watchers);

  /// Lists the nearest few that pass.
  void list(Ranking ranking, NeighbourList& list);
  /// How many pass.
  [[nodiscard]] Channel count();
  /// Fills the count and steering's sums, from a sample where there is a crowd.
  void add_up();
  /// Sets the target, from all in range.
  void choose();
  void choose_among(const NeighbourList& list);
  /// The same, from those who have a free place.
  void choose_vacant(const ClaimTable::Places& places);
  /// The same, from one for each watcher, given as 1 more than its index.
  void choose_only(const float* indices);

 private:
  struct Choice {
    std::uint32_t place = KdTree::none;
    float score = -infinity;
    bool sticks = false;
    float square = 0;
    float index = 0;

    [[nodiscard]] bool beats(const Choice& other) const;
  };
  using Choices = std::array<Choice, block_size>;
  using Watchers = std::span<const std::uint16_t>;

  template <class Next, class Take>
  void for_each_round(const Grid& grid, const Next& next, const Take& take);
  template <class Take>
  void go_through(const NeighbourList& list, const Take& take);
  template <class Take>
  void search(const Grid& grid, Ranking ranking, std::size_t wanted, const Take& take);
  template <class Take>
  void try_sample(const Take& take);
  template <class Take>
  void try_all(const Take& take);
  template <class Take>
  void go_through_kept(const Grid& grid, const Take& take);
  void add_up_closest(const Grid& grid);
  void keep_best(const Grid& grid, Ranking ranking, std::size_t wanted);
  [[nodiscard]] Watchers passing(const Program& test, Watchers watchers);
  [[nodiscard]] const Channel& judge(const Program& formula) const;
  void compare(Watchers watchers, Choices& best, bool known_in_sight);
  [[nodiscard]] const Grid& grid_of_sense() const;
  void compare_one_each(const Grid& grid, const float* indices, const Selection& who,
                        Choices& best);
  void aim(const Choices& best, const Grid& grid) const;

  [[nodiscard]] TreeSearch& search_of(std::size_t at) const { return job_.buffers.searches[at]; }
  [[nodiscard]] Occluders* walls_of(std::size_t at) { return sight_[at] ? &*sight_[at] : nullptr; }
  [[nodiscard]] bool sees_candidate(std::size_t at);

  const SenseJob& job_;
  std::uint32_t number_;
  const CompiledSense& sense_;
  Reading& reading_;
  Selection watchers_;
  const ClaimTable::Places* vacancies_ = nullptr;
  std::array<std::optional<LinesOfSight>, block_size> sight_;
  Bounds open_ground_{{{1, 1, 1}}, {}};
  std::array<std::uint32_t, block_size> places_{};  // of this round's candidates
  std::array<std::uint16_t, block_size> passing_{};
};

}  // namespace veld
