#include "world/breakpoints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "veld/tools/text.hpp"

namespace veld::studio {
namespace {

void require_known(const Breakpoint& breakpoint, const World& world) {
  static_cast<void>(world.agents(breakpoint.species));
  if (breakpoint.when) {
    static_cast<void>(world.evaluate(breakpoint.species, *breakpoint.when));
  } else if (!breakpoint.state.empty()) {
    for (const SpeciesInfo& species : world.species()) {
      const Words& states = species.states;
      if (species.name != breakpoint.species) continue;
      if (std::find(states.begin(), states.end(), breakpoint.state) != states.end()) return;
      throw_unknown("innermost state", breakpoint.state, states, breakpoint.species);
    }
  }
}

bool concerns(const Breakpoint& breakpoint, AgentId agent) {
  return !breakpoint.agent || agent == breakpoint.agent;
}

/// In order, those whom an event befell. An empty name stands for any.
std::vector<AgentId> agents_in_events(const Breakpoint& breakpoint, EventKind kind,
                                      std::string_view name, const World& world) {
  std::vector<AgentId> agents;
  for (const Event& event : world.events()) {
    if (event.kind == kind && event.species == breakpoint.species &&
        (name.empty() || event.name == name) && concerns(breakpoint, event.agent)) {
      agents.push_back(event.agent);
    }
  }
  std::ranges::sort(agents);
  agents.erase(std::unique(agents.begin(), agents.end()), agents.end());
  return agents;
}

/// In order.
std::vector<AgentId> true_in(const World& world, const Breakpoint& breakpoint) {
  const std::vector<float> values =
      world.evaluate(breakpoint.species, breakpoint.when.value_or(""));
  std::vector<AgentId> agents;
  auto value = values.begin();
  for (const Agent agent : world.agents(breakpoint.species)) {
    if (*value++ != 0 && concerns(breakpoint, agent.id())) agents.push_back(agent.id());
  }
  std::ranges::sort(agents);
  return agents;
}

std::vector<AgentId> without(const std::vector<AgentId>& all, const std::vector<AgentId>& some) {
  std::vector<AgentId> rest;
  std::ranges::set_difference(all, some, std::back_inserter(rest));
  return rest;
}

std::vector<AgentId> united(const std::vector<AgentId>& some, const std::vector<AgentId>& others) {
  std::vector<AgentId> all;
  std::ranges::set_union(some, others, std::back_inserter(all));
  return all;
}

/// A part of a longer name counts too, which costs only time.
std::vector<std::string> vars_named_in(const std::string& expression, const std::string& species,
                                       const World& world) {
  std::vector<std::string> vars;
  for (const SpeciesInfo& info : world.species()) {
    for (const std::string_view var : info.vars) {
      if (info.name == species && expression.find(var) != std::string::npos) vars.emplace_back(var);
    }
  }
  return vars;
}

/// Such as "deer 3, 5 and 8 have energy below 2".
std::string sentence(const Breakpoint& breakpoint, const std::vector<AgentId>& agents) {
  constexpr std::size_t most_named = 20;
  std::string who = breakpoint.species;
  for (std::size_t i = 0; i < std::min(agents.size(), most_named); ++i) {
    const char* const joint = i + 1 == agents.size() ? " and " : ", ";
    who += fmt::format("{}{}", i == 0 ? " " : joint, agents[i].number());
  }
  if (agents.size() > most_named) who += fmt::format(" and {} more", agents.size() - most_named);
  if (breakpoint.when) return who + (agents.size() == 1 ? " has " : " have ") + *breakpoint.when;
  return who + (breakpoint.state.empty() ? " changed state" : " entered " + breakpoint.state);
}

}  // namespace

int Breakpoints::add(Breakpoint breakpoint, const World& world) {
  constexpr std::size_t most = 100;
  if (armed_.size() == most) throw Error(fmt::format("there are at most {} breakpoints", most));
  require_known(breakpoint, world);
  armed_.push_back({std::move(breakpoint), ++last_id_});
  return last_id_;
}

void Breakpoints::remove(int id) {
  std::erase_if(armed_, [id](const Armed& armed) { return armed.id == id; });
}

void Breakpoints::forget_agents() {
  for (Armed& armed : armed_) armed.true_of.clear();
}

void Breakpoints::before_step(const World& world) {
  for (Armed& armed : armed_) {
    if (!armed.when) continue;
    armed.error.clear();
    try {
      armed.vars = vars_named_in(*armed.when, armed.species, world);
      armed.true_at_start = true_in(world, armed);
    } catch (const Error& error) {
      armed.error = error.what();
    }
  }
  if (std::ranges::any_of(armed_, [](const Armed& armed) { return !armed.vars.empty(); }))
    copy_.save(world);
}

/// A brain senses the world as the step began, but reads its vars as it changes them.
std::vector<AgentId> Breakpoints::true_once_vars_changed(const Armed& armed, const World& world) {
  if (armed.vars.empty()) return {};
  const std::vector<AgentId> dead = agents_in_events(armed, EventKind::died, {}, world);
  const std::vector<AgentId> unsure =
      without(united(true_in(world, armed), dead), armed.true_at_start);
  if (unsure.empty()) return {};
  const World& seen = copy_.as_seen_by(unsure, armed.vars, armed.species, world);
  return without(unsure, without(unsure, true_in(seen, armed)));
}

std::vector<AgentId> Breakpoints::newly_true(Armed& armed, const World& world) {
  const std::vector<AgentId> before = std::exchange(
      armed.true_of, united(armed.true_at_start, true_once_vars_changed(armed, world)));
  return without(armed.true_of, before);
}

std::optional<Stop> Breakpoints::check(const World& world) {
  std::optional<Stop> stop;
  for (Armed& armed : armed_) {
    std::vector<AgentId> agents;
    try {
      if (!armed.when) agents = agents_in_events(armed, EventKind::entered, armed.state, world);
      if (armed.when && armed.error.empty()) agents = newly_true(armed, world);
    } catch (const Error& error) {
      armed.error = error.what();
    }
    if (!armed.error.empty()) {
      Stop removal{"a breakpoint was removed: " + armed.error};
      remove(armed.id);
      return removal;
    }
    if (agents.empty()) continue;
    if (!stop) stop = Stop{.breakpoint = armed.id};
    stop->why += (stop->why.empty() ? "" : "; ") + sentence(armed, agents);
    stop->agents = united(stop->agents, agents);
  }
  return stop;
}

Json Breakpoints::json() const {
  Json all = Json::array();
  for (const Armed& armed : armed_) {
    Json one = {{"id", armed.id}, {"species", armed.species}};
    one[armed.when ? "when" : "state"] = armed.when.value_or(armed.state);
    if (armed.agent) one["agent"] = armed.agent.number();
    all.push_back(std::move(one));
  }
  return all;
}

}  // namespace veld::studio
