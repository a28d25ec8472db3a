#pragma once

#include "behaviours/behaviour.hpp"

namespace veld::behaviours {

struct Interpose {
  SenseName ward{};
  Point ward_at{};
  float share = 0;

  static constexpr BehaviourDescription description{
      "interpose", "Keeps between the target and a ward.", Reads::nearest};
  static constexpr std::tuple settings{
      setting(&Interpose::ward, optional_name("ward", "The sense of the one to shield.")),
      setting(&Interpose::ward_at, point("ward-at", "A point to shield, in place of `ward`.")),
      setting(&Interpose::share,
              number("share", "0.5", "How far it stands from the ward toward the target.", 0, 1))};

  void prepare(const BehaviourCompiler& compiler) const {
    if (compiler.understood && compiler.has("ward") == compiler.has("ward-at")) {
      compiler.error(R"(<interpose> needs either "ward", a sense, or "ward-at", a point)");
    }
    compiler.need_target_of(ward);
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const auto [to_ward, ward_velocity, has_ward] =
        ward ? agents.target_of(*ward) : agents.target_at(ward_at);
    const Vec<Real, N> to_goal = lerp(agents.levelled(to_ward), agents.to_target(), share);
    const Vec<Real, N> velocity =
        lerp(agents.levelled(ward_velocity), agents.target_velocity(), share);
    return rule::Desired<Real, N>{agents.keep_station(to_goal, velocity, has_ward),
                                  select_or_zero(has_ward, 1.0F)};
  }
};

}  // namespace veld::behaviours
