#include "sim/traffic/link_queues.hpp"

#include <tuple>

#include "sim/traffic/traffic_job.hpp"

namespace veld {
namespace {

bool is_nearer_its_end(Point point, const MeshLink& link) {
  return length(to_point(link.to) - point) < length(to_point(link.from) - point);
}

/// Each place in the queue is further off, so that the next in turn has a clear walk.
Pacing pacing_in_queue(const Walker& walker, Point entry, float place) {
  const float radius = walker.species().body.radius;
  const Point outward = level(walker.position() - entry, up_axis(walker.scene.settings.space));
  const float spare = length(outward) / radius - (1 + 2 * sqrt(place + 1));
  if (spare >= -1) return {.pace = clamp(spare, 0.0F, 1.0F)};
  return {.pace = min(-1 - spare, 1), .way = length(outward) > 0 ? outward : unit_along(0)};
}

}  // namespace

void LinkQueues::gather(const TrafficJob& job, std::size_t herd) {
  using behaviours::crossing_key, behaviours::landing_key, behaviours::queue_key,
      behaviours::queued_key;
  const std::span<const MeshLink> links = job.scene.settings.mesh->links();
  const std::uint32_t key = job.scene.species[herd].link_key.value_or(0);
  const Column<float>& queues = job.herds[herd].blackboard[key + queue_key];
  for (std::size_t row = 0; row < job.herds[herd].rows; ++row) {
    if (queues[row] == 0) continue;
    const Walker walker = job.walker({herd, row});
    const std::uint32_t link = to_word(queues[row]) - 1;
    const bool is_on_it = walker.kept(key, crossing_key) > 0;
    if (walker.index() == Members::dead || link >= links.size() || links[link].capacity == 0 ||
        (!is_on_it && behaviours::navigate_of(walker.steering()) == nullptr)) {
      walker.kept(key, queue_key) = 0;
    } else if (is_on_it) {
      const Point landing{{walker.kept(key, landing_key), walker.kept(key, landing_key + 1),
                           walker.kept(key, landing_key + 2)}};
      users_.push_back({link, infinity, walker.index(), walker.address,
                        !is_nearer_its_end(landing, links[link])});
    } else {
      users_.push_back({link, ++walker.kept(key, queued_key), walker.index(), walker.address,
                        is_nearer_its_end(walker.position(), links[link])});
    }
  }
}

/// Nobody overtakes, so one who goes the other way has the link as soon as it is empty.
void LinkQueues::admit(const TrafficJob& job, std::span<const User> users) {
  const MeshLink& link = job.scene.settings.mesh->links()[users[0].link];
  std::uint32_t room = link.capacity;
  std::array<float, 2> places{};  // that are taken in the queue at each end
  for (const User& user : users) {
    if (user.goes_back != users[0].goes_back) room = 0;
    const bool is_admitted = room > 0;
    room -= is_admitted ? 1 : 0;
    if (user.waited == infinity) continue;
    job.navigator.pacings.set(
        user.index, is_admitted ? Pacing{.may_take_link = true}
                                : pacing_in_queue(job.walker(user.address),
                                                  to_point(user.goes_back ? link.to : link.from),
                                                  places[user.goes_back ? 1 : 0]++));
  }
}

void LinkQueues::direct(const TrafficJob& job) {
  users_.clear();
  for (std::size_t herd = 0; herd < job.herds.size(); ++herd) {
    if (job.scene.species[herd].link_key) gather(job, herd);
  }
  std::ranges::sort(users_, [](const User& a, const User& b) {
    return std::tuple(a.link, b.waited, a.index) < std::tuple(b.link, a.waited, b.index);
  });
  for (std::span<const User> rest = users_; !rest.empty();) {
    std::size_t count = 1;
    while (count < rest.size() && rest[count].link == rest[0].link) ++count;
    admit(job, rest.first(count));
    rest = rest.subspan(count);
  }
}

}  // namespace veld
