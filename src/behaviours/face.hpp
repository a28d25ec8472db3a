#pragma once

#include "behaviours/behaviour.hpp"

namespace veld::behaviours {

struct Face {
  static constexpr BehaviourDescription description{
      "face", "Turns its heading to the target, whichever way it moves.", Reads::nearest,
      Aim::other, Gives::constraint};

  template <class Real, int N>
  VELD_INLINE void constrain(const Agents<Real, N>& agents) const {
    agents.face(direction(agents.to_target()), both(agents.active, agents.has_target()));
  }
};

}  // namespace veld::behaviours
