#include "world/breakpoints.hpp"

#include <fmt/format.h>

#include <algorithm>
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

const Event* entering(const Breakpoint& breakpoint, const World& world) {
  for (const Event& event : world.events()) {
    if (event.kind == EventKind::entered && event.species == breakpoint.species &&
        (breakpoint.state.empty() || event.name == breakpoint.state) &&
        (!breakpoint.agent || event.agent == breakpoint.agent)) {
      return &event;
    }
  }
  return nullptr;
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

AgentId Breakpoints::newly_true(Armed& armed, const World& world) {
  const std::vector<float> values = world.evaluate(armed.species, *armed.when);
  std::vector<AgentId> now;
  auto value = values.begin();
  for (const Agent agent : world.agents(armed.species)) {
    if (*value++ != 0 && (!armed.agent || agent.id() == armed.agent)) now.push_back(agent.id());
  }
  std::sort(now.begin(), now.end());
  const std::vector<AgentId> before = std::exchange(armed.true_of, std::move(now));
  for (const AgentId id : armed.true_of) {
    if (!std::binary_search(before.begin(), before.end(), id)) return id;
  }
  return {};
}

std::optional<Stop> Breakpoints::check(const World& world) {
  std::optional<Stop> stop;
  for (Armed& armed : armed_) {
    const auto hit = [&](AgentId agent, const std::string& what) {
      stop = Stop{fmt::format("{} {} {}", armed.species, agent.number(), what), armed.id, agent};
    };
    try {
      if (armed.when) {
        if (const AgentId agent = newly_true(armed, world)) hit(agent, "has " + *armed.when);
      } else if (const Event* event = entering(armed, world)) {
        hit(event->agent, fmt::format("entered {}", event->name));
      }
    } catch (const Error& error) {
      remove(armed.id);
      return Stop{fmt::format("a breakpoint was removed: {}", error.what())};
    }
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
