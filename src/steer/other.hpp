#pragma once

#include "base/random.hpp"
#include "base/vec.hpp"

namespace veld::rule {

/// A neighbour that an agent keeps clear of.
template <class Real, int N>
struct Other {
  Vec<Real, N> offset;
  Vec<Real, N> velocity;
  Real radius;
  Real give;  // this and the next are as in `Traits`
  Real rest;
  Real index;
  Condition<Real> exists;
};

/// The way to a neighbour and its distance. Agents on one spot each get a place of their own in an
/// imagined cloud, so that all agree on who is on which side.
template <class Real, int N>
VELD_INLINE Split<Real, N> bearing_of(const Other<Real, N>& other, Real own_index, int level_axis) {
  Split<Real, N> bearing = split(other.offset);
  const auto stacked = both(other.exists, bearing.length == 0.0F);
  if (!any(stacked)) return bearing;
  using Word = decltype(to_word(own_index));
  const Word key = random_key(0, Stream::parting, 0, 0);
  Vec<Real, N> apart = random_in_cube<N>(random_word(key, to_word(other.index))) -
                       random_in_cube<N>(random_word(key, to_word(own_index)));
  apart[0] = apart[0] + select(other.index > own_index, Real(1e-4F), Real(-1e-4F));
  bearing.direction = select(stacked, direction(level(apart, level_axis)), bearing.direction);
  return bearing;
}

}  // namespace veld::rule
