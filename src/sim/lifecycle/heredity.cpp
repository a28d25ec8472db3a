#include "sim/lifecycle/population.hpp"

#include "expr/operators.hpp"

namespace veld {
namespace {

std::optional<float> var_of(const Simulation& simulation, Address agent, std::string_view name) {
  const auto var = index_of(simulation.compiled.species[agent.herd].var_names, name);
  return var ? std::optional(simulation.herds[agent.herd].vars[*var][agent.row]) : std::nullopt;
}

std::optional<float> inherit(const Simulation& simulation, const Parents& parents,
                             std::string_view name, const CompiledTrait* trait, Rng& rng) {
  if (trait == nullptr && name != team_var_name) return std::nullopt;
  std::optional<float> value = var_of(simulation, parents.bearer, name);
  if (trait == nullptr) return value;
  const std::optional<float> other =
      parents.mate ? var_of(simulation, *parents.mate, name) : std::nullopt;
  if (other && (!value || rng.share() < 0.5F)) value = other;
  if (value) *value += rng.bell() * trait->mutation;
  return value;
}

/// What the bearer sets a var to; the last word counts.
std::optional<float> var_set_by_parent(const Parents& parents, std::size_t var) {
  std::optional<float> value;
  for (const ActionRecord& set_var : parents.set_vars) {
    if (set_var.action->index == var) value = set_var.value;
  }
  return value;
}

}  // namespace

void start_vars(Simulation& simulation, const CompiledSpawn& group, std::size_t row,
                const Parents* parents, Rng& rng) {
  const CompiledSpecies& species = simulation.compiled.species[group.species];
  Herd& herd = simulation.herds[group.species];
  const auto read = [&](Instruction instruction) {
    if (instruction.op == Op::var) return herd.vars[instruction.index][row];
    if (instruction.op == Op::time) return simulation.settings().time_at(simulation.step);
    if (instruction.op == Op::share) return rng.share();
    return herd.get(herd.position, row).parts[instruction.index];
  };
  for (std::size_t i = 0; i < herd.vars.size(); ++i) {
    const CompiledTrait* trait = i < species.traits.size() ? &species.traits[i] : nullptr;
    const bool own = !group.vars.empty() && !group.vars[i].empty();
    std::optional<float> value;
    if (parents != nullptr) {
      value = inherit(simulation, *parents, species.var_names[i], trait, rng);
      if (const std::optional<float> set_var = var_set_by_parent(*parents, i)) value = set_var;
    }
    if (!value) value = run_alone(own ? group.vars[i] : species.var_starts[i], read);
    herd.vars[i][row] = trait != nullptr ? clamp(*value, trait->least, trait->most) : *value;
  }
}

}  // namespace veld
