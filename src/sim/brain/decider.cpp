#include "sim/brain/decider.hpp"

#include "sim/goap/agent_plan.hpp"

namespace veld {

Decider::Decider(const DecideJob& job, std::uint32_t track)
    : evaluate_(job.evaluate),
      job_{job, evaluate_, job.signals, job.commanded, job.percepts, job.buffers, job.outbox},
      branches_(job.species.branches),
      number_(track),
      track_(job.species.tracks[track]),
      states_(track_states(branches_[track_.root], job.herd) + job.first),
      nowhere_(track == 0 ? static_cast<std::uint32_t>(job.species.states.size()) : 0),
      count_(job.count),
      living_(job.buffers.living),
      undecided_(living_) {
  evaluate_.signal = &job.buffers.signal;
  std::copy_n(states_, count_, began_in_.begin());
}

void Decider::run_rules() {
  if (track_.waiting_timestamp) {
    std::uint32_t* const kept = waiting_word(go_word);
    std::uint32_t any = 0;
    for (std::size_t at = 0; at < count_; ++at) any |= awaited_[at] = std::exchange(kept[at], 0);
    some_awaited_ = any != 0;
  }
  if (some_awaited_ && track_.signal_key) resume_handlers();
  handle_signals();
  undecided_ = living_;
  undecided_.narrow(count_,
                    [&](std::size_t at) { return (moved_.has[at] | waiting_.has[at]) == 0; });
  in_step_rules_ = true;
  follow(job_.species.step_rules);
  in_step_rules_ = false;
  follow(job_.species.transitions);
}

void Decider::keep_those(Selection& who, bool inside, const Branch& branch) const {
  const std::uint32_t first = branch.first_state;
  const std::uint32_t states = branch.states;
  who.narrow(count_, [&](std::size_t at) { return (began_in_[at] - first < states) == inside; });
}

/// A rule holds for those who began the step in its state, and were alive when it came up.
void Decider::follow(const std::vector<Rule>& rules) {
  for (const Rule& rule : rules) {
    if (branches_[rule.branch].track != number_) continue;
    Selection who = living_;
    if (rule.branch > 0) keep_those(who, true, branches_[rule.branch]);
    run(rule.actions, rule.branch, who);
  }
}

/// A `go` that has waited has passed its conditions already.
void Decider::test_conditions(const CompiledAction& action, std::uint32_t branch, Selection& who) {
  const bool may_have_waited = some_awaited_ && action.kind == ActionKind::go;
  for (const Formula& condition : action.conditions) {
    if (who.empty()) break;
    job_.notify(&Observer::on_condition, evaluate_, who, branch, action.label, condition);
    const Channel& truth = job_.evaluate(condition.program);
    if (may_have_waited) {
      who.narrow(count_,
                 [&](std::size_t at) { return truth[at] != 0 || awaited_[at] == action.index; });
    } else {
      who.narrow(count_, [&](std::size_t at) { return truth[at] != 0; });
    }
  }
}

void Decider::run(Actions actions, std::uint32_t branch, const Selection& subjects) {
  for (const CompiledAction& action : actions) {
    Selection who = subjects;
    if (action.kind == ActionKind::go) {
      who.narrow(count_, [&](std::size_t at) { return undecided_.has[at] != 0; });
      if (action.spares_those_there)
        keep_those(who, false, branches_[action.destination.value_or(Destination{}).branch]);
    }
    if (action.kind == ActionKind::finish_order && in_step_rules_) {
      // The state was chosen for the order before a new one.
      const auto& orders = job_.percepts.orders;
      who.sift([&](std::size_t at) { return orders[at] != nullptr && !orders[at]->is_new; });
    }
    test_conditions(action, branch, who);
    if (action.kind == ActionKind::go && !who.empty()) resolve_transitions(action, branch, who);
    if (!who.empty()) act(action, branch, who);
  }
}

void Decider::act(const CompiledAction& action, std::uint32_t branch, const Selection& who) {
  job_.notify(&Observer::on_action, who, action);
  if (action.kind == ActionKind::go) return go(action, branch, who);
  if (action.kind == ActionKind::end_track) return Decider(job_, action.index).stop_track(who);
  if (action.kind == ActionKind::die) who.for_each([&](std::size_t at) { die(at); });
  apply_action(action, who, reading_, job_);
  run(action.effects, branch, who);
}

/// For the `go` of a state that an earlier signal has left. False if it is not to be taken.
bool Decider::retarget_transition(Transition& transition, std::size_t at) const {
  if (transition.kind > Transition::waits) return branches_[transition.inner].holds(states_[at]);
  while (!branches_[branches_[transition.outer].parent].holds(states_[at]))
    transition.outer = branches_[transition.outer].parent;
  const std::uint32_t here = branch_of(at);
  return !branches_[here].is_final ||
         (branches_[transition.inner].is_final && transition.inner != here);
}

/// Leaves in `who` those who change state now.
void Decider::resolve_transitions(const CompiledAction& go, std::uint32_t asker, Selection& who) {
  const Destination destination = go.destination.value_or(Destination{});
  TransitionResolver resolver(job_, number_);
  Selection enders;
  who.sift([&](std::size_t at) {
    if (number_ > 0 && states_[at] == nowhere_) return false;
    const bool has_waited = some_awaited_ && awaited_[at] == go.index;
    const std::optional<Transition> found =
        resolver.resolve(destination, at, has_waited ? waiting_word(since_word)[at] : job_.step);
    if (!found) return false;
    Transition& transition = transitions_[at] = *found;
    if (!branches_[asker].holds(states_[at]) && !retarget_transition(transition, at)) return false;
    // A choice is made anew in every step, so it holds nothing up.
    if (transition.kind == Transition::waits && destination.way != Destination::better_choice)
      wait(go, at);
    enders.has[at] = transition.kind > Transition::waits ? 1 : 0;
    return transition.kind == Transition::enters;
  });
  if (!job_.species.plans.empty() && !enders.empty()) end_steps(go, asker, enders);
}

void Decider::wait(const CompiledAction& go, std::size_t at) {
  waiting_.has[at] = 1;
  undecided_.has[at] = 0;
  waiting_word(go_word)[at] = go.index;
  if (awaited_[at] != go.index)
    waiting_word(since_word)[at] = static_cast<std::uint32_t>(job_.step);
  if (reading_[at] != nullptr) keep_signal(at);
}

/// The plan's own `go` comes later, and sees the results.
void Decider::end_steps(const CompiledAction& go, std::uint32_t asker, Selection who) {
  job_.notify(&Observer::on_action, who, go);
  run(go.effects, asker, who);
  who.for_each([&](std::size_t first) {
    const Transition ending = transitions_[first];
    const Branch& planning = branches_[branches_[ending.inner].parent];
    Selection alike = who;
    alike.sift([&](std::size_t at) {
      if (transitions_[at].inner != ending.inner || transitions_[at].kind != ending.kind)
        return false;
      AgentPlan(job_.species.plans[planning.plan], job_.herd, job_.first + at)
          .end_step(planning.place_of(ending.inner), ending.kind == Transition::step_succeeds);
      if (reading_[at] != nullptr) undecided_.has[at] = 0;
      who.has[at] = 0;
      return true;
    });
    if (ending.kind == Transition::step_succeeds)
      run(branches_[ending.inner].results, ending.inner, alike);
  });
}

/// One that an earlier signal has just brought there does not enter the state twice.
void Decider::go(const CompiledAction& action, std::uint32_t branch, const Selection& who) {
  Selection movers = who;
  movers.sift([&](std::size_t at) {
    undecided_.has[at] = 0;
    stop_waiting(at);
    if (moved_.has[at] != 0 && transitions_[at].inner == branch_of(at)) return false;
    moved_.has[at] = 1;
    report_entry(at);
    return true;
  });
  leave(movers);
  run(action.effects, branch, who);
  if (job_.species.previous_key) movers.for_each([&](std::size_t at) { remember_origin(at); });
  arrive(movers);
}

void Decider::die(std::size_t at) {
  if (living_.has[at] == 0) return;
  living_.has[at] = undecided_.has[at] = 0;
  ActionRecord record{.kind = EventKind::died};
  if (const PendingSignal* cause = reading_[at]) {
    record.name = job_.species.signals[cause->signal];
    record.other = cause->sender;
  }
  job_.outbox.add(record, job_, at);
}

}  // namespace veld
