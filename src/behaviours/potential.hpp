#pragma once

#include "behaviours/behaviour.hpp"
#include "steer/potential.hpp"

namespace veld::behaviours {

struct Potential {
  float attraction = 0;
  float repulsion = 0;
  int attraction_power = 0;
  int repulsion_power = 0;
  SumId forces{};

  static constexpr BehaviourDescription description{
      .name = "potential",
      .help =
          "Follows the Lennard-Jones forces of all that the sense finds. A force of 1 is full "
          "speed.",
      .reads = Reads::nearest,
      .needs_agents = true};
  static constexpr std::tuple settings{
      setting(&Potential::attraction, number("attraction", "10", "The pull at a distance of 1.")),
      setting(&Potential::repulsion, number("repulsion", "20", "The push at a distance of 1.")),
      setting(&Potential::attraction_power,
              whole("attraction-power", "1", "The power of the distance that the pull falls with.",
                    14)),
      setting(
          &Potential::repulsion_power,
          whole("repulsion-power", "2", "The same for the push, and the higher of the two.", 14))};

  [[nodiscard]] chase::Potential law() const {
    return {attraction, repulsion, attraction_power, repulsion_power};
  }

  void prepare(const BehaviourCompiler& compiler) {
    if (attraction > 0 && repulsion > 0 && repulsion_power <= attraction_power) {
      compiler.warn(
          R"(this potential has no distance to rest at; make "repulsion-power" the higher)");
    }
    forces =
        compiler.sum_over(compiler.compiled.sense, {.kind = NeighbourSum::potential, .law = law()});
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    if (!agents.behaviour.sense) {
      const auto [toward, distance] = split(agents.to_target());
      const auto [force, stiffness] = rule::lennard_jones(distance, law());
      return rule::follow_force(
          rule::relaxed(toward * force, stiffness, agents.speed * agents.dt()), agents.speed);
    }
    const auto [force, stiffness] = agents.sum(forces);
    const Real stride = agents.speed * (agents.dt() * agents.steps_between_looks());
    return rule::follow_force(
        agents.with_parting(rule::relaxed(force, stiffness, stride), stiffness), agents.speed);
  }
};

}  // namespace veld::behaviours
