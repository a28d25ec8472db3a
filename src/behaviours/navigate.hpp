#pragma once

#include "behaviours/behaviour.hpp"
#include "nav/way.hpp"
#include "steer/body.hpp"
#include "steer/pursuit.hpp"

namespace veld::behaviours {

/// The blackboard keys of an agent that navigates, whichever state it is in.
enum WayKey : std::uint32_t {
  trip_key,                     // tells one stay in a state from the next
  flags_key,                    // what its brain has been told
  idle_key,                     // steps since it last made progress
  anchor_key,                   // where it then was, with a key for each axis
  cursor_key = anchor_key + 3,  // on a navmesh, the four words of a `MeshCursor`
};

struct Navigate {
  enum class Sharing { automatic, own, shared };

  Sharing way{};
  std::optional<float> within{};
  float patience = 0;
  std::optional<float> away{};
  std::optional<float> spread{};

  static constexpr BehaviourDescription description{
      .name = "navigate",
      .help = "Finds its way to the target, or away from it, on a map, a navmesh or waypoints.",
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

  /// Whether a herd of so many goes by one field.
  [[nodiscard]] bool shares_a_field(std::size_t agents) const {
    constexpr std::size_t worth_a_field = 32;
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
    agents.set_goal(select(passes, toward * max(distance, 4 * body.radius), to_aim), has_leg);
    if (body.on_tiles) return rule::Desired<Real, N>{toward * agents.speed, urgency};

    const Real receding = select_or_zero(kind == static_cast<float>(nav::LegKind::target),
                                         max(dot(agents.target_velocity(), toward), 0.0F));
    Vec<Real, N> asked = select(passes, pass_corner(agents, toward, distance),
                                rule::keep_station(agents.mover(), to_aim, toward * receding));
    asked = agents.within_turn(asked, to_aim, toward * receding);
    if (body.min_speed > 0) asked = rule::turn_back(asked, agents.heading(), agents.up());
    return rule::Desired<Real, N>{asked, urgency};
  }

  /// A body lags behind what is asked, so it also steers against its drift, or it would swing wide
  /// of a door. One that avoids others needs its drift to pass them.
  template <class Real, int N>
  [[nodiscard]] static VELD_INLINE Vec<Real, N> pass_corner(const Agents<Real, N>& agents,
                                                            Vec<Real, N> toward, Real distance) {
    // It comes slowly enough to turn within about its own width, and not in a leap past the corner.
    const float width = 1 + 2 * agents.body().radius;
    const Real speed = min(min(agents.speed, sqrt(agents.braking() * (2.0F * distance + width))),
                           max(distance, width / 2) * (1 / agents.dt()));
    if (!agents.body().holonomic || agents.species().avoidance_key) return toward * speed;
    const Real lag = min(agents.reaction_time() * (1 / agents.dt()) - 1.0F, 1.0F);
    return rule::seek(toward * speed - sideways(agents.velocity(), toward) * lag, speed);
  }
};

}  // namespace veld::behaviours
