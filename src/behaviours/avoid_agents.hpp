#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/orca.hpp"

namespace veld::behaviours {

struct AvoidAgents {
  float horizon = 0;
  float swerve = 0;

  static constexpr BehaviourDescription description{
      .name = "avoid-agents",
      .help =
          "ORCA: takes the nearest velocity that touches nobody. Its `priority` is its right of "
          "way.",
      .reads = Reads::bodies,
      .gives = Gives::avoidance,
      .if_repeated = "let all whom it avoids play a common role"};
  static constexpr std::tuple settings{
      setting(&AvoidAgents::horizon,
              number("horizon", "2", "The seconds ahead that it heeds a collision.")),
      setting(&AvoidAgents::swerve,
              number("swerve", "1", "How readily it bears right when held up; 0 is never.", 0, 2))};

  static void prepare(const BehaviourCompiler& compiler) {
    CompiledSpecies& species = compiler.species();
    if (!species.avoidance_key) species.avoidance_key = species.add_keys("temper", blocked_key + 1);
    if (!compiler.compiled.sense) return;
    const CompiledSense& sense = species.senses[*compiler.compiled.sense];
    if (!sense.half_fov && sense.range > 2 * species.body.radius) return;
    compiler.scope.warn(
        compiler.written.target.place,
        R"(agents overlap those they cannot sense; give this sense no "fov", and a "range" of several bodies)");
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE rule::OrcaRules rules(const Agents<Real, N>& agents) const {
    const CompiledBody& body = agents.body();
    return {max(horizon, agents.dt()),
            agents.behaviour.priority,
            swerve,
            body.speed,
            body.holonomic ? body.force : largest_number,
            agents.level_axis(),
            rule::right_of_way_at(agents.seconds(), agents.up()),
            body.holonomic && !body.turn && body.min_speed == 0,
            body.drifts || (body.turn && body.min_speed == 0)};
  }

  template <class Real, int N>
  static VELD_INLINE void avoid(const Agents<Real, N>& agents, const rule::OrcaRules& rules) {
    const std::uint32_t key = agents.species().avoidance_key.value_or(0);
    const rule::Mover<Real, N> self = agents.mover();
    const rule::AvoidanceState<Real> state{
        agents.recall(key + give_key),    agents.recall(key + rest_key),
        agents.recall(key + held_key),    agents.recall(key + waited_key),
        agents.recall(key + stalled_key), agents.recall(key + blocked_key)};
    rule::Orca<Real, N> orca(self, agents.index(), rules, state,
                             {agents.to_goal(), agents.goal_distance(), agents.to_end()});
    if (!agents.body().ghost) {
      const float reach = min(orca.reach_to_pieces() * 1.01F, agents.wall_range() + self.radius);
      // A navmesh's edges are quicker found from where each one stands.
      const auto wall_radius = agents.on_mesh() ? std::nullopt : std::optional(self.radius);
      for (auto near = agents.near_pieces(reach, agents.active, wall_radius); near.next();) {
        orca.add_pieces(near.pieces(), near.group(), reach / 1.01F);
      }
    }
    agents.add_level_edges(orca);
    const auto others = agents.nearest_bodies();
    for (std::size_t slot = 0; slot < others.size(); ++slot) orca.add(others.met(slot));

    const auto [change, shove, next] = orca.choose(agents.wanted(), agents.share_taken_up());
    agents.change_velocity(change, shove);
    agents.remember(key + give_key, next.give, agents.active);
    agents.remember(key + rest_key, next.rest, agents.active);
    agents.remember(key + held_key, next.held, agents.active);
    agents.remember(key + waited_key, next.waited, agents.active);
    agents.remember(key + stalled_key, next.stalled, agents.active);
    agents.remember(key + blocked_key, next.blocked, agents.active);
  }
};

}  // namespace veld::behaviours
