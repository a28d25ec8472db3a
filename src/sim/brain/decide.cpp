// Runs a brain over a block. Each rule is tried for all its agents at once, under a selection.

#include "sim/brain/inbox.hpp"
#include "sim/brain/old_errands.hpp"
#include "sim/brain/transitions.hpp"

namespace veld {
namespace {

class Decider {
 public:
  explicit Decider(const DecideJob& job)
      : evaluate_(job.evaluate),
        job_{job, evaluate_, job.signals, job.commanded, job.percepts, job.buffers, job.outbox},
        branches_(job.species.branches),
        count_(job.count),
        living_(Selection::of_first(count_)),
        undecided_(living_) {
    evaluate_.signal = &job.buffers.signal;
    std::copy_n(&job.herd.state[job.first], count_, began_in_.begin());
  }

  /// The game has put them in a state already. What happens on the way there happens now.
  void follow_the_game() {
    Selection movers = living_;
    Controls& controls = job_.commanded.commands.controls;
    const auto in_no_state = static_cast<std::uint32_t>(job_.species.states.size());
    movers.sift([&](std::size_t at) {
      Control* const control = controls.find(job_.herd.index[job_.first + at]);
      if (control == nullptr || !control->state_change) return false;
      const std::optional<std::uint32_t> started = job_.species.started_key;
      const bool is_newborn = started && std::exchange(job_.blackboard(*started)[at], 1.0F) == 0;
      job_.herd.state[job_.first + at] = began_in_[at] =
          is_newborn ? in_no_state : control->state_change->from;
      return true;
    });
    if (movers.empty()) return;
    TransitionResolver resolver(job_);
    movers.for_each([&](std::size_t at) {
      std::optional<StateChange>& change =
          controls.of(job_.herd.index[job_.first + at]).state_change;
      transitions_[at] = resolver.force(std::exchange(change, {}).value_or(StateChange{}).to, at);
      moved_.has[at] = 1;
      undecided_.has[at] = 0;
      report_entry(at);
    });
    leave(movers);
    movers.for_each([&](std::size_t at) {
      if (job_.species.previous_key && began_in_[at] != in_no_state) remember_origin(at);
      began_in_[at] = branches_[transitions_[at].inner].first_state;
    });
    arrive(movers);
  }

  /// Newborns are in the first state without having chosen or entered it.
  void start(float* started) {
    Selection newborn = living_;
    newborn.narrow(count_, [&](std::size_t at) { return std::exchange(started[at], 1.0F) == 0; });
    if (newborn.empty()) return;
    const auto in_no_state = static_cast<std::uint32_t>(job_.species.states.size());
    newborn.for_each([&](std::size_t at) { job_.herd.state[job_.first + at] = in_no_state; });
    TransitionResolver resolver(job_);
    newborn.for_each([&](std::size_t at) {
      transitions_[at] = resolver.start(at).value_or(Transition{1, job_.species.states[0].branch});
    });
    newborn.for_each([&](std::size_t at) {
      began_in_[at] = branches_[transitions_[at].inner].first_state;
      if (began_in_[at] != 0) report_entry(at);
    });
    arrive(newborn);
  }

  /// In each round, every agent that has a signal left handles its next one, and may change state.
  void handle_signals() {
    if (job_.signals.empty() || job_.species.handlers.empty()) return;
    std::array<Inbox, block_size> inboxes;
    Selection readers;
    for (std::span<PendingSignal> rest = job_.signals; !rest.empty();) {
      const std::uint32_t row = rest[0].row;
      std::size_t count = 1;
      while (count < rest.size() && rest[count].row == row) ++count;
      inboxes[row - job_.first] = Inbox(rest.first(count), row - job_.first, job_);
      readers.has[row - job_.first] = 1;
      rest = rest.subspan(count);
    }
    std::array<std::uint32_t, block_size> states{};
    const auto open_next = [&](std::size_t at) {
      auto opened = living_.has[at] != 0 ? inboxes[at].next(at, job_) : std::nullopt;
      while (opened &&
             is_of_old_errand(*opened->pending, job_, at, began_in_[at], moved_.has[at] != 0))
        opened = inboxes[at].next(at, job_);
      if (!opened) return false;
      reading_[at] = opened->pending;
      states[at] = opened->state;
      job_.buffers.signal.value[at] = opened->pending->value;
      set(job_.buffers.signal.origin, at, opened->pending->origin);
      undecided_.has[at] = 1;
      return true;
    };
    for (readers.sift(open_next); !readers.empty(); readers.sift(open_next)) {
      for (const Rule& handler : job_.species.handlers) {
        Selection who = readers;
        who.sift([&](std::size_t at) {
          return living_.has[at] != 0 && reading_[at]->signal == handler.signal &&
                 branches_[handler.branch].holds(states[at]);
        });
        run(handler.actions, handler.branch, who);
      }
      ++evaluate_.round;
    }
    evaluate_.round = 0;
    reading_.fill(nullptr);
    undecided_.narrow(count_, [&](std::size_t at) { return moved_.has[at] == 0; });
  }

  void run_routines() {
    in_routine_ = true;
    follow(job_.species.routines);
    in_routine_ = false;
  }

  void follow(const std::vector<Rule>& rules) {
    for (const Rule& rule : rules) run(rule.actions, rule.branch, subject_to(rule));
  }

 private:
  void keep_those(Selection& who, bool inside, const Branch& branch) const {
    const std::uint32_t first = branch.first_state;
    const std::uint32_t states = branch.states;
    who.narrow(count_, [&](std::size_t at) { return (began_in_[at] - first < states) == inside; });
  }

  /// A rule holds for those who began the step in its state, and were alive when it came up.
  [[nodiscard]] Selection subject_to(const Rule& rule) const {
    Selection who = living_;
    if (rule.branch > 0) keep_those(who, true, branches_[rule.branch]);
    return who;
  }

  void run(const std::vector<CompiledAction>& actions, std::uint32_t branch,
           const Selection& subjects) {
    for (const CompiledAction& action : actions) {
      Selection who = subjects;
      const Destination destination = action.destination.value_or(Destination{});
      if (action.kind == ActionKind::go) {
        who.narrow(count_, [&](std::size_t at) { return undecided_.has[at] != 0; });
        if (action.spares_those_there) keep_those(who, false, branches_[destination.branch]);
      }
      if (action.kind == ActionKind::finish_order && in_routine_) {
        // The state was chosen for the order before a new one.
        const auto& orders = job_.percepts.orders;
        who.sift([&](std::size_t at) { return orders[at] != nullptr && !orders[at]->is_new; });
      }
      for (const Formula& condition : action.conditions) {
        if (who.empty()) break;
        job_.notify(&Observer::on_condition, evaluate_, who, branch, action.label, condition);
        const Channel& truth = job_.evaluate(condition.program);
        who.narrow(count_, [&](std::size_t at) { return truth[at] != 0; });
      }
      if (action.kind == ActionKind::go && !who.empty())
        resolve_transitions(destination, branch, who);
      if (!who.empty()) act(action, branch, who);
    }
  }

  void act(const CompiledAction& action, std::uint32_t branch, const Selection& who) {
    job_.notify(&Observer::on_action, who, action);
    if (action.kind == ActionKind::go) return go(action, branch, who);
    if (action.kind == ActionKind::die) who.for_each([&](std::size_t at) { die(at); });
    apply_action(action, who, reading_, job_);
    run(action.effects, branch, who);
  }

  /// One that an earlier signal has just brought there does not enter the state twice.
  void go(const CompiledAction& action, std::uint32_t branch, const Selection& who) {
    Selection movers = who;
    movers.sift([&](std::size_t at) {
      undecided_.has[at] = 0;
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

  void die(std::size_t at) {
    if (living_.has[at] == 0) return;
    living_.has[at] = undecided_.has[at] = 0;
    ActionRecord record{.kind = EventKind::died};
    if (const PendingSignal* cause = reading_[at]) {
      record.name = job_.species.signals[cause->signal];
      record.other = cause->sender;
    }
    job_.outbox.add(record, job_, at);
  }

  [[nodiscard]] std::uint32_t state_of(std::size_t at) const {
    return job_.herd.state[job_.first + at];
  }
  [[nodiscard]] std::uint32_t branch_of(std::size_t at) const {
    return job_.species.states[state_of(at)].branch;
  }

  /// For the `go` of a state that an earlier signal has left. False if it is not to be taken.
  bool retarget_transition(Transition& transition, std::size_t at) const {
    while (!branches_[branches_[transition.outer].parent].holds(state_of(at)))
      transition.outer = branches_[transition.outer].parent;
    const std::uint32_t here = branch_of(at);
    return !branches_[here].is_final ||
           (branches_[transition.inner].is_final && transition.inner != here);
  }

  void resolve_transitions(Destination destination, std::uint32_t asker, Selection& who) {
    TransitionResolver resolver(job_);
    who.sift([&](std::size_t at) {
      const std::optional<Transition> transition = resolver.resolve(destination, at);
      transitions_[at] = transition.value_or(Transition{});
      return transition &&
             (branches_[asker].holds(state_of(at)) || retarget_transition(transitions_[at], at));
    });
  }

  void report_entry(std::size_t at) const {
    job_.outbox.add({.kind = EventKind::entered, .name = branches_[transitions_[at].inner].name},
                    job_, at);
  }

  /// Runs a branch's actions for those who are in it, if their transition reaches that far out.
  void run_on_boundary(std::uint32_t number, const std::vector<CompiledAction>& actions,
                       Selection who) {
    const Branch& branch = branches_[number];
    who.sift([&](std::size_t at) {
      return living_.has[at] != 0 && branch.holds(state_of(at)) &&
             branch.depth >= branches_[transitions_[at].outer].depth;
    });
    if (!who.empty()) run(actions, number, who);
  }

  void leave(const Selection& who) {
    for (auto number = static_cast<std::uint32_t>(branches_.size()); number-- > 1;) {
      if (!branches_[number].on_leave.empty())
        run_on_boundary(number, branches_[number].on_leave, who);
    }
  }

  void remember_origin(std::size_t at) const {
    const std::uint32_t first_key = job_.species.previous_key.value_or(0);
    const Branch* branch = &branches_[transitions_[at].inner];
    // A state that it only passes through in this step is no place to go back to.
    const std::uint32_t origin = branch->holds(began_in_[at]) ? state_of(at) : began_in_[at];
    for (; !branch->holds(origin); branch = &branches_[branch->parent]) {
      job_.blackboard(first_key + branch->depth - 1)[at] = to_real(origin + 1);
    }
  }

  void arrive(const Selection& who) {
    who.for_each([&](std::size_t at) {
      job_.herd.state[job_.first + at] = branches_[transitions_[at].inner].first_state;
      job_.herd.entered[job_.first + at] = static_cast<std::uint32_t>(job_.step);
    });
    for (std::uint32_t number = 1; number < branches_.size(); ++number) {
      if (!branches_[number].on_enter.empty())
        run_on_boundary(number, branches_[number].on_enter, who);
    }
  }

  Evaluator evaluate_;  // which also reads the signal in hand
  DecideJob job_;
  const std::vector<Branch>& branches_;
  std::size_t count_;
  std::array<std::uint32_t, block_size> began_in_{};
  OpenSignals reading_{};
  std::array<Transition, block_size> transitions_{};
  bool in_routine_ = false;
  Selection living_;
  Selection moved_;      // those that have taken a `go` in this step
  Selection undecided_;  // those that may take one for the signal in hand, or after all signals
};

}  // namespace

void phase::decide(const DecideJob& job) {
  const CompiledSpecies& species = job.species;
  const bool has_controls = !job.commanded.commands.controls.empty();
  if (!has_controls && species.handlers.empty() && species.routines.empty() &&
      species.transitions.empty() && !species.started_key) {
    return;
  }
  Decider decider(job);
  if (has_controls) decider.follow_the_game();
  if (species.started_key) decider.start(job.blackboard(*species.started_key));
  decider.handle_signals();
  decider.run_routines();
  decider.follow(species.transitions);
}

}  // namespace veld
