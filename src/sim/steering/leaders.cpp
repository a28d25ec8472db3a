#include "behaviours/behaviour.hpp"
#include "sim/steering/per_agent.hpp"
#include "steer/formation.hpp"

namespace veld {

void find_leader(const SteerJob& job, const CompiledBehaviour& behaviour, std::uint32_t key,
                 const steer::Formation* formation, std::size_t at, std::size_t lane,
                 Leaders& found) {
  at += lane;
  const auto kept = [&](behaviours::LeaderKey which) -> float& {
    return job.blackboard(key + which)[at];
  };
  const CompiledSense& sense = job.species.senses[behaviour.sense.value_or(0)];
  const Reading& reading = job.percepts.readings[behaviour.sense.value_or(0)];
  const RoleSummary& players = job.roles.summary(sense);
  const Point own = job.position(at);
  const bool entering = job.herd.entered[job.first + at] == static_cast<std::uint32_t>(job.step);

  const bool chooses =
      sense.chooses() || sense.is_stored() || sense.has_where() || sense.teams != Teams::any;
  float& last = kept(behaviours::leader_key);
  const RoleSummary::Player* leader =
      entering || chooses ? nullptr : players.find(to_word(last) - 1);
  if (leader == nullptr ||
      length(offset_between(own, leader->position, job.settings.space)) > sense.range) {
    leader = reading.finds(at) ? players.find(to_word(reading.nearest_index[at])) : nullptr;
    const float chosen = leader != nullptr ? reading.nearest_index[at] + 1 : 0;
    if (formation != nullptr && chosen != last) kept(behaviours::slot_key) = 0;
    last = chosen;
  }
  if (leader == nullptr) return;

  Point slot{};
  const std::uint32_t number = formation != nullptr ? to_word(kept(behaviours::slot_key)) : 1;
  if (formation != nullptr && number > 0) {
    slot = rule::slot_offset(*formation, number - 1, to_word(kept(behaviours::members_key)) - 1);
  }
  const Point offset = offset_between(own, leader->position, job.settings.space);
  const Point facing = heading_of(to_vec3(level(leader->facing, job.level_axis())));
  for (int axis = 0; axis < 3; ++axis) {
    found.offset[axis][lane] = offset[axis];
    found.velocity[axis][lane] = leader->velocity[axis];
    found.facing[axis][lane] = facing[axis];
    found.slot[axis][lane] = slot[axis];
  }
  found.has_leader[lane] = 1;
  found.has_slot[lane] = number > 0 ? 1 : 0;
}

}  // namespace veld
