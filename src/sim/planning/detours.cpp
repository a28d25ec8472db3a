#include "sim/planning/detours.hpp"

#include "behaviours/avoid_agents.hpp"
#include "sim/planning/walker.hpp"

namespace veld {
namespace {

void ask_again_in(const Walker& walker, float seconds) {
  walker.kept(walker.species().errand_key, behaviours::detour_wait_key) =
      std::ceil(seconds * walker.scene.settings.rate);
}

/// A detour keeps to the ground, so the way that it leads back to ends where a link begins.
WayAhead way_on_foot(const Walker& walker, float reach) {
  const NavMesh* const mesh = walker.lines().level.carved_mesh();
  struct {
    WayAhead way;
    std::span<const MeshLink> links;
  } ahead{{walker.position(), reach},
          mesh != nullptr ? mesh->links() : std::span<const MeshLink>{}};
  walker.trace([&ahead](Point from, Point to) {
    const auto is_it = [a = to_vec3(from), b = to_vec3(to)](const MeshLink& link) {
      return (link.from == a && link.to == b) || (link.from == b && link.to == a);
    };
    if (!ahead.way.is_cut_short) ahead.way.is_cut_short = std::ranges::any_of(ahead.links, is_it);
    ahead.way.add(from, to);
  });
  return ahead.way;
}

void take_detour(const Walker& walker, nav::Detour detour) {
  const CompiledSpecies& species = walker.species();
  for (int axis = 0; axis < 3; ++axis)
    detour.goal[axis] = walker.kept(species.errand_key, behaviours::goal_key + axis);
  nav::Plan& plan = walker.navigator.planner.plan_for(walker.index());
  if (!walker.has(behaviours::has_plan))
    plan.begin_trip(level_number_of(walker.species(), walker.herd(), walker.address));
  plan.detour = detour;
  walker.set(behaviours::is_on_detour, true);
  // Its swerve would take it off the detour.
  for (std::uint32_t key = held_key; key <= blocked_key && species.avoidance_key; ++key)
    walker.kept(species.avoidance_key, key) = 0;
}

}  // namespace

std::size_t Detours::find_those_who_stand(const Walker& walker) {
  discs_.clear();
  const CompiledSpecies& species = walker.species();
  const std::vector<CompiledBehaviour>& constraints = walker.steering().constraints;
  if (constraints.empty() || !constraints.back().is<behaviours::AvoidAgents>()) return 0;
  const std::string_view role = species.senses[constraints.back().sense.value_or(0)].role;
  const Space& space = walker.scene.settings.space;
  const Point position = walker.position();
  const float reach = 3 * nav::DetourSearch::reach_for(species.body.radius);
  std::size_t tried = 0;
  for (const Herd& herd : walker.herds) {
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

std::int64_t Detours::go_round(const Walker& walker, std::int64_t budget) {
  const CompiledSpecies& species = walker.species();
  const float radius = species.body.radius;
  const WayAhead way = way_on_foot(walker, nav::DetourSearch::reach_for(radius));
  const bool is_held_up =
      species.avoidance_key && walker.kept(species.avoidance_key, blocked_key) > 0;
  const Point ahead = limit(way.first_leg.value_or(Point{}), 4 * radius + species.body.speed / 4);
  if (!way.first_leg || (!is_held_up && walker.lines().clear_of_obstacles(
                                            way.start, way.start + ahead, radius * 0.99F)))
    return 0;

  const auto tried = static_cast<std::int64_t>(find_those_who_stand(walker));
  auto [detour, reaches, target_is_taken, spent] =
      walker.navigator.detour_search.find(walker.lines(), walker.spot(), way.end, discs_, budget);
  // From its last corner but one, its own way will do.
  if (reaches && detour.count > 0 && detour.count < detour.corners.size()) --detour.count;
  walker.set(behaviours::is_on_detour, false);
  if (detour.count > 0) {
    take_detour(walker, detour);
  } else if (!reaches) {
    ask_again_in(walker, 3);
    walker.set(behaviours::is_hemmed_in, target_is_taken && !way.is_cut_short);
  }
  return tried / 16 + spent;
}

std::int64_t Detours::work(const CompiledScene& scene, std::span<Herd> herds, Navigator& navigator,
                           const Occlusion& occlusion, std::int64_t budget) {
  constexpr std::int64_t nodes_to_begin = 32;
  constexpr std::int64_t most_nodes = 16384;
  std::int64_t spent = 0;
  // Each search may take the whole share, so none is begun once half of that is gone.
  for (auto next = requests_.begin(); next != requests_.end() && 2 * spent < budget; ++next) {
    const Walker walker{scene, herds, navigator, occlusion, *next};
    walker.set(behaviours::wants_detour, false);
    ask_again_in(walker, 1);
    spent += nodes_to_begin + go_round(walker, std::min(budget, most_nodes));
  }
  return spent;
}

}  // namespace veld
