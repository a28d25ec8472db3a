// How each call of the game's enters a world.
#pragma once

#include "base/array.hpp"
#include "base/float_mode.hpp"
#include "sim/api/recording/recorder.hpp"
#include "sim/world/simulation.hpp"

namespace veld {

[[noreturn]] inline void refuse_as_busy() {
  throw Error(
      "the world is in the middle of another call, so a callback cannot use it; note what you "
      "want, and do it once that call has returned",
      ErrorKind::busy);
}

/// For a call that only reads. Throws `Error` if it comes from inside a callback.
inline Simulation& idle(Simulation& simulation) {
  if (simulation.game->busy) refuse_as_busy();
  return simulation;
}

/// For a call that computes, allocates or changes anything. While it lives, the thread has the
/// world's float mode and allocator, and every other call is refused.
class Call {
 public:
  explicit Call(Simulation& simulation)
      : simulation_(idle(simulation)), memory_(simulation.game->allocator) {
    if (simulation_.queries.is_under_way()) refuse_as_busy();
    simulation_.game->busy = true;
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() { simulation_.game->busy = false; }

  /// Once the call has worked, gives it to the recording, if there is one. The arguments are the
  /// call's own, in the same types.
  template <auto call, class... Arguments>
  void record(const Arguments&... arguments) const {
    ++(is_unseen<call> ? simulation_.unseen_changes : simulation_.changes);
    if (revises<call>) ++simulation_.revision;
    if (simulation_.recorder)
      simulation_.recorder->add(simulation_, call_number<call>, arguments...);
  }
  /// The same for a call that is kept as its outcome.
  void record_outcome() const {
    ++simulation_.changes;
    ++simulation_.revision;
    if (simulation_.recorder) simulation_.recorder->add_jump(simulation_);
  }
  /// Does work that may fail half way, which no call repeats.
  template <class Work>
  void record_outcome_if_cut_short(const Work& work) const {
    try {
      work();
    } catch (...) {
      record_outcome();
      throw;
    }
  }

 private:
  Simulation& simulation_;
  StandardFloatMode float_mode_;
  AllocatorScope memory_;
};

/// Throws `Error` unless it is from `least` to the largest.
inline float checked_number(float number, std::string_view what, float least = -largest_number) {
  if (number >= least && number <= largest_number) return number;
  throw Error("the " + std::string(what) + " must be a number from " + number_text(least) + " to " +
              number_text(largest_number));
}

}  // namespace veld
