#include "world/step_copy.hpp"

#include <algorithm>
#include <vector>

namespace veld::studio {
namespace {

std::optional<float> last_read(const Explanation& told, const std::string& var) {
  std::optional<float> last;
  for (const Explanation::Check& check : told.checks) {
    for (const auto& [name, value] : check.terms) {
      if (name == var) last = value;
    }
  }
  return last;
}

/// Each of the dead costs a step of the whole world. A game's own behaviours must not run twice.
std::size_t most_dead_to_follow(const World& world) {
  constexpr std::size_t agent_steps = 1'000'000;
  if (!world.scene().custom_behaviours.empty()) return 0;
  return std::clamp<std::size_t>(agent_steps / (world.population() + 1), 4, 1000);
}

}  // namespace

const World& StepCopy::as_seen_by(std::span<const AgentId> agents,
                                  std::span<const std::string> vars, const std::string& species,
                                  const World& world) {
  struct Reading {
    AgentId agent;
    const std::string* var;
    float value;
  };
  std::vector<Reading> readings;
  std::size_t dead_left = most_dead_to_follow(world);
  for (const AgentId id : agents) {
    if (world.alive(id)) {
      for (const std::string& var : vars) readings.push_back({id, &var, world.agent(id).var(var)});
    } else if (dead_left > 0) {
      --dead_left;
      const std::optional<Explanation> told = last_step_of(id, world);
      for (const std::string& var : vars) {
        const std::optional<float> value = told ? last_read(*told, var) : std::nullopt;
        if (value) readings.push_back({id, &var, *value});
      }
    }
  }
  World& copy = rewound(world);
  const SpeciesHandle kind = copy.species_handle(species);
  for (const auto& [id, var, value] : readings) {
    if (copy.alive(id)) copy.set_var(id, copy.var_handle(kind, *var), value);
  }
  return copy;
}

World& StepCopy::rewound(const World& world) {
  if (!copy_) {
    return copy_.emplace(
        World::from_snapshot(start_, {.threads = 1}, world.scene().custom_behaviours));
  }
  copy_->restore(start_);
  return *copy_;
}

std::optional<Explanation> StepCopy::last_step_of(AgentId dead, const World& world) {
  World& copy = rewound(world);
  if (!copy.alive(dead)) return std::nullopt;
  copy.explain(dead);
  try {
    while (copy.alive(dead) && copy.steps() < world.steps()) copy.step();
  } catch (const Error&) {
    return copy.explanation();  // a species hit its limit, in a step that is finished all the same
  }
  return copy.explanation();
}

}  // namespace veld::studio
