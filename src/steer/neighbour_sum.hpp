// What a sense can add up over its neighbours, beside their count and their means.
#pragma once

#include "steer/evade.hpp"
#include "steer/flock.hpp"
#include "steer/potential.hpp"

namespace veld {

struct NeighbourSum {
  enum Kind {
    crowding,    // their offsets, each by how far it is inside `distance`
    potential,   // the forces of a `law`, and their stiffness
    threats,     // the ways from where they will be in `lookahead`, the nearest weighing most
    directions,  // the ways to those between `inner` and `distance`
    headings,    // the headings of the same
  };

  Kind kind = crowding;
  float distance = 0;
  float inner = -1;
  chase::Potential law{};
  float speed = 0;  // of the one who looks ahead
  float lookahead = 0;

  /// Beyond this a neighbour adds nothing.
  [[nodiscard]] float range() const {
    return kind == threats || kind == potential ? infinity : distance * 1.001F + 1e-9F;
  }

  friend bool operator==(const NeighbourSum&, const NeighbourSum&) = default;
};

namespace rule {

/// One neighbour, as it is seen.
template <class Real, int N>
struct Sighting {
  Vec<Real, N> offset;
  Real square;
  Condition<Real> seen;
  Real weight;  // 0 where it is not seen
  Real faded;   // the same, fading at the edge of the view
};

/// The `total` of crowding or of a potential is over `same_spot / 2` if a neighbour is on the
/// agent's very spot.
template <class Real, int N>
struct WeightedSum {
  Vec<Real, N> sum;
  Real total;

  VELD_INLINE void add(Vec<Real, N> vector, Real weight) {
    sum = sum + vector * weight;
    total = total + weight;
  }
  VELD_INLINE void add_crowding(PersonalSpace room, const Sighting<Real, N>& sighting) {
    add(sighting.offset, room.crowding(sighting.square) * sighting.faded);
  }

  /// `room` is that of the sum's `distance`. The velocity is the neighbour's, and the heading not.
  VELD_INLINE void add(const NeighbourSum& what, PersonalSpace room,
                       const Sighting<Real, N>& sighting, Vec<Real, N> velocity,
                       Vec<Real, N> heading) {
    const auto& [offset, square, seen, weight, faded] = sighting;
    if (what.kind == NeighbourSum::crowding) return add_crowding(room, sighting);
    if (!any(seen)) return;
    if (what.kind == NeighbourSum::threats) {
      const auto threat =
          threat_of(offset, velocity, heading, Real(what.speed), Real(what.lookahead));
      return add(threat.away, threat.weight * weight);
    }
    const auto [toward, distance] = split(offset);
    if (what.kind == NeighbourSum::potential) {
      const float parting = what.law.repulsion > 0 ? same_spot : 0;
      const auto [force, stiffness] = lennard_jones(distance, what.law);
      sum = sum + toward * (force * faded);
      total = total + select(distance == 0.0F, parting, stiffness) * weight;
    } else {
      const auto in_zone = both(distance > what.inner, distance <= what.distance);
      add(what.kind == NeighbourSum::directions ? toward : direction(velocity),
          select_or_zero(in_zone, weight));
    }
  }
};

}  // namespace rule
}  // namespace veld
