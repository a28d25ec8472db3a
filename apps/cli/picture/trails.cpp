#include "picture/trails.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "run/state_counts.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {
namespace {

constexpr float samples_a_second = 10;
constexpr std::uint64_t least_samples_in_a_run = 200;
constexpr std::size_t most_trails = 4000;
constexpr std::size_t samples_for_a_species = 30'000;
constexpr std::size_t least_samples_in_a_trail = 150;
constexpr std::size_t most_samples_in_a_trail = 3000;
constexpr std::size_t samples_in_a_chase = 80;
constexpr std::size_t most_chases = 12;
constexpr std::size_t most_deaths = 500;

template <class Item>
void push_bounded(std::deque<Item>& items, Item item, std::size_t most) {
  items.push_back(std::move(item));
  if (items.size() > most) items.pop_front();
}

bool has_tile_body(const Scene& scene, std::string_view name) {
  for (const Species& species : scene.species) {
    if (trimmed(species.name.text) != name) continue;
    if (!species.body.kind.empty()) return trimmed(species.body.kind.text) == "tile";
    return !species.extends.empty() && has_tile_body(scene, trimmed(species.extends.text));
  }
  return false;
}

}  // namespace

Trails::Trails(const World& world, std::uint64_t last_step, std::optional<double> seconds)
    : species_(world.species()),
      seconds_(seconds),
      first_step_(std::min(world.steps(), last_step)),
      last_step_(last_step),
      steps_per_sample_(std::max<std::uint64_t>(
          1, std::min(static_cast<std::uint64_t>(world.rate() / samples_a_second),
                      (last_step - first_step_) / least_samples_in_a_run))) {
  if (seconds) {
    first_step_ = last_step - std::min<std::uint64_t>(last_step - first_step_,
                                                      std::llround(*seconds * world.rate()));
  }
  for (const SpeciesInfo& species : species_) {
    tallies_.push_back({.at_start = world.agents(species.name).size(),
                        .on_tiles = has_tile_body(world.scene(), species.name),
                        .activity = std::vector<double>(species.states.size())});
  }
  std::vector<std::size_t> rarest_first(species_.size());
  std::iota(rarest_first.begin(), rarest_first.end(), 0);
  std::stable_sort(rarest_first.begin(), rarest_first.end(), [&](std::size_t a, std::size_t b) {
    return tallies_[a].at_start < tallies_[b].at_start;
  });
  for (const std::size_t species : rarest_first) {
    Tally& tally = tallies_[species];
    if (tally.at_start == 0 || recent_.size() + tally.at_start > most_trails) continue;
    tally.samples_kept = std::clamp(samples_for_a_species / tally.at_start,
                                    least_samples_in_a_trail, most_samples_in_a_trail);
    for (const Agent agent : world.agents(species_[species].name)) recent_[agent.id()] = {species};
  }
}

void Trails::observe(const World& world) {
  for (const Event& event : world.events()) {
    if (event.kind == EventKind::died) note_death(world, event);
  }
  if (world.steps() >= first_step_) sample(world);
}

void Trails::sample(const World& world) {
  const auto due = [&](std::uint64_t stride) {
    return (world.steps() - first_step_) % stride == 0 || world.steps() == last_step_;
  };
  const bool regular = due(steps_per_sample_);
  for (auto& [id, trail] : recent_) {
    Tally& tally = tallies_[trail.species];
    const bool wanted = seconds_ ? due(trail.stride) : regular || tally.on_tiles;
    if (!(wanted || regular) || !world.alive(id)) continue;
    const Agent agent = world.agent(id);
    const std::size_t state = state_index(species_[trail.species], agent);
    const auto [x, y, z] = agent.velocity();
    if (regular) tally.activity[state] += std::sqrt(std::hypot(x, y, z));
    if (wanted) add(trail, {agent.position(), static_cast<std::uint32_t>(state)});
  }
}

void Trails::add(Trail& trail, Sample sample) const {
  const Tally& tally = tallies_[trail.species];
  std::deque<Sample>& samples = trail.samples;
  if (tally.on_tiles && !samples.empty() && samples.back().position == sample.position) {
    samples.back().state = sample.state;
  } else if (!seconds_) {
    push_bounded(samples, sample, tally.samples_kept);
  } else {
    // A trail of the length that was asked for gets coarser when it is full, and never shorter.
    if (samples.size() >= tally.samples_kept) {
      for (std::size_t i = 0; 2 * i < samples.size(); ++i) samples[i] = samples[2 * i];
      samples.resize((samples.size() + 1) / 2);
      trail.stride *= 2;
    }
    samples.push_back(sample);
  }
}

void Trails::note_death(const World& world, const Event& event) {
  const auto species = std::find_if(species_.begin(), species_.end(), [&](const SpeciesInfo& info) {
    return info.name == event.species;
  });
  push_bounded(deaths_, {static_cast<std::size_t>(species - species_.begin()), event.position},
               most_deaths);
  if (seconds_) {
    const auto found = recent_.find(event.agent);
    if (found == recent_.end() || found->second.samples.empty()) return;
    add(found->second, {event.position, found->second.samples.back().state});
    return;
  }
  if (event.other) {
    const Trail hunter = world.alive(event.other)
                             ? last_seconds(event.other, world.agent(event.other).position())
                             : Trail{};
    push_bounded(chases_, {last_seconds(event.agent, event.position), hunter}, most_chases);
  }
  recent_.erase(event.agent);
}

Trail Trails::last_seconds(AgentId id, Vec3 end) const {
  const auto found = recent_.find(id);
  if (found == recent_.end() || found->second.samples.empty()) return {};
  const std::deque<Sample>& samples = found->second.samples;
  const auto kept = static_cast<std::ptrdiff_t>(std::min(samples.size(), samples_in_a_chase));
  Trail trail{found->second.species, {samples.end() - kept, samples.end()}};
  trail.samples.push_back({end, samples.back().state});
  return trail;
}

}  // namespace veld::cli
