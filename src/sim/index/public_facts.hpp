#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "base/array.hpp"
#include "sim/state/herd.hpp"
#include "space/neighbours/neighbour.hpp"

namespace veld {

/// What others can read of a role's players, as it stood at the start of the step.
class PublicFacts {
 public:
  /// Asks for what the sense reads to be made by the next `publish`.
  void want(const CompiledSense& sense);
  /// Every index of an id is below `indices`.
  void publish(std::span<const CompiledSpecies> species, std::span<const Herd> herds,
               std::size_t indices);

  /// By the index of a player's id. It is 0 for one who has no such public var or state.
  [[nodiscard]] const float* of(std::string_view role, const Fact& fact) const;

  [[nodiscard]] TeamFilter team_filter(const CompiledSense& sense) const;

 private:
  struct Page {
    std::string_view role;
    Fact fact;
    bool wanted = false;
    Array<float> by_index{};
  };

  void want(std::string_view role, const Fact& fact);
  [[nodiscard]] std::size_t page_of(std::string_view role, const Fact& fact) const;

  Fact team_{Fact::var, std::string(team_var_name)};

  Array<Page> pages_;
};

}  // namespace veld
