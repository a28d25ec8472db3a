// A kind of body is a struct in a file of its own, an entry in all.hpp, and a choice of `kind` in
// scene/schema/elements.cpp. It has:
//
//   name, traits  what a scene calls it, and what it can do
//   attributes    those of `<body>` that not every kind has
//   compile       reads them, and completes the `CompiledBody`
//   drive         if it moves freely: turns what is asked into a velocity and a heading
//
// `drive` takes a SIMD vector of agents. So it is `VELD_INLINE`, and has no lambdas.
#pragma once

#include <array>

#include "scene/compile/body.hpp"
#include "steer/combine.hpp"

namespace veld {

/// What is the same for all the agents of a herd in a step.
struct DriveRules {
  CompiledBody body;
  float dt;
  int up;
  bool has_constraints;  // without them, `shove` and `facing` are zero
};

template <class Real, int N, class Kind>
struct Drive {
  // What steering gave.
  rule::Demand<Real, N> demand;
  Vec<Real, N> cruise;
  Vec<Real, N> shove;
  Vec<Real, N> facing;
  // What `drive` changes.
  Vec<Real, N> velocity;
  Vec<Real, N> heading;
  std::array<Vec<Real, N>, Kind::traits.vectors> vectors;
  std::array<Real, Kind::traits.numbers> numbers;
};

}  // namespace veld
