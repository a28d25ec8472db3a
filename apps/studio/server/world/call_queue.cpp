#include "world/call_queue.hpp"

#include <algorithm>
#include <thread>

#include "world/session.hpp"

namespace veld::studio {

void CallQueue::call(const Work& work) {
  PendingCall pending{work};
  std::unique_lock lock(mutex_);
  pending_.push_back(&pending);
  posted_.notify_one();
  answered_.wait_for(lock, as_duration(timeout_), [&] { return pending.done || closed_; });
  if (std::erase(pending_, &pending) > 0) {
    throw CallTimedOut(closed_ ? "the studio is closing" : "the game is not stepping its world");
  }
  answered_.wait(lock, [&] { return pending.done; });
  if (pending.thrown) std::rethrow_exception(pending.thrown);
}

void CallQueue::look(const Work& work) {
  constexpr double rest_for_each_second = 25;
  constexpr double longest_rest = 1;
  const std::lock_guard lock(looking_);
  std::this_thread::sleep_until(next_look_);
  double rest = 0;
  call([&](Session& session) {
    const Clock::time_point start = Clock::now();
    work(session);
    if (session.playing() || session.owes_steps())
      rest = seconds_since(start) * rest_for_each_second;
  });
  next_look_ = Clock::now() + as_duration(std::min(rest, longest_rest));
}

void CallQueue::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  answered_.notify_all();
}

void CallQueue::publish(const Session& session) {
  serial_ = session.serial();
  revision_ = session.world().revision();
}

void CallQueue::serve(Session& session, Clock::time_point until) {
  publish(session);
  std::unique_lock lock(mutex_);
  if (until > Clock::now()) posted_.wait_until(lock, until, [&] { return !pending_.empty(); });
  // Those that come meanwhile wait their turn, so that no flood of them holds up a step.
  for (std::size_t left = pending_.size(); left > 0 && !pending_.empty(); --left) {
    PendingCall& pending = *pending_.front();
    pending_.pop_front();
    lock.unlock();
    try {
      pending.work(session);
    } catch (...) {
      pending.thrown = std::current_exception();
    }
    publish(session);
    lock.lock();
    pending.done = true;
    answered_.notify_all();
  }
}

}  // namespace veld::studio
