#pragma once

#include "behaviours/ways.hpp"
#include "steer/group.hpp"

namespace veld::behaviours {

struct FollowLeader {
  float distance = 0;
  std::uint32_t key = 0;  // the first `LeaderKey`

  static constexpr BehaviourDescription description{
      "follow-leader", "Keeps behind a leader, and out of its way.", Reads::leader};
  static constexpr std::tuple settings{
      setting(&FollowLeader::distance, number("distance", "3", "How far behind it keeps."))};

  void prepare(const BehaviourCompiler& compiler) {
    key = compiler.add_keys(leader_key + 1, max_agents);
    add_way_keys_if_any(compiler);
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const auto [leader, has_leader, slot, has_slot] = agents.leaders(key);
    const Vec<Real, N> to_place = rule::to_wake(leader, distance, agents.up());
    const auto [asked, urgency] =
        agents.keep_station_by_way(to_place, leader.velocity, has_slot, leader.offset);
    return rule::Desired<Real, N>{asked, has_leader * urgency};
  }
};

}  // namespace veld::behaviours
