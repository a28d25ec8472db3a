#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/pursuit.hpp"

namespace veld::behaviours {

struct Intercept {
  enum class Method { exact, closing };

  float lookahead = 0;
  Method method{};

  static constexpr BehaviourDescription description{
      "intercept",
      "Takes the course that meets the target soonest, and pursues one it cannot catch.",
      Reads::nearest, Aim::reach};
  static constexpr std::tuple settings{
      setting(&Intercept::lookahead,
              number("lookahead", "2", "The most seconds it predicts ahead.")),
      setting(&Intercept::method, choice("method", "exact closing",
                                         "Solves for the meeting, or goes by the closing time."))};

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    if (method == Method::exact) {
      return rule::intercept(agents.to_target(), agents.target_velocity(), agents.speed,
                             Real(lookahead));
    }
    return rule::intercept_by_closing_time(agents.to_target(), agents.target_velocity(),
                                           agents.velocity(), agents.speed);
  }
};

}  // namespace veld::behaviours
