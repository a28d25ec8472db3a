#include "brain_transitions.hpp"

#include <algorithm>
#include <iterator>

namespace veld::studio {

TransitionCounts::State TransitionCounts::state_named(std::string_view species,
                                                      std::string_view name) {
  auto own = states_.find(species);
  if (own == states_.end()) own = states_.try_emplace(std::string(species)).first;
  if (const auto found = own->second.find(name); found != own->second.end()) return found->second;
  names_.emplace_back(species, name);
  return own->second[std::string(name)] = static_cast<State>(names_.size() - 1);
}

std::optional<TransitionCounts::State>& TransitionCounts::state_of(AgentId agent) {
  if (agent.index >= agents_.size()) agents_.resize(std::size_t{agent.index} + 1);
  return agents_[agent.index];
}

void TransitionCounts::read_states(const World& world) {
  agents_.clear();
  for (const SpeciesInfo& species : world.species()) {
    for (const Agent agent : world.agents(species.name)) {
      state_of(agent.id()) = state_named(species.name, agent.state());
    }
  }
}

void TransitionCounts::before_steps(const World& world, std::uint64_t last) {
  repeating_ = world.steps() < last;
  if (repeating_) agents_step_.reset();
  if (repeating_ || agents_step_ == world.steps()) return;
  for (auto& [states, totals] : totals_) {
    while (!totals.by_step.empty() && totals.by_step.back().step > last) totals.by_step.pop_back();
  }
  read_states(world);
  agents_step_ = world.steps();
}

void TransitionCounts::after_steps(const World& world) {
  if (repeating_) return;
  agents_step_ = world.steps();
  // A callback cannot use the world, and so this one does not.
  world.for_each_event([this](const Event& event) {
    if (event.kind != EventKind::entered && event.kind != EventKind::spawned) return;
    const State to = state_named(event.species, event.name);
    const std::optional<State> from = std::exchange(state_of(event.agent), to);
    if (from && event.kind == EventKind::entered) count(*from, to, event.step);
  });
}

void TransitionCounts::count(State from, State to, std::uint64_t step) {
  constexpr std::size_t most_steps = 20'000;
  auto& [by_step, complete] = totals_[{from, to}];
  if (by_step.empty() || by_step.back().step < step) {
    by_step.push_back({step, by_step.empty() ? 0 : by_step.back().count});
  }
  ++by_step.back().count;
  if (by_step.size() <= most_steps) return;
  by_step.pop_front();
  complete = false;
}

Json TransitionCounts::json(const World& world, const std::string& species) const {
  Json all = Json::array();
  for (const auto& [states, totals] : totals_) {
    const auto& [from, to] = states;
    if (names_[from].first != species) continue;
    const auto later = std::ranges::upper_bound(totals.by_step, world.steps(), {}, &Total::step);
    Json count = totals.complete ? Json(0) : Json();
    if (later != totals.by_step.begin()) count = std::prev(later)->count;
    all.push_back({{"from", names_[from].second}, {"to", names_[to].second}, {"count", count}});
  }
  return all;
}

}  // namespace veld::studio
