// The part of `Decider` that takes agents out of states and into them.

#include "sim/brain/decider.hpp"
#include "sim/goap/agent_plan.hpp"

namespace veld {
namespace {

/// Whether a newborn would need a place or a plan to be in the first state.
bool first_state_waits(const CompiledSpecies& species) {
  for (std::uint32_t number = species.states[0].branch; number > 0;
       number = species.branches[number].parent) {
    if (species.branches[number].claim || species.branches[number].choice == Choice::plan)
      return true;
  }
  return false;
}

}  // namespace

void Decider::follow_the_game() {
  Selection movers = living_;
  Controls& controls = job_.commanded.commands.controls;
  movers.sift([&](std::size_t at) {
    Control* const control = controls.find(job_.herd.index[job_.first + at]);
    if (control == nullptr || !control->state_change) return false;
    const std::optional<std::uint32_t> started = job_.species.started_key;
    const bool is_newborn = started && std::exchange(job_.blackboard(*started)[at], 1.0F) == 0;
    states_[at] = began_in_[at] = is_newborn ? nowhere_ : control->state_change->from;
    return true;
  });
  if (movers.empty()) return;
  TransitionResolver resolver(job_, number_);
  std::array<std::uint32_t, block_size> named{};
  movers.for_each([&](std::size_t at) {
    std::optional<StateChange>& change = controls.of(job_.herd.index[job_.first + at]).state_change;
    named[at] = std::exchange(change, {}).value_or(StateChange{}).to;
    transitions_[at] = resolver.force(named[at], at);
    moved_.has[at] = 1;
    undecided_.has[at] = 0;
    stop_waiting(at);
    report_entry(at);
  });
  leave(movers);
  movers.for_each([&](std::size_t at) {
    if (job_.species.previous_key) remember_origin(at);
    began_in_[at] = branches_[transitions_[at].inner].first_state;
  });
  arrive(movers);
  // The first step of a plan that the game named is only where the agent waits for that plan.
  for (const CompiledPlan& plan : job_.species.plans) {
    movers.for_each([&](std::size_t at) {
      if (plan.branch >= named[at] && branches_[plan.branch].holds(states_[at]))
        AgentPlan(plan, job_.herd, job_.first + at).abandon();
    });
  }
}

void Decider::start_newborns() {
  const CompiledSpecies& species = job_.species;
  float* const started = job_.blackboard(species.started_key.value_or(0));
  Selection newborn = living_;
  newborn.narrow(count_, [&](std::size_t at) { return std::exchange(started[at], 1.0F) == 0; });
  if (newborn.empty()) return;
  newborn.for_each([&](std::size_t at) { states_[at] = began_in_[at] = nowhere_; });
  TransitionResolver resolver(job_, number_);
  const bool may_be_forced = !first_state_waits(species);
  newborn.sift([&](std::size_t at) {
    const std::optional<Transition> found =
        resolver.start(at, species.may_wait() ? job_.herd.entered[job_.first + at] : job_.step);
    transitions_[at] = found.value_or(Transition{1, species.states[0].branch});
    if (found ? found->kind == Transition::enters : may_be_forced) return true;
    waiting_.has[at] = found ? 1 : 0;
    const Transition meanwhile = resolver.start_at_once(at).value_or(Transition{});
    parked_in_[at] = static_cast<std::uint16_t>(branches_[meanwhile.inner].first_state);
    return false;
  });
  newborn.for_each([&](std::size_t at) {
    began_in_[at] = branches_[transitions_[at].inner].first_state;
    if (began_in_[at] != 0) report_entry(at);
  });
  arrive(newborn);
}

void Decider::park_newborns() {
  float* const started = job_.blackboard(job_.species.started_key.value_or(0));
  for (std::size_t at = 0; at < count_; ++at) {
    if (states_[at] != nowhere_) continue;
    states_[at] = parked_in_[at];
    started[at] = 0;
  }
}

void Decider::start_track() {
  const Branch& holder = branches_[branches_[track_.root].parent];
  const std::uint32_t* const outer_states = track_states(holder, job_.herd) + job_.first;
  Selection who = living_;
  who.narrow(count_, [&](std::size_t at) {
    return states_[at] == nowhere_ && holder.holds(outer_states[at]);
  });
  if (who.empty()) return;
  TransitionResolver resolver(job_, number_);
  who.sift([&](std::size_t at) {
    const std::optional<Transition> found = resolver.start(at, job_.step);
    transitions_[at] = found.value_or(Transition{});
    return found && found->kind == Transition::enters;
  });
  if (!who.empty()) arrive(who);
}

void Decider::stop_track(Selection who) {
  who.sift([&](std::size_t at) {
    transitions_[at] = {track_.root, 0};
    stop_waiting(at);
    return states_[at] != nowhere_;
  });
  leave(who);
  arrive(who);
}

void Decider::report_entry(std::size_t at) const {
  if (number_ > 0) return;
  job_.outbox.add({.kind = EventKind::entered, .name = branches_[transitions_[at].inner].name},
                  job_, at);
}

/// Runs a branch's actions for those who are in it, if their transition reaches that far out.
void Decider::run_on_boundary(std::uint32_t number, const std::vector<CompiledAction>& actions,
                              Selection who) {
  const Branch& branch = branches_[number];
  if (branch.track != number_) return;
  who.sift([&](std::size_t at) {
    return living_.has[at] != 0 && branch.holds(states_[at]) &&
           branch.depth >= branches_[transitions_[at].outer].depth;
  });
  if (!who.empty()) run(actions, number, who);
}

void Decider::leave(const Selection& who) {
  for (auto number = static_cast<std::uint32_t>(branches_.size()); number-- > 1;) {
    if (!branches_[number].on_leave.empty())
      run_on_boundary(number, branches_[number].on_leave, who);
  }
}

void Decider::remember_origin(std::size_t at) const {
  const Branch* branch = &branches_[transitions_[at].inner];
  // A state that it only passes through in this step is no place to go back to.
  const std::uint32_t origin = branch->holds(began_in_[at]) ? states_[at] : began_in_[at];
  for (; origin != nowhere_ && !branch->holds(origin); branch = &branches_[branch->parent])
    job_.blackboard(job_.species.previous_key_of(*branch))[at] = to_real(origin + 1);
}

void Decider::arrive(const Selection& who) {
  const std::optional<std::uint32_t> timestamp = branches_[track_.root].track_timestamp;
  std::uint32_t* const entered =
      &(timestamp ? job_.herd.timestamps[*timestamp + 1] : job_.herd.entered)[job_.first];
  who.for_each([&](std::size_t at) {
    states_[at] = branches_[transitions_[at].inner].first_state;
    entered[at] = static_cast<std::uint32_t>(job_.step + (timestamp ? 1 : 0));
  });
  for (std::uint32_t number = 1; number < branches_.size(); ++number) {
    if (!branches_[number].on_enter.empty())
      run_on_boundary(number, branches_[number].on_enter, who);
  }
}

}  // namespace veld
