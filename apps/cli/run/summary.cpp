#include "run/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "console.hpp"
#include "json.hpp"
#include "run/state_counts.hpp"

namespace veld::cli {
namespace {

constexpr std::size_t most_deaths_listed = 5;

std::string hash_text(const World& world) { return fmt::format("{:016x}", world.hash()); }

std::string the_living(const World& world) {
  Rows rows{{"species", "alive", "states"}};
  for (const SpeciesInfo& species : world.species()) {
    const std::vector<std::size_t> counts = count_by_state(world, species);
    std::vector<std::string> states;
    for (std::size_t i = 0; i < counts.size(); ++i) {
      if (counts[i] > 0)
        states.push_back(fmt::format("{} {}", grouped(counts[i]), species.states[i]));
    }
    rows.push_back({std::string(species.name), grouped(world.agents(species.name).size()),
                    fmt::to_string(fmt::join(states, ", "))});
  }
  return aligned(rows, "<><");
}

}  // namespace

void Summary::observe(const World& world) {
  std::vector<Event> deaths;
  SpeciesById died_now;
  world.for_each_event([&](const Event& event) {
    if (event.kind != EventKind::died) return;
    deaths.push_back(event);
    died_now[event.agent] = event.species;
  });
  const auto species_of = [&](AgentId id) -> std::string_view {
    if (!id) return {};
    if (world.alive(id)) return world.agent(id).species();
    return died_now.contains(id) ? died_now[id] : died_last_step_[id];
  };
  for (const Event& event : deaths) {
    DeathCount& toll = tolls_[{event.species, species_of(event.other), event.name}];
    if (++toll.count <= most_deaths_listed) {
      toll.first_few.push_back({world.time(), event.agent, event.other});
    }
  }
  died_last_step_ = std::move(died_now);
}

std::string Summary::deaths() const {
  if (tolls_.empty()) return "Nobody died.\n";
  std::string text;
  for (const auto& [fate, toll] : tolls_) {
    if (fate.killer_species.empty()) {
      text += fmt::format("{} {} died\n", grouped(toll.count), fate.species);
      continue;
    }
    text += fmt::format("{} {} caught by {} ({})\n", grouped(toll.count), fate.species,
                        fate.killer_species, fate.signal);
    for (const Death& death : toll.first_few) {
      text += fmt::format("{:8.1f} s  {} {} by {} {}\n", death.time, fate.species,
                          death.agent.number(), fate.killer_species, death.killer.number());
    }
    if (toll.count > most_deaths_listed) {
      text += fmt::format("{:12}and {} more\n", "", grouped(toll.count - most_deaths_listed));
    }
  }
  return text;
}

std::string Summary::text(const World& world, double ns_per_agent_step) const {
  return fmt::format("After {:g} s ({}):\n\n{}\n{}\nHash {}; {:.0f} ns for each agent and step.\n",
                     world.time(), counted(world.steps(), "step"), the_living(world), deaths(),
                     hash_text(world), ns_per_agent_step);
}

std::string Summary::json(const World& world, double ns_per_agent_step) {
  Json all_species = Json::object();
  for (const SpeciesInfo& species : world.species()) {
    const std::vector<std::size_t> counts = count_by_state(world, species);
    Json states = Json::object();
    for (std::size_t i = 0; i < counts.size(); ++i)
      states[std::string(species.states[i])] = counts[i];
    all_species[std::string(species.name)] = {{"alive", world.agents(species.name).size()},
                                              {"states", states}};
  }
  return json_line({{"steps", world.steps()},
                    {"agents", world.population()},
                    {"hash", hash_text(world)},
                    {"ns_per_agent_step", ns_per_agent_step},
                    {"species", all_species}});
}

}  // namespace veld::cli
