// What a team knows: the senses that `share` tell each other of their targets.
#pragma once

#include <span>
#include <string_view>
#include <tuple>

#include "sim/state/block.hpp"
#include "space/neighbours/kd_tree.hpp"

namespace veld {

/// The targets that were found in the last step, by where their finders stand.
class Sightings {
 public:
  /// Returns whether there are any.
  bool gather(const CompiledScene& scene, std::span<const Herd> herds, std::uint64_t step);
  /// Each agent that found nobody remembers the target of the nearest teammate in range who did.
  /// What it is told, it does not pass on.
  void tell(const Block& block) const;

 private:
  /// The sense's name, the team and the squad.
  using Audience = std::tuple<std::string_view, float, float>;

  struct Sighting {
    Point place{};
    float seconds = 0;  // that it is remembered
    KdTree::Member finder{};
    Audience audience{};
  };

  void add(const CompiledSpecies& species, const CompiledSense& sense, const Herd& herd,
           std::uint64_t step);
  [[nodiscard]] static Audience audience_of(const CompiledSpecies& species,
                                            const CompiledSense& sense, const Herd& herd,
                                            std::size_t row);
  [[nodiscard]] std::optional<float> number_of(const Audience& audience) const;

  Array<Sighting> all_;
  Array<Audience> audiences_;  // in order. The tree takes an audience's number for a team
  KdTree finders_;
};

}  // namespace veld
