// Runs a brain over a block. Each rule is tried for all its agents at once, under a selection.
#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "sim/effects.hpp"
#include "sim/inbox.hpp"
#include "sim/phases.hpp"
#include "sim/router.hpp"
#include "sim/selection.hpp"
#include "sim/witness.hpp"

namespace veld {
namespace {

class Decider {
 public:
  explicit Decider(const Block& block)
      : block_(block), branches_(block.species.branches), count_(block.count) {
    std::copy_n(&block.herd.state[block.first], count_, began_in_.begin());
    std::fill_n(living_.has.begin(), count_, 1);
    undecided_ = living_;
  }

  /// Newborns are in the first state without having chosen or entered it.
  void start(float* started) {
    Selection newborn = living_;
    newborn.narrow(count_, [&](std::size_t at) { return std::exchange(started[at], 1.0F) == 0; });
    if (newborn.empty()) return;
    const auto in_no_state = static_cast<std::uint32_t>(block_.species.states.size());
    newborn.for_each([&](std::size_t at) { block_.herd.state[block_.first + at] = in_no_state; });
    Router router(block_);
    newborn.for_each([&](std::size_t at) {
      landings_[at] = router.start(at).value_or(Landing{1, block_.species.states[0].branch});
    });
    newborn.for_each([&](std::size_t at) {
      began_in_[at] = branches_[landings_[at].inner].first_state;
      if (began_in_[at] != 0) announce(at);
    });
    arrive(newborn);
  }

  /// In each round, every agent that has a letter left reads its next one, and may change state.
  void read_mail() {
    Scratch& scratch = block_.scratch;
    if (scratch.inbox.empty() || block_.species.handlers.empty()) return;
    std::array<Inbox, block_size> inboxes;
    Selection readers;
    for (std::span<Letter> rest = scratch.inbox; !rest.empty();) {
      const std::uint32_t row = rest[0].row;
      std::size_t count = 1;
      while (count < rest.size() && rest[count].row == row) ++count;
      inboxes[row - block_.first] = Inbox(rest.first(count), row - block_.first, block_);
      readers.has[row - block_.first] = 1;
      rest = rest.subspan(count);
    }
    std::array<std::uint32_t, block_size> states{};
    const auto open_next = [&](std::size_t at) {
      const auto opened = living_.has[at] != 0 ? inboxes[at].next(at, block_) : std::nullopt;
      if (!opened) return false;
      reading_[at] = opened->letter;
      states[at] = opened->state;
      scratch.letter_value[at] = opened->letter->value;
      set(scratch.letter_origin, at, opened->letter->origin);
      undecided_.has[at] = 1;
      return true;
    };
    for (readers.sift(open_next); !readers.empty(); readers.sift(open_next)) {
      for (const Rule& handler : block_.species.handlers) {
        Selection who = readers;
        who.sift([&](std::size_t at) {
          return living_.has[at] != 0 && reading_[at]->signal == handler.signal &&
                 branches_[handler.branch].holds(states[at]);
        });
        run(handler.actions, handler.branch, who);
      }
      ++scratch.round;
    }
    scratch.round = 0;
    reading_.fill(nullptr);
    undecided_.narrow(count_, [&](std::size_t at) { return moved_.has[at] == 0; });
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
      for (const Formula& condition : action.conditions) {
        if (who.empty()) break;
        if (is_witnessed(block_, who))
          block_.witness->note_check(branch, action.label, condition, block_);
        const Channel& truth = evaluate(condition.program, block_);
        who.narrow(count_, [&](std::size_t at) { return truth[at] != 0; });
      }
      if (action.kind == ActionKind::go && !who.empty()) find_landings(destination, branch, who);
      if (!who.empty()) act(action, branch, who);
    }
  }

  void act(const CompiledAction& action, std::uint32_t branch, const Selection& who) {
    if (is_witnessed(block_, who)) block_.witness->note_action(action);
    if (action.kind == ActionKind::go) return go(action, branch, who);
    if (action.kind == ActionKind::die) who.for_each([&](std::size_t at) { die(at); });
    take_effect(action, who, reading_, block_);
    run(action.effects, branch, who);
  }

  /// One that an earlier signal has just brought there does not enter the state twice.
  void go(const CompiledAction& action, std::uint32_t branch, const Selection& who) {
    Selection movers = who;
    movers.sift([&](std::size_t at) {
      undecided_.has[at] = 0;
      if (moved_.has[at] != 0 && landings_[at].inner == branch_of(at)) return false;
      moved_.has[at] = 1;
      announce(at);
      return true;
    });
    leave(movers);
    run(action.effects, branch, who);
    if (block_.species.previous_note) movers.for_each([&](std::size_t at) { note_origin(at); });
    arrive(movers);
  }

  void die(std::size_t at) {
    if (living_.has[at] == 0) return;
    living_.has[at] = undecided_.has[at] = 0;
    Deed deed{.kind = EventKind::died};
    if (const Letter* cause = reading_[at]) {
      deed.name = block_.species.signals[cause->signal];
      deed.other = cause->sender;
    }
    block_.record(deed, at);
  }

  [[nodiscard]] std::uint32_t state_of(std::size_t at) const {
    return block_.herd.state[block_.first + at];
  }
  [[nodiscard]] std::uint32_t branch_of(std::size_t at) const {
    return block_.species.states[state_of(at)].branch;
  }

  /// For the `go` of a state that an earlier signal has left. False if it is not to be taken.
  bool land_from_elsewhere(Landing& landing, std::size_t at) const {
    while (!branches_[branches_[landing.outer].parent].holds(state_of(at)))
      landing.outer = branches_[landing.outer].parent;
    const std::uint32_t here = branch_of(at);
    return !branches_[here].is_final ||
           (branches_[landing.inner].is_final && landing.inner != here);
  }

  void find_landings(Destination destination, std::uint32_t asker, Selection& who) {
    Router router(block_);
    who.sift([&](std::size_t at) {
      const std::optional<Landing> landing = router.route(destination, at);
      landings_[at] = landing.value_or(Landing{});
      return landing &&
             (branches_[asker].holds(state_of(at)) || land_from_elsewhere(landings_[at], at));
    });
  }

  void announce(std::size_t at) const {
    block_.record({.kind = EventKind::entered, .name = branches_[landings_[at].inner].name}, at);
  }

  /// Runs a branch's actions for those who are in it, if their landing reaches that far out.
  void cross(std::uint32_t number, const std::vector<CompiledAction>& actions, Selection who) {
    const Branch& branch = branches_[number];
    who.sift([&](std::size_t at) {
      return living_.has[at] != 0 && branch.holds(state_of(at)) &&
             branch.depth >= branches_[landings_[at].outer].depth;
    });
    if (!who.empty()) run(actions, number, who);
  }

  void leave(const Selection& who) {
    for (auto number = static_cast<std::uint32_t>(branches_.size()); number-- > 1;) {
      if (!branches_[number].on_leave.empty()) cross(number, branches_[number].on_leave, who);
    }
  }

  void note_origin(std::size_t at) const {
    const std::uint32_t first_note = block_.species.previous_note.value_or(0);
    const Branch* branch = &branches_[landings_[at].inner];
    // A state that it only passes through in this step is no place to go back to.
    const std::uint32_t origin = branch->holds(began_in_[at]) ? state_of(at) : began_in_[at];
    for (; !branch->holds(origin); branch = &branches_[branch->parent]) {
      block_.note(first_note + branch->depth - 1)[at] = to_real(origin + 1);
    }
  }

  void arrive(const Selection& who) {
    who.for_each([&](std::size_t at) {
      block_.herd.state[block_.first + at] = branches_[landings_[at].inner].first_state;
      block_.herd.entered[block_.first + at] = static_cast<std::uint32_t>(block_.step);
    });
    for (std::uint32_t number = 1; number < branches_.size(); ++number) {
      if (!branches_[number].on_enter.empty()) cross(number, branches_[number].on_enter, who);
    }
  }

  const Block& block_;
  const std::vector<Branch>& branches_;
  std::size_t count_;
  std::array<std::uint32_t, block_size> began_in_{};
  OpenLetters reading_{};
  std::array<Landing, block_size> landings_{};
  Selection living_;
  Selection moved_;      // those that have taken a `go` in this step
  Selection undecided_;  // those that may take one for the signal in hand, or after all signals
};

}  // namespace

void phase::decide(const Block& block) {
  const CompiledSpecies& species = block.species;
  if (species.handlers.empty() && species.routines.empty() && species.transitions.empty() &&
      !species.started_note) {
    return;
  }
  Decider decider(block);
  if (species.started_note) decider.start(block.note(*species.started_note));
  decider.read_mail();
  decider.follow(species.routines);
  decider.follow(species.transitions);
}

}  // namespace veld
