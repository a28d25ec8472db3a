#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "json.hpp"
#include "veld/world.hpp"

namespace veld::studio {

/// What the charts show of a whole run. The longer it gets, the farther apart its samples are.
class Series {
 public:
  [[nodiscard]] bool wants(std::uint64_t step) const { return step >= due_; }
  /// Takes a sample. The phases were timed for `timed_steps` since the last.
  void sample(const World& world, std::uint64_t timed_steps = 0);
  void drop_after(std::uint64_t step);

  [[nodiscard]] Json json(const World& world) const;

 private:
  using Counts = std::map<std::pair<std::string, std::string>, std::vector<std::uint32_t>>;

  void count_states(const World& world);
  void time_phases(const World& world, std::uint64_t timed_steps);
  template <class Change>
  void change_columns(const Change& change);

  std::uint64_t due_ = 0;
  std::uint64_t stride_ = 6;
  std::vector<std::uint64_t> steps_;
  Counts counts_;  // by species and state
  std::vector<PhaseTime> totals_;
  std::vector<std::vector<float>> milliseconds_;  // for each of those
};

}  // namespace veld::studio
