// The one way from the threads that answer requests to the thread that owns the world.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <mutex>
#include <stdexcept>

#include "clock.hpp"

namespace veld::studio {

class Session;

/// The world's thread did not come for a call, which so has done nothing.
class CallTimedOut : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class CallQueue {
 public:
  using Work = std::function<void(Session&)>;

  /// A call that is not begun within `timeout` seconds is given up.
  explicit CallQueue(double timeout) : timeout_(timeout) {}

  /// Has the world's thread do the work, waits for it, and throws what it threw.
  void call(const Work& work);
  /// The same for work that only looks. While the world runs, all such take a small share of its
  /// time, however many ask and however often.
  void look(const Work& work);
  /// Refuses every call from now on.
  void close();

  /// For the world's thread: waits until there is a call, or until then, and does those that wait.
  void serve(Session& session, Clock::time_point until = {});

  /// These two are the session's and its world's, as of the last `serve`.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  struct PendingCall {
    const Work& work;
    bool done = false;
    std::exception_ptr thrown{};
  };

  void publish(const Session& session);

  double timeout_;
  std::mutex mutex_;
  std::condition_variable posted_;
  std::condition_variable answered_;
  std::deque<PendingCall*> pending_;
  bool closed_ = false;
  std::atomic<std::uint64_t> serial_ = 0;
  std::atomic<std::uint64_t> revision_ = 0;

  std::mutex looking_;
  Clock::time_point next_look_;
};

}  // namespace veld::studio
