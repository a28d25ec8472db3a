#include "replay/series.hpp"

#include <algorithm>
#include <cmath>

namespace veld::studio {

template <class Change>
void Series::change_columns(const Change& change) {
  change(steps_);
  for (auto& [names, column] : counts_) change(column);
  for (auto& column : milliseconds_) change(column);
}

void Series::sample(const World& world, std::uint64_t timed_steps) {
  constexpr std::size_t most_samples = 600;
  if (steps_.size() == most_samples) {
    change_columns([](auto& column) {
      for (std::size_t i = 0; i < most_samples / 2; ++i) column[i] = column[2 * i];
      column.resize(most_samples / 2);
    });
    stride_ *= 2;
  }
  steps_.push_back(world.steps());
  due_ = world.steps() + stride_;
  count_states(world);
  time_phases(world, timed_steps);
}

void Series::count_states(const World& world) {
  Counts before = std::exchange(counts_, {});
  std::vector<std::uint32_t> states;
  for (const SpeciesInfo& species : world.species()) {
    states.resize(world.agents(species.name).size());
    world.read(species.name, {.state = {states.data()}}, states.size());
    std::vector<std::uint32_t> tally(species.states.size());
    for (const std::uint32_t state : states) ++tally[state];
    for (std::size_t i = 0; i < tally.size(); ++i) {
      const Counts::key_type names{species.name, species.states[i]};
      std::vector<std::uint32_t>& column = counts_[names] = std::move(before[names]);
      column.resize(steps_.size());
      column.back() = tally[i];
    }
  }
}

void Series::time_phases(const World& world, std::uint64_t timed_steps) {
  const std::vector<PhaseTime> before = std::exchange(totals_, world.phase_times());
  if (timed_steps > 0 && !before.empty()) milliseconds_.resize(totals_.size());
  for (std::size_t i = 0; i < milliseconds_.size(); ++i) {
    milliseconds_[i].resize(steps_.size());
    if (timed_steps == 0) continue;
    const double seconds = totals_[i].seconds - before[i].seconds;
    milliseconds_[i].back() = static_cast<float>(seconds * 1e3 / static_cast<double>(timed_steps));
  }
}

void Series::drop_after(std::uint64_t step) {
  if (steps_.empty() || steps_.back() <= step) return;
  const auto kept = std::upper_bound(steps_.begin(), steps_.end(), step) - steps_.begin();
  change_columns([kept](auto& column) { column.resize(kept); });
  due_ = steps_.empty() ? 0 : steps_.back() + stride_;
}

Json Series::json(const World& world) const {
  Json times = Json::array();
  for (const std::uint64_t step : steps_) times.push_back(static_cast<double>(step) / world.rate());

  Json all = Json::array();
  for (const SpeciesInfo& species : world.species()) {
    std::vector<std::uint32_t> alive(steps_.size());
    Json states = Json::array();
    for (const std::string_view state : species.states) {
      const auto found = counts_.find(Counts::key_type{species.name, state});
      const auto counts = found == counts_.end() ? decltype(alive)(alive.size()) : found->second;
      for (std::size_t i = 0; i < alive.size(); ++i) alive[i] += counts[i];
      states.push_back({{"name", state}, {"counts", counts}});
    }
    all.push_back({{"name", species.name}, {"alive", alive}, {"states", std::move(states)}});
  }

  Json phases = Json::array();
  for (std::size_t i = 0; i < milliseconds_.size(); ++i) {
    Json column = Json::array();
    for (const float each : milliseconds_[i]) column.push_back(std::round(each * 1e4) / 1e4);
    phases.push_back({{"name", totals_[i].name}, {"ms", std::move(column)}});
  }
  return {{"steps", steps_},
          {"times", std::move(times)},
          {"species", std::move(all)},
          {"phases", std::move(phases)}};
}

}  // namespace veld::studio
