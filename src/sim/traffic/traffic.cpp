#include "sim/traffic/traffic.hpp"

#include "sim/traffic/traffic_job.hpp"

namespace veld {
namespace {

/// One that has got nowhere for so many seconds looks, once a second, whether it is in a passage.
constexpr float jam_seconds = 1.5F;

std::optional<nav::Passage> passage_round(const Walker& walker) {
  constexpr std::int64_t most_nodes = 16384;
  struct {
    WayAhead way;
    std::array<Point, 8> points{};
    std::size_t count = 0;
  } ahead{{walker.position(), 3 * walker.species().body.radius}};
  walker.trace([&ahead](Point from, Point to) {
    if (ahead.way.is_cut_short || ahead.count == ahead.points.size()) return;
    ahead.way.add(from, to);
    ahead.points[ahead.count++] = ahead.way.end;
  });
  if (!ahead.way.is_cut_short) return std::nullopt;
  return nav::Passage::find(walker.lines(), walker.spot(),
                            std::span(ahead.points).first(ahead.count),
                            walker.navigator.detour_search, most_nodes);
}

}  // namespace

/// The first jam may come long after the world is warm.
void Traffic::reserve(const TrafficJob& job) {
  job.navigator.pacings.reserve(job.ids.size());
  job.navigator.detour_search.reserve();
  grow_to(passages_, 4);
  for (PassageTraffic& passage : passages_) passage.reserve();
}

void Traffic::find_passage(const TrafficJob& job) {
  const std::uint64_t period = job.steps_in(1);
  for (std::size_t number = 0; number < job.herds.size(); ++number) {
    if (!job.may_jam(number)) continue;
    reserve(job);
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
          std::ranges::any_of(in_use(), covers_it))
        continue;
      if (const std::optional<nav::Passage> passage = passage_round(walker)) {
        grow_to(passages_, used_ + 1);
        passages_[used_].begin(*passage, job);
        ++used_;
      }
      return;
    }
  }
}

void Traffic::direct(const TrafficJob& job) {
  job.navigator.pacings.clear();
  find_passage(job);
  std::size_t kept = 0;
  for (PassageTraffic& passage : in_use()) {
    if (!passage.direct(job)) continue;
    if (&passages_[kept] != &passage) std::swap(passages_[kept], passage);
    ++kept;
  }
  used_ = kept;
  link_queues_.direct(job);
}

void Traffic::transfer(Archive& archive) {
  used_ = archive.count(used_, 64);
  grow_to(passages_, used_);
  for (PassageTraffic& passage : in_use()) passage.transfer(archive);
}

}  // namespace veld
