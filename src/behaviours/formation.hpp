#pragma once

#include "behaviours/ways.hpp"
#include "steer/group.hpp"
#include "veld/group.hpp"

namespace veld::behaviours {

struct Formation {
  steer::FormationShape shape{};
  float spacing = 0;
  std::vector<Vec3> slots{};
  std::uint32_t key = 0;  // the first `LeaderKey`

  static constexpr BehaviourDescription description{
      "formation",
      "Keeps a slot beside a leader. The slots are given out again as members come and go.",
      Reads::leader};
  static constexpr std::tuple settings{
      setting(&Formation::shape, choice("shape", "line column wedge circle custom",
                                        "Where the slots are, round the leader.")),
      setting(&Formation::spacing, number("spacing", "2", "From one slot to the next.")),
      setting(&Formation::slots,
              points("The offsets of a custom shape. Past the last, they repeat behind.", false,
                     "slots"))};

  [[nodiscard]] steer::Formation layout() const { return {shape, spacing, slots}; }

  void prepare(const BehaviourCompiler& compiler) {
    if (compiler.has("slots") && !compiler.has("shape")) shape = steer::FormationShape::custom;
    if (compiler.has("slots") != (shape == steer::FormationShape::custom)) {
      compiler.error(R"(shape="custom" needs "slots", and no other shape takes them)");
    }
    key = compiler.add_keys(members_key + 1, max_agents + 1);
    add_way_keys_if_any(compiler);
  }

  /// A new member only keeps pace for the step until it gets a slot.
  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const steer::Formation formation = layout();
    const auto [leader, has_leader, slot, has_slot] = agents.leaders(key, &formation);
    const Vec<Real, N> to_place = rule::to_place(leader, slot, agents.up());
    const auto [asked, urgency] =
        agents.keep_station_by_way(to_place, leader.velocity, has_slot, leader.offset);
    return rule::Desired<Real, N>{asked, has_leader * urgency};
  }
};

}  // namespace veld::behaviours
