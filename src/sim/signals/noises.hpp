#pragma once

#include <cstddef>
#include <string_view>

#include "sim/signals/signal.hpp"
#include "space/neighbours/team_trees.hpp"
#include "space/neighbours/tree_cache.hpp"

namespace veld {

/// A signal for all in range.
struct PendingNoise {
  std::string_view name{};
  std::string_view role{};  // of those who get it; any if empty
  Teams teams = Teams::any;
  float team = 0;
  AgentId sender{};
  Point origin{};
  float range = 0;
  float value = 0;
};

class Noises;

/// The noises of one name, role and rule for teams, as the agents of a block hear them.
class NoiseSource final : public TeamTrees {
 public:
  NoiseSource(const Noises& noises, const Block& block, std::uint32_t kind,
              const Members& listeners)
      : noises_(&noises), block_(&block), kind_(kind), listeners_(listeners) {}

  /// Whether they are for that agent's role.
  [[nodiscard]] bool reaches(std::size_t at) const;
  [[nodiscard]] std::string_view role() const;
  [[nodiscard]] Viewpoint viewpoint(std::size_t at, float range) const;

 private:
  [[nodiscard]] const KdTree& fetch(bool by_team) const override;

  const Noises* noises_;
  const Block* block_;
  std::uint32_t kind_;
  Members listeners_;
};

/// The noises that the next step hears. Each listener looks for its own, so that a whole crowd can
/// make noise at once and the cost stays linear.
class Noises {
 public:
  /// The most noises of one name and role that an agent's handlers get in a step.
  static constexpr std::size_t most_heard = 32;

  void add(const PendingNoise& noise);
  void clear();
  /// Adds the sources of one of the species' signals.
  void find_sources(const Block& block, std::uint32_t signal, Array<NoiseSource>& sources) const;
  /// Adds a signal for each of the greatest that some of the block's agents hear.
  void deliver(const Block& block, std::uint32_t signal, std::size_t first, std::size_t end,
               Array<NoiseSource>& sources, Array<PendingSignal>& delivered) const;

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Kind& kind : kinds_) {
      for (const std::uint32_t place : kind.places) visit(pending_[place]);
    }
  }

 private:
  friend class NoiseSource;

  struct Kind {
    std::string_view name;
    std::string_view role;
    Teams teams;
    Array<std::uint32_t> places{};  // among all the noises
  };

  Array<PendingNoise> pending_;
  Array<Kind> kinds_;  // in the order of those three
  TreeCache trees_;
};

}  // namespace veld
