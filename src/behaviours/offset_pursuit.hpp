#pragma once

#include "behaviours/ways.hpp"
#include "steer/group.hpp"

namespace veld::behaviours {

struct OffsetPursuit {
  Point offset{};
  std::uint32_t key = 0;  // the first `LeaderKey`

  static constexpr BehaviourDescription description{
      "offset-pursuit", "Keeps a place beside a leader.", Reads::leader};
  static constexpr std::tuple settings{
      setting(&OffsetPursuit::offset,
              point("offset", "Ahead of the leader, to its left and above it; none if absent."))};

  void prepare(const BehaviourCompiler& compiler) {
    key = compiler.add_keys(leader_key + 1, max_agents);
    add_way_keys_if_any(compiler);
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const auto [leader, has_leader, slot, has_slot] = agents.leaders(key);
    const Vec<Real, N> to_place = rule::to_place(leader, broadcast<Real, N>(offset), agents.up());
    const auto [asked, urgency] =
        agents.keep_station_by_way(to_place, leader.velocity, has_slot, leader.offset);
    return rule::Desired<Real, N>{asked, has_leader * urgency};
  }
};

}  // namespace veld::behaviours
