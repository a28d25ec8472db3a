#pragma once

#include "behaviours/flee.hpp"
#include "behaviours/ways.hpp"
#include "steer/obstacles.hpp"

namespace veld::behaviours {

/// Where it means to hide, with a key for each of three axes, and 1 if it has such a place.
enum CoverKey : std::uint32_t { cover_place_key, has_cover_key = 3 };

struct Hide {
  float gap = 0;
  float range = 0;
  std::optional<std::uint32_t>
      cover_key{};  // the first `CoverKey`, if it searches a level that has walls

  static constexpr BehaviourDescription description{
      "hide",
      "Goes behind the nearest obstacle or wall as the target sees it, and flees if there is none.",
      Reads::nearest, Aim::leave};
  static constexpr std::tuple settings{
      setting(&Hide::gap, number("gap", "1", "How far behind its cover it stands.")),
      setting(&Hide::range, number("range", "30", "The farthest that it goes for cover."))};

  void prepare(const BehaviourCompiler& compiler) {
    add_way_keys_if_any(compiler);
    if (!compiler.world.walls_in(compiler.body()) || !compiler.species().way_key) return;
    cover_key = compiler.add_keys(has_cover_key + 1);
    compiler.species().takes_lines_of_sight = true;
  }

  template <class Real, int N>
  [[nodiscard]] VELD_INLINE auto ask(const Agents<Real, N>& agents) const {
    const Vec<Real, N> asked = run_from(agents, agents.to_target());
    Vec<Real, N> to_spot = zero<Real, N>();
    auto hides = agents.speed < 0.0F;
    if (cover_key) {
      to_spot = agents.to_cover(*cover_key, gap, range);
      hides = both(agents.active, agents.recall(*cover_key + has_cover_key) > 0.0F);
    } else {
      const float reach = (range + gap + agents.body().radius) * 1.01F;
      for (auto near = agents.near_pieces(reach, agents.active); near.next();) {
        const auto [toward, distance] =
            rule::to_cover(near.pieces(), agents.mover(), agents.to_target(), gap, range);
        const auto found = both(near.group(), distance < infinity);
        to_spot = select(found, toward * select_or_zero(found, distance), to_spot);
        hides = either(hides, found);
      }
    }
    if (!any(hides)) return asked;
    return select(hides,
                  agents.keep_station_by_way(to_spot, zero<Real, N>(), hides, to_spot).velocity,
                  asked);
  }
};

}  // namespace veld::behaviours
