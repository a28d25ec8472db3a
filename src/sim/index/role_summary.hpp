#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/array.hpp"
#include "base/jobs.hpp"
#include "sim/state/herd.hpp"

namespace veld {

/// The players of a role as a whole, as they stood at the start of the step.
class RoleSummary {
 public:
  struct Player {
    Point position{};
    Point velocity{};
    Point facing{};
    std::uint64_t listing = 0;
  };

  /// Works out the next three.
  void add_up(const Space& space, std::span<const Members> groups, Jobs& jobs);
  [[nodiscard]] float count() const { return count_; }
  /// In a wrapped world it is measured across an edge if the players are closer together so.
  [[nodiscard]] Point centre() const { return centre_; }
  [[nodiscard]] Point mean_velocity() const { return mean_velocity_; }

  /// Lists each player, for `find`.
  void list(std::span<const Herd> herds, std::string_view role);
  /// Null if the agent of that index is no player.
  [[nodiscard]] const Player* find(std::uint32_t index) const {
    return index < players_.size() && players_[index].listing == listing_ ? &players_[index]
                                                                          : nullptr;
  }

 private:
  /// Along one axis. The second of each pair has the world cut in its middle, not at its edge.
  struct Moments {
    double count = 0;
    double velocity = 0;
    std::array<double, 2> sum{};
    std::array<double, 2> squares{};
  };

  float count_ = 0;
  Point centre_{};
  Point mean_velocity_{};
  Array<std::array<Moments, 3>> parts_;
  Array<Player> players_;
  std::uint64_t listing_ = 0;
};

}  // namespace veld
