#include "sim/traffic/traffic.hpp"

#include "sim/traffic/traffic_job.hpp"

namespace veld {
namespace {

/// One that has got nowhere for so many seconds looks, once a second, whether it is in a passage.
constexpr float jam_seconds = 1.5F;

std::optional<nav::Passage> passage_round(const Walker& walker) {
  constexpr std::int64_t most_nodes = 16384;
  const WayAhead way = walker.way_ahead(3 * walker.species().body.radius);
  if (!way.is_cut_short) return std::nullopt;
  return nav::Passage::find(walker.lines(), walker.spot(), way.end, walker.navigator.detour_search,
                            most_nodes);
}

}  // namespace

void Traffic::find_passage(const TrafficJob& job) {
  const std::uint64_t period = job.steps_in(1);
  for (std::size_t number = 0; number < job.herds.size(); ++number) {
    if (!job.may_jam(number)) continue;
    const Herd& herd = job.herds[number];
    const std::uint32_t key = job.scene.species[number].avoidance_key.value_or(0);
    const Column<float>& stalled = herd.blackboard[key + stalled_key];
    for (std::size_t row = 0; row < herd.rows; ++row) {
      if (stalled[row] < jam_seconds || (herd.index[row] + job.step) % period != 0) continue;
      const Walker walker = job.walker({number, row});
      const auto covers_it = [&](const PassageTraffic& one) {
        return one.covers(walker.position(), job.scene.settings.space);
      };
      // One who stands in the way takes no turns.
      if (walker.index() == Members::dead || walker.kept(key, blocked_key) > 0 ||
          !nav::is_narrow(walker.lines(), walker.spot()) ||
          std::ranges::any_of(passages_, covers_it))
        continue;
      if (const std::optional<nav::Passage> passage = passage_round(walker))
        passages_.emplace_back(*passage, job);
      return;
    }
  }
}

void Traffic::direct(const TrafficJob& job) {
  job.navigator.pacings.clear();
  find_passage(job);
  for (auto passage = passages_.begin(); passage != passages_.end();)
    passage = passage->direct(job) ? passage + 1 : passages_.erase(passage);
  link_queues_.direct(job);
}

void Traffic::transfer(Archive& archive) {
  const std::size_t count = archive.count(passages_.size(), 64);
  passages_.resize(count);
  for (PassageTraffic& passage : passages_) passage.transfer(archive);
}

}  // namespace veld
