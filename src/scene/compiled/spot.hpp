#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "expr/program.hpp"
#include "veld/vec3.hpp"

namespace veld {

inline constexpr std::size_t max_spot_candidates = 20'000;
/// How many targets, `self` among them, a place can be measured against.
inline constexpr std::size_t max_spot_targets = 16;

/// What is tried, and how it is judged. The two formulas are run for one place at a time. In them
/// a `var` is an input of the query, the `index` of a pair is one of the query's targets, and all
/// that is read of a sense is of the place, with `sense_fact` for the walk.
struct SpotRules {
  float radius = 0;
  float spacing = 1;
  std::vector<Vec3> points{};  // in place of a lattice
  Program where{};
  Program prefer{};
  float apart = 0;
  float stick = 0;
};

/// The place that it has chosen is kept as a memory's is.
struct CompiledSpot : SpotRules {
  std::uint32_t target = 0;  // its place among the species' senses
  std::uint32_t around = self_target;
  Program precondition{};                // the terms of `where` that are the same for every place
  std::vector<Program> inputs{};         // the other such parts of its formulas
  std::vector<std::uint32_t> targets{};  // that a place is measured against
  std::vector<std::uint32_t> watched{};  // it chooses at once when it finds or loses one of these
  std::uint32_t every = 1;               // in steps
  std::uint32_t key = 0;                 // the first `SpotKey`
  std::uint32_t timestamp = 0;           // of its last choice
};

/// As of an agent's last choice.
enum SpotKey : std::uint32_t {
  situation_key,  // a digest of which targets it knew; 0 if it had nothing to choose
  winding_key,    // the length of the way there, over the distance
  spot_keys,
};

}  // namespace veld
