#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "sim/state/herd.hpp"
#include "space/neighbours/grid.hpp"
#include "veld/agent_id.hpp"

namespace veld {

struct Simulation;

/// Finds the players of a role near a point, exactly. It sorts them when first asked after a step.
/// Those who have come, gone or moved since then are kept in a short list beside that.
class RoleQueries {
 public:
  struct Sorted {
    std::uint64_t sorted_at = 0;  // by the count of changes
    bool is_empty = true;
    float largest_body = 0;  // from its position to its farthest point
    Grid grid;
  };

  /// For one thread at a time. Null if nobody has ever played the role.
  [[nodiscard]] const Sorted* prepare(Simulation& simulation, std::string_view role);

  /// Calls `visit(offset, index)` for each whose position is within `range` of `centre`. Any number
  /// of threads may.
  template <class Visit>
  void for_each_near(const Sorted& sorted, std::span<const Herd> herds, std::string_view role,
                     const Space& space, Point centre, float range, Array<Grid::Run>& runs,
                     const Visit& visit) const {
    centre = keep_wrapped(centre, space);
    for (const Grid::Run run : sorted.is_empty
                                   ? std::span<const Grid::Run>{}
                                   : sorted.grid.find_runs(centre, centre, range, runs).all()) {
      for (const Neighbour& player :
           sorted.grid.neighbours().subspan(run.first, run.end - run.first)) {
        const Point offset = offset_between(centre, player.position, space);
        const std::uint32_t index = to_word(player.index);
        if (dot(offset, offset) <= range * range &&
            (changes_ == sorted.sorted_at || changed_at_[index] <= sorted.sorted_at))
          visit(offset, index);
      }
    }
    const float wrap = space.edges == Edges::wrap ? space.size.x : infinity;
    for (std::size_t i = 0; i < arrivals_along_x_.size(); ++i) {
      const float apart = abs(arrivals_along_x_[i] - centre[0]);
      if (min(apart, wrap - apart) > range * 1.001F) continue;
      const Arrival& arrival = arrivals_[i];
      if (arrival.at <= sorted.sorted_at || changed_at_[arrival.index] != arrival.at) continue;
      const Herd& herd = herds[arrival.address.herd];
      const Point offset =
          offset_between(centre, herd.get(herd.position, arrival.address.row), space);
      if (dot(offset, offset) <= range * range &&
          herd.plays(arrival.address.row, herd.role_bit(role)))
        visit(offset, arrival.index);
    }
  }

  /// For an agent that has been born, moved or given a role between steps.
  void note_arrival(const Herd& herd, Address address) noexcept;
  /// For one that is gone.
  void note_departure(std::uint32_t index) noexcept;
  /// For when any may have changed.
  void forget() noexcept {
    forgotten_at_ = ++changes_;
    is_in_use_ = false;
    arrivals_.clear();
    arrivals_along_x_.clear();
  }

 private:
  struct Arrival {
    Address address;
    std::uint32_t index;
    std::uint64_t at;
  };

  std::uint64_t changes_ = 1;
  std::uint64_t forgotten_at_ = 1;
  bool is_in_use_ = false;  // some role has been sorted since then
  std::size_t most_arrivals_ = 0;
  std::map<std::string, Sorted, std::less<>> roles_;
  Array<std::uint64_t> changed_at_;  // by index
  Array<Arrival> arrivals_;
  Array<float> arrivals_along_x_;  // which rules out most of them at a glance
  Array<Members> players_;
};

}  // namespace veld
