#include "sim/planning/detours.hpp"

#include "behaviours/avoid_agents.hpp"
#include "behaviours/navigate.hpp"
#include "sim/level/mesh_spots.hpp"
#include "sim/planning/navigator.hpp"

namespace veld {
namespace {

/// Follows a way as it is traced, for as far as a detour can reach.
struct WayAhead {
  Point start{};
  float reach = 0;
  Point end = start;
  std::optional<Point> first_leg{};
  bool is_cut_short = false;

  void add(Point from, Point to) {
    if (is_cut_short) return;
    if (!first_leg && length(to - start) > 0) first_leg = to - start;
    is_cut_short = length(to - start) > reach;
    end = is_cut_short ? from + limit(to - from, max(reach - length(from - start), 0)) : to;
  }
};

}  // namespace

struct Detours::Job {
  const CompiledScene& scene;
  std::span<Herd> herds;
  Navigator& navigator;
  nav::Sightlines lines;
  Address address;
  std::uint64_t step;

  [[nodiscard]] const CompiledSpecies& species() const { return scene.species[address.herd]; }
  [[nodiscard]] Herd& herd() const { return herds[address.herd]; }
  [[nodiscard]] float& kept(std::optional<std::uint32_t> first, std::uint32_t key) const {
    return herd().blackboard[first.value_or(0) + key][address.row];
  }
  [[nodiscard]] Point position() const { return herd().get(herd().position, address.row); }
  [[nodiscard]] MeshSpot spot() const {
    return spot_of(lines.level, species(), herd(), address.row, position());
  }
  [[nodiscard]] Point goal() const {
    const auto part = [&](int axis) {
      return kept(species().errand_key, behaviours::goal_key + axis);
    };
    return {{part(0), part(1), part(2)}};
  }
  [[nodiscard]] WayAhead way_ahead(float reach) const {
    WayAhead way{position(), reach};
    navigator.trace(scene, herds, address, [&way](Point from, Point to) { way.add(from, to); });
    return way;
  }

  void set(std::uint32_t flag, bool value) const {
    float& flags = kept(species().way_key, behaviours::flags_key);
    flags = to_real(value ? to_word(flags) | flag : to_word(flags) & ~flag);
  }
  void ask_again_in(float seconds) const {
    kept(species().errand_key, behaviours::detour_wait_key) =
        std::ceil(seconds * scene.settings.rate);
  }

  void take(nav::Detour detour) const {
    detour.goal = goal();
    nav::Plan& plan = navigator.planner.plan_for(herd().index[address.row]);
    const bool has_plan =
        (to_word(kept(species().way_key, behaviours::flags_key)) & behaviours::has_plan) != 0;
    if (!has_plan) plan.begin_trip(static_cast<std::uint32_t>(address.herd));
    plan.detour = detour;
    set(behaviours::is_on_detour, true);
    // Its swerve would take it off the detour.
    for (std::uint32_t key = held_key; key <= blocked_key && species().avoidance_key; ++key)
      kept(species().avoidance_key, key) = 0;
  }
};

std::size_t Detours::find_those_who_stand(const Job& job) {
  discs_.clear();
  const CompiledSpecies& species = job.species();
  const std::vector<CompiledBehaviour>& constraints =
      species.steering(steering_state_of(species, job.herd(), job.address.row)).constraints;
  if (constraints.empty() || !constraints.back().is<behaviours::AvoidAgents>()) return 0;
  const std::string_view role = species.senses[constraints.back().sense.value_or(0)].role;
  const Space& space = job.scene.settings.space;
  const Point position = job.position();
  const float reach = 3 * nav::DetourSearch::reach_for(species.body.radius);
  std::size_t tried = 0;
  for (const Herd& herd : job.herds) {
    if (!herd.may_play(role)) continue;
    const Members players = herd.members(herd.role_bit(role));
    for (std::size_t row = 0; row < herd.rows; ++row, ++tried) {
      if (!players.has(row) || (players.give != nullptr && players.give[row] > 0)) continue;
      const Point offset = offset_between(position, herd.get(herd.position, row), space);
      const bool stands = length(herd.get(herd.velocity, row)) <= 0.1F * species.body.speed;
      const bool is_overhead =
          species.spot_key && abs(offset[up_axis(space)]) > species.body.height;
      if (!stands || is_overhead || length(offset) > reach + herd.radius || length(offset) == 0)
        continue;
      discs_.push_back({position + offset, herd.radius + 1.1F * species.body.radius});
    }
  }
  return tried;
}

std::int64_t Detours::go_round(const Job& job, std::int64_t budget) {
  const CompiledSpecies& species = job.species();
  const float radius = species.body.radius;
  const WayAhead way = job.way_ahead(nav::DetourSearch::reach_for(radius));
  const bool is_held_up = species.avoidance_key && job.kept(species.avoidance_key, blocked_key) > 0;
  const Point ahead = limit(way.first_leg.value_or(Point{}), 4 * radius + species.body.speed / 4);
  if (!way.first_leg ||
      (!is_held_up && job.lines.clear_of_obstacles(way.start, way.start + ahead, radius * 0.99F)))
    return 0;

  const auto tried = static_cast<std::int64_t>(find_those_who_stand(job));
  auto [detour, reaches, target_is_taken, spent] =
      search_.find(job.lines, job.spot(), way.end, discs_, budget);
  // From its last corner but one, its own way will do.
  if (reaches && detour.count > 0 && detour.count < detour.corners.size()) --detour.count;
  job.set(behaviours::is_on_detour, false);
  if (detour.count > 0) {
    job.take(detour);
  } else if (!reaches) {
    job.ask_again_in(3);
    job.set(behaviours::is_hemmed_in, target_is_taken && !way.is_cut_short);
  }
  return tried / 16 + spent;
}

/// A file cannot be pushed back round a bend. So one that lacks the right of way walks out of the
/// passage, and waits while the others come through.
std::int64_t Detours::back_out(const Job& job, std::int64_t budget) {
  if (!nav::is_narrow(job.lines, job.spot())) return 0;
  // There a swerve only presses it against a wall, or against the next of its own file.
  const std::optional<std::uint32_t> key = job.species().avoidance_key;
  job.kept(key, held_key) = -rule::deadlock_seconds / 2;
  if (job.kept(key, stalled_key) < rule::deadlock_seconds / 2) return 0;
  const Space& space = job.scene.settings.space;
  const Point right_of_way = rule::right_of_way_at(
      static_cast<double>(job.step) / job.scene.settings.rate, up_axis(space));
  if (dot(level(offset_between(job.position(), job.goal(), space), up_axis(space)), right_of_way) >=
      0)
    return 0;
  const CompiledBody& body = job.species().body;
  const nav::Disc ahead{job.way_ahead(4 * body.radius).end, 3 * body.radius};
  nav::DetourSearch::Result found = search_.find_room(job.lines, job.spot(), {&ahead, 1}, budget);
  if (found.detour.count == 0) return found.spent;
  float walk = 0;
  for (std::size_t i = 0; i < found.detour.count; ++i)
    walk +=
        length(found.detour.corners[i] - (i == 0 ? job.position() : found.detour.corners[i - 1]));
  found.detour.waits = true;
  job.take(found.detour);
  job.kept(key, held_key) = -walk / max(body.speed, tiny) - rule::deadlock_seconds / 2;
  job.ask_again_in(rule::deadlock_seconds +
                   min(3 * walk / max(body.speed, tiny), 6 * rule::deadlock_seconds));
  return found.spent;
}

std::int64_t Detours::serve(const Job& job, std::int64_t budget) {
  constexpr std::int64_t nodes_to_begin = 32;
  constexpr std::int64_t most_nodes = 16384;
  job.set(behaviours::wants_detour, false);
  job.ask_again_in(1);
  const std::optional<std::uint32_t> key = job.species().avoidance_key;
  const bool is_jammed =
      key && job.kept(key, stalled_key) >= rule::jam_seconds && job.kept(key, blocked_key) == 0;
  budget = std::min(budget, most_nodes);
  const std::int64_t spent = is_jammed ? back_out(job, budget) : 0;
  return nodes_to_begin + (spent > 0 ? spent : go_round(job, budget));
}

std::int64_t Detours::work(const CompiledScene& scene, std::span<Herd> herds, Navigator& navigator,
                           const Occlusion& occlusion, std::uint64_t step, std::int64_t budget) {
  std::int64_t spent = 0;
  // Each search may take the whole share, so none is begun once half of that is gone.
  for (auto next = requests_.begin(); next != requests_.end() && 2 * spent < budget; ++next) {
    spent +=
        serve({scene, herds, navigator, occlusion.on(*navigator.of(next->herd).level), *next, step},
              budget);
  }
  return spent;
}

}  // namespace veld
