#include "sim/jams/jams.hpp"

#include "behaviours/navigate.hpp"
#include "nav/stored.hpp"
#include "sim/planning/walker.hpp"

namespace veld {
namespace {

using behaviours::Navigate;

Walker walker_at(const Jams::Job& job, Address agent) {
  return {job.scene, job.herds, job.navigator, job.occlusion, agent};
}

bool can_jam(const CompiledSpecies& species, const Herd& herd, const SpeciesLevel& own) {
  if (species.landed_key) return false;
  const bool has_doors =
      own.kind == LevelKind::tiles || own.kind == LevelKind::mesh || own.kind == LevelKind::open;
  return has_doors && own.navigates && species.errand_key &&
         (species.avoidance_key || herd.solid) && own.level->has_ways() &&
         own.level->body().radius > 0;
}

/// It waits its turn, or gets nowhere. One at its full pace makes progress in a tenth of its
/// patience.
bool is_held_up(const Walker& walker) {
  if (walker.navigator.pacings.of(walker.index()).value_or(Pacing{}).pace < 0.5F) return true;
  const Herd& herd = walker.herd();
  const float idle = walker.kept(walker.species().way_key, behaviours::idle_key);
  if (idle == 0 || length(herd.get(herd.velocity, walker.address.row)) > walker.speed() / 2)
    return false;
  const CompiledBehaviour* const navigate = behaviours::navigate_of(walker.steering());
  return navigate != nullptr && !navigate->as<Navigate>().away &&
         idle > 0.12F * navigate->as<Navigate>().patience * walker.scene.settings.rate;
}

Point place_along(std::span<const WayRoundSearch::Corner> way, float cost) {
  std::size_t next = 1;
  while (next + 1 < way.size() && way[next].cost < cost) ++next;
  const float share = (cost - way[next - 1].cost) / max(way[next].cost - way[next - 1].cost, tiny);
  return lerp(way[next - 1].place, way[next].place, clamp(share, 0.0F, 1.0F));
}

}  // namespace

void Jams::end_round() {
  std::erase_if(jams_, [](const Jam& jam) { return jam.counted.count == 0; });
  for (Jam& jam : jams_) {
    jam.queue = std::exchange(jam.counted, {});
    jam.sent = max(jam.sent - jam.flow, 0);
    if (jam.rounds_to_search > 0) --jam.rounds_to_search;
  }
}

Jams::Jam* Jams::jam_on_way(const Job& job, std::uint32_t level, float speed) {
  const std::span<const SpeciesLevel> levels = job.navigator.levels();
  const nav::Level& own = *levels[level].level;
  const float radius = own.body().radius;
  for (std::size_t leg = 1; leg < way_.size(); ++leg) {
    for (Jam& jam : jams_) {
      if (jam.level < levels.size() && levels[jam.level].level.get() == &own &&
          jam.door.side_crossed(way_[leg - 1], way_[leg], radius) > 0)
        return &jam;
    }
  }
  // A crowd in the open would have it search in vain in every step.
  if (job.step < next_door_search_) return nullptr;
  next_door_search_ = job.step + 1 + to_word(job.scene.settings.rate / 10);
  const std::optional<Door> door = narrowest_door(job.occlusion.on(own), way_);
  if (!door) return nullptr;
  // Each lane of a door lets one through in the time that it takes to walk four bodies' lengths.
  const float lanes = 1 + door->width / (2 * radius);
  return &jams_.emplace_back(Jam{level, *door, max(lanes * speed / (8 * radius), 1e-3F)});
}

void Jams::find_way_round(const Job& job, Jam& jam, float dearest) {
  const SpeciesLevel& own = job.navigator.of(jam.level);
  const std::span<const WayRoundSearch::Corner> way =
      search_.find(own, jam.door, dearest, job.scene.settings.budget);
  // From before the middle of the loop the best way to the next point is onward, and from after it
  // the best way to the goal is.
  const float radius = own.level->body().radius;
  const bool serves = way.size() > 1 && way.back().cost > 30 * radius;
  jam.rounds_to_search = serves ? 4 : 2;
  jam.cost = serves ? way.back().cost : infinity;
  if (!serves) return;
  const float margin = min(jam.cost / 24, 3 * radius);
  jam.via = {place_along(way, jam.cost / 2 - margin), place_along(way, jam.cost / 2 + 3 * margin)};
  for (std::uint32_t i = 0; i < jam.outline.size(); ++i)
    jam.outline[i] =
        place_along(way, jam.cost * (to_real(i) + 0.5F) / static_cast<float>(jam.outline.size()));
}

float Jams::wait_on_way_round(const Jam& jam) const {
  float wait = jam.sent / jam.flow;
  for (const Jam& other : jams_) {
    const float near = jam.cost / static_cast<float>(jam.outline.size()) + other.door.width;
    const auto is_near = [&](Point point) { return length(point - other.door.middle) < near; };
    if (!is_near(jam.door.middle) && std::ranges::any_of(jam.outline, is_near))
      wait = max(wait, other.queue.count / other.flow);
  }
  return wait;
}

void Jams::look_at(const Job& job, Address agent, float weight) {
  const Walker walker = walker_at(job, agent);
  const CompiledSpecies& species = walker.species();
  const Point position = walker.position();
  const std::uint32_t level = level_number_of(species, walker.herd(), agent);
  const float speed = max(walker.speed(), tiny);
  way_.assign(1, position);
  walker.trace([this](Point /*from*/, Point to) { way_.push_back(to); });
  Jam* const jam = jam_on_way(job, level, speed);
  if (jam == nullptr) return;
  const float distance = length(position - jam->door.middle);
  jam->counted = {jam->counted.count + weight, jam->counted.distances + weight * distance,
                  min(jam->counted.nearest, distance)};

  // It has to be away from the head of a queue that reaches to the door.
  Queue& queue = jam->queue;
  const float wait = queue.count / jam->flow;
  constexpr float least_wait = 3;
  if (wait < least_wait || 1.4F * distance * queue.count < queue.distances ||
      queue.nearest > jam->door.width + 12 * species.body.radius ||
      walker.has(behaviours::is_diverted))
    return;
  if (jam->rounds_to_search == 0) find_way_round(job, *jam, wait * speed);
  // One from the other side would have to push across the whole queue, and would block it.
  const Point outward = direction(jam->outline[jam->outline.size() / 4] - jam->door.middle);
  if (dot(position - jam->door.middle, outward) < -0.2F * distance) return;
  const float each_half = jam->cost / 2 / speed;
  if (max(each_half, wait_on_way_round(*jam)) + each_half >= wait) return;

  nav::Plan& plan = job.navigator.planner.plan_for(walker.index());
  plan.begin_trip(level);
  const auto goal = [&](std::uint32_t axis) {
    return walker.kept(species.errand_key, behaviours::goal_key + axis);
  };
  plan.diversion = {jam->via, {{goal(0), goal(1), goal(2)}}, 2};
  walker.set(behaviours::wants_plan, false);
  walker.set(behaviours::has_plan | behaviours::is_diverted, true);
  ++jam->sent;
  queue.distances -= queue.distances / max(queue.count, 1);
  queue.count = max(queue.count - 1, 0);
  jam->counted.distances = max(jam->counted.distances - distance, 0);
  jam->counted.count = max(jam->counted.count - 1, 0);
}

void Jams::relieve(const Job& job) {
  constexpr std::size_t most_looks = 8;  // in a step, for a herd. Those stand for the rest
  const std::uint64_t round = to_word(max(job.scene.settings.rate, 1));
  const std::uint64_t turn = job.step % round;
  if (turn == 0) end_round();
  for (std::size_t number = 0; number < job.herds.size(); ++number) {
    const CompiledSpecies& species = job.scene.species[number];
    const Herd& herd = job.herds[number];
    if (!can_jam(species, herd, job.navigator.of(number))) continue;
    held_up_.clear();
    held_up_.reserve(static_cast<std::size_t>(herd.rows / round) + 1);
    way_.reserve(2 * nav::most_traced_legs + 1);
    const auto end = static_cast<std::size_t>(herd.rows * (turn + 1) / round);
    for (auto row = static_cast<std::size_t>(herd.rows * turn / round); row < end; ++row) {
      if (is_held_up(walker_at(job, {number, row})))
        held_up_.push_back(static_cast<std::uint32_t>(row));
    }
    const std::size_t looks = std::min(held_up_.size(), most_looks);
    for (std::size_t i = 0; i < looks; ++i) {
      look_at(job, {number, held_up_[i * held_up_.size() / looks]},
              static_cast<float>(held_up_.size()) / static_cast<float>(looks));
    }
  }
}

void Jams::transfer(Archive& archive) {
  archive(next_door_search_);
  jams_.resize(archive.count(jams_.size(), sizeof(Jam::outline)));
  const auto is_sound = [](Point point) { return nav::is_sound(to_vec3(point)); };
  for (Jam& jam : jams_) {
    Door& door = jam.door;
    archive(jam.level, door.middle, door.onward, door.along, door.width, jam.flow, jam.sent,
            jam.cost, jam.rounds_to_search);
    for (Queue* const queue : {&jam.queue, &jam.counted})
      archive(queue->count, queue->distances, queue->nearest);
    archive.items(jam.via.data(), jam.via.size());
    archive.items(jam.outline.data(), jam.outline.size());
    archive.require(
        is_sound(door.middle) && length(door.onward) < 2 && std::ranges::all_of(jam.via, is_sound),
        "a jam");
  }
}

}  // namespace veld
