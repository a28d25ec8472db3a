#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "sim/block.hpp"
#include "space/tree_cache.hpp"
#include "store/array.hpp"

namespace veld {

/// A signal for all in range.
struct Shout {
  std::string_view name{};
  std::string_view role{};  // of those who get it; any if empty
  Teams teams = Teams::any;
  float team = 0;
  AgentId sender{};
  Point origin{};
  float range = 0;
  float value = 0;
};

/// The shouts that the next step hears. Each listener looks for its own, so that a whole crowd can
/// shout at once and the cost stays linear.
class Noises {
 public:
  /// The most shouts of one name and role that an agent's handlers get in a step.
  static constexpr std::size_t most_heard = 32;

  void add(const Shout& shout);
  void clear();
  /// Adds the sources of one of the species' signals.
  void find_sources(const Block& block, std::uint32_t signal, Array<NoiseSource>& sources) const;
  /// Adds a letter for each of the greatest that some of the block's agents hear.
  void deliver(const Block& block, std::uint32_t signal, std::size_t first, std::size_t end,
               Array<Letter>& letters) const;

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Kind& kind : kinds_) {
      for (const std::uint32_t place : kind.places) visit(shouts_[place]);
    }
  }

 private:
  friend class NoiseSource;

  struct Kind {
    std::string_view name;
    std::string_view role;
    Teams teams;
    Array<std::uint32_t> places{};  // among all the shouts
  };

  Array<Shout> shouts_;
  Array<Kind> kinds_;  // in the order of those three
  TreeCache trees_;
};

}  // namespace veld
