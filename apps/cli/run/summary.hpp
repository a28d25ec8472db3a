#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "veld/world.hpp"

namespace veld::cli {

/// What happened in a run: who is alive, in which states, and who was caught by whom.
class Summary {
 public:
  /// Called after each step.
  void observe(const World& world);

  [[nodiscard]] std::string text(const World& world, double ns_per_agent_step) const;
  [[nodiscard]] static std::string json(const World& world, double ns_per_agent_step);

 private:
  /// One way to die. The last two are empty for a death that no signal caused.
  struct Fate {
    std::string_view species;
    std::string_view killer_species;
    std::string_view signal;

    friend bool operator<(const Fate& a, const Fate& b) {
      return std::tie(a.species, a.killer_species, a.signal) <
             std::tie(b.species, b.killer_species, b.signal);
    }
  };
  struct Death {
    double time = 0;
    AgentId agent;
    AgentId killer;
  };
  struct DeathCount {
    std::size_t count = 0;
    std::vector<Death> first_few;
  };
  using SpeciesById = std::map<AgentId, std::string_view>;

  [[nodiscard]] std::string deaths() const;

  std::map<Fate, DeathCount> tolls_;
  SpeciesById died_last_step_;  // a killer may be dead by the time its signal has done its work
};

}  // namespace veld::cli
