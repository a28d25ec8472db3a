// The part of `Decider` that reads signals.

#include "sim/brain/decider.hpp"
#include "sim/brain/inbox.hpp"
#include "sim/brain/old_errands.hpp"

namespace veld {

void Decider::open(const PendingSignal& signal, std::size_t at) {
  reading_[at] = &signal;
  job_.buffers.signal.value[at] = signal.value;
  set(job_.buffers.signal.origin, at, signal.origin);
  undecided_.has[at] = 1;
}

void Decider::keep_signal(std::size_t at) const {
  const PendingSignal& signal = *reading_[at];
  const std::uint32_t key = track_.signal_key.value_or(0);
  job_.blackboard(key)[at] = signal.value;
  for (int axis = 0; axis < 3; ++axis) job_.blackboard(key + 1 + axis)[at] = signal.origin[axis];
  waiting_word(sender_word)[at] = signal.sender.index;
  waiting_word(sender_generation_word)[at] = signal.sender.generation;
}

PendingSignal Decider::kept_signal(std::size_t at) const {
  const auto kept = [&](std::uint32_t which) {
    return job_.blackboard(track_.signal_key.value_or(0) + which)[at];
  };
  return {.sender = {waiting_word(sender_word)[at], waiting_word(sender_generation_word)[at]},
          .value = kept(0),
          .origin = {{kept(1), kept(2), kept(3)}}};
}

/// A handler's `go` that has waited is tried again, and then each later one for the same signal.
/// All else that the handlers do has been done.
void Decider::resume_handlers() {
  Array<PendingSignal>& signals = job_.buffers.resumed_signals;
  grow_to(signals, block_size);
  for (const Rule& handler : job_.species.handlers) {
    if (branches_[handler.branch].track != number_) continue;
    for (const CompiledAction& action : handler.actions) {
      if (action.kind != ActionKind::go) continue;
      Selection who = living_;
      who.sift([&](std::size_t at) {
        if (awaited_[at] != action.index) {
          return reading_[at] != nullptr && reading_[at]->signal == handler.signal &&
                 branches_[handler.branch].holds(began_in_[at]);
        }
        signals[at] = kept_signal(at);
        signals[at].signal = handler.signal;
        open(signals[at], at);
        return true;
      });
      run({&action, 1}, handler.branch, who);
    }
  }
  for (std::size_t at = 0; at < count_; ++at) {
    if (std::exchange(reading_[at], nullptr) != nullptr) awaited_[at] = 0;
  }
}

/// In each round, every agent that has a signal left handles its next one, and may change state.
void Decider::handle_signals() {
  if (job_.signals.empty() || job_.species.handlers.empty()) return;
  std::array<Inbox, block_size> inboxes;
  Selection readers;
  for (std::span<PendingSignal> rest = job_.signals; !rest.empty();) {
    const std::uint32_t row = rest[0].row;
    const std::size_t at = row - job_.first;
    std::size_t count = 1;
    while (count < rest.size() && rest[count].row == row) ++count;
    inboxes[at] = Inbox(rest.first(count), at, job_, number_);
    readers.has[at] = 1;
    rest = rest.subspan(count);
  }
  const auto is_stale = [&](const PendingSignal& signal, std::size_t at) {
    return number_ == 0 && began_in_[at] != nowhere_ &&
           is_of_old_errand(signal, job_, at, began_in_[at], moved_.has[at] != 0);
  };
  std::array<std::uint32_t, block_size> states{};
  const auto open_next = [&](std::size_t at) {
    auto opened = living_.has[at] != 0 ? inboxes[at].next(at, job_) : std::nullopt;
    while (opened && is_stale(*opened->pending, at)) opened = inboxes[at].next(at, job_);
    if (!opened) return false;
    states[at] = opened->state;
    open(*opened->pending, at);
    return true;
  };
  for (readers.sift(open_next); !readers.empty(); readers.sift(open_next)) {
    for (const Rule& handler : job_.species.handlers) {
      if (branches_[handler.branch].track != number_) continue;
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
}

}  // namespace veld
