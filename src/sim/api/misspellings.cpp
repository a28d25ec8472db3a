#include "sim/api/misspellings.hpp"

#include "scene/values/live_names.hpp"

namespace veld {
namespace {

template <class Known>
void doubt(Simulation& simulation, const std::string& what, std::string_view name,
           const Known& find_known) {
  Game& game = *simulation.game;
  if (!game.log || !game.is_new_doubt(name, what)) return;
  const Words known = find_known();
  const std::string_view meant = typo_for(name, known);
  if (meant.empty() || index_of(known, name)) return;
  game.log({.severity = Severity::warning,
            .message = "nobody knows of the " + what + " " + in_quotes(name) +
                       did_you_mean(name, {meant})});
}

}  // namespace

Words heard_signals(const Simulation& simulation) {
  Words known;
  for (const CompiledSpecies& species : simulation.compiled.species)
    known.insert(known.end(), species.signals.begin(), species.signals.end());
  return known;
}

void doubt_signal(Simulation& simulation, std::string_view name) {
  doubt(simulation, "signal", name, [&] { return heard_signals(simulation); });
}

void doubt_role(Simulation& simulation, std::string_view name) {
  doubt(simulation, "role", name, [&] {
    Words known;
    for (std::size_t i = 0; i < simulation.herds.size(); ++i) {
      known.insert(known.end(), simulation.herds[i].role_names.begin(),
                   simulation.herds[i].role_names.end());
      const CompiledSpecies& species = simulation.compiled.species[i];
      for (const CompiledSense& sense : species.senses) known.push_back(sense.role);
      if (species.detail) known.push_back(species.detail->role);
    }
    return known;
  });
}

void doubt_order(Simulation& simulation, std::string_view name) {
  doubt(simulation, "order", name, [&] {
    Words known(order_kinds.begin(), order_kinds.end());
    for (const CompiledSpecies& species : simulation.compiled.species) {
      for (const CompiledSense& sense : species.senses) {
        for (const Fact& fact : sense.needs.facts) {
          if (fact.kind == Fact::kind_of_order)
            known.push_back(names_state(fact.name, name) ? name : fact.name);
        }
      }
    }
    return known;
  });
}

}  // namespace veld
