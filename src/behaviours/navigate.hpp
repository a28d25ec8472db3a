#pragma once

#include "behaviours/ways.hpp"
#include "nav/way.hpp"
#include "steer/body.hpp"
#include "steer/pursuit.hpp"

namespace veld::behaviours {

struct Navigate {
  enum class Sharing { automatic, own, shared };

  static constexpr std::size_t worth_a_field = 32;

  Sharing way{};
  std::optional<float> within{};
  float patience = 0;
  std::optional<float> away{};
  std::optional<float> spread{};

  static constexpr BehaviourDescription description{
      .name = "navigate",
      .help =
          "Finds its way to the target, or away from it, on a map, a navmesh or waypoints, "
          "through the air or water, and round obstacles.",
      .reads = Reads::nearest,
      .has_destination = true,
      .if_repeated = "give each goal a state"};
  static constexpr std::tuple settings{
      setting(&Navigate::way,
              choice("way", "auto own shared",
                     "A search for each agent, or one field; auto shares from 32.")),
      setting(&Navigate::within,
              number("within", "", "How near counts as arrived; the body's radius if absent.")),
      setting(
          &Navigate::patience,
          number("patience", "3", "The seconds without headway after which it is stuck.", 1e-3F)),
      setting(&Navigate::away,
              number("away", "", "It flees, until it is a walk of this length from the target.",
                     1e-3F)),
      setting(&Navigate::spread,
              number("spread", "",
                     "How much wider some take a navmesh's corners; three radii if absent."))};

  /// It gives `within` and `spread` their defaults.
  void prepare(const BehaviourCompiler& compiler);

  /// Whether a goal that has `moved` in a step is another, and not one that is being followed.
  /// `age` is the seconds that it had stood.
  [[nodiscard]] bool is_new_goal(float moved, float age) const {
    constexpr float seconds_at_rest = 0.25F;
    return moved > within.value_or(0) || (moved > 0 && age >= seconds_at_rest);
  }
  /// Whether a herd of so many goes by fields.
  [[nodiscard]] bool shares_a_field(std::size_t agents) const {
    return way == Sharing::automatic ? agents >= worth_a_field : way == Sharing::shared;
  }

  template <class Real, int N>
  VELD_INLINE void begin_block(const Agents<Real, N>& agents) const {
    agents.find_legs();
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const CompiledBody& body = agents.body();
    const Vec<Real, N> to_aim = agents.levelled(agents.leg());
    const Real kind = agents.leg_kind();
    const auto has_leg = kind > static_cast<float>(nav::LegKind::none);
    const auto passes = kind == static_cast<float>(nav::LegKind::corner);
    const auto [toward, distance] = split(to_aim);
    const Real urgency = select_or_zero(has_leg, 1.0F);
    // Nobody is to come to rest on a corner.
    const Vec<Real, N> to_stop = select(passes, toward * max(distance, 4 * body.radius), to_aim);
    const auto flags = to_word(agents.recall(agents.species().way_key.value_or(0) + flags_key));
    const auto is_aside = to_real(flags & std::uint32_t{is_on_detour}) > 0.0F;
    agents.set_goal(to_stop, away ? to_stop : select(is_aside, to_stop, agents.to_target()),
                    has_leg);
    if (body.on_tiles) return rule::Desired<Real, N>{toward * agents.speed, urgency};

    const Real receding = select_or_zero(kind == static_cast<float>(nav::LegKind::target),
                                         max(dot(agents.target_velocity(), toward), 0.0F));
    Vec<Real, N> asked = select(passes, agents.pass_corner(toward, distance),
                                rule::keep_station(agents.mover(), to_aim, toward * receding));
    asked = agents.within_body_limits(asked, to_aim, toward * receding);
    if (body.min_speed > 0) asked = rule::turn_back(asked, agents.heading(), agents.up());
    return rule::Desired<Real, N>{asked, urgency};
  }
};

/// Null if the state has none.
[[nodiscard]] const CompiledBehaviour* navigate_of(const CompiledState& state);

}  // namespace veld::behaviours
