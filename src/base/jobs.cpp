#include "base/jobs.hpp"

#include <system_error>

#include "base/array.hpp"
#include "base/float_mode.hpp"

namespace veld {

std::size_t threads_for(int asked, int most) {
  if (asked > 0) return asked;
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most);
}

Jobs::~Jobs() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  wake_.notify_all();
  for (std::thread& worker : workers_) worker.join();
}

void Jobs::share(std::size_t count, const void* task, Call call) {
  if (!system_ && workers_.size() + 1 < threads_) start_workers();
  task_ = task;
  call_ = call;
  for (std::size_t thread = 0; thread < shares_.size(); ++thread) {
    shares_[thread].next = count * thread / shares_.size();
    shares_[thread].end = count * (thread + 1) / shares_.size();
  }
  unfinished_ = count;
  {
    const std::lock_guard lock(mutex_);
    unclaimed_ = count;
  }
  system_ ? run_on_system(count) : wake_.notify_all();
  take_tasks(0);
  while (unfinished_ != 0) std::this_thread::yield();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Jobs::start_workers() {
  try {
    while (workers_.size() + 1 < threads_) {
      workers_.emplace_back([this, thread = workers_.size() + 1] { serve(thread); });
    }
  } catch (const std::system_error&) {
    threads_ = workers_.size() + 1;  // the system gives no more, and fewer give the same result
  }
}

/// Each of the game's tasks stands for one of our threads, and takes what work is left.
void Jobs::run_on_system(std::size_t count) {
  const auto stand_in = [](void* context, std::size_t thread) {
    Jobs& jobs = *static_cast<Jobs*>(context);
    const StandardFloatMode float_mode;
    const AllocatorScope memory(jobs.allocator_);
    if (thread < jobs.threads_) jobs.take_tasks(thread);
  };
  system_({std::min(count, threads_), stand_in, this});
}

void Jobs::serve(std::size_t thread) {
  // The loops of a step follow each other faster than a sleeping thread wakes.
  constexpr int spins_before_sleep = 200;
  const StandardFloatMode float_mode;
  const AllocatorScope memory(allocator_);
  for (;;) {
    take_tasks(thread);
    for (int spin = 0; spin < spins_before_sleep && unclaimed_ == 0; ++spin) {
      std::this_thread::yield();
    }
    if (unclaimed_ != 0) continue;
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [this] { return closing_ || unclaimed_ != 0; });
    if (closing_) return;
  }
}

/// The caller has claimed a task, so some share has one.
std::size_t Jobs::next_task(std::size_t thread) {
  for (;; thread = (thread + 1) % shares_.size()) {
    Share& share = shares_[thread];
    if (const std::size_t task = share.next++; task < share.end) return task;
  }
}

void Jobs::take_tasks(std::size_t thread) {
  for (std::size_t left = unclaimed_; left != 0;) {
    if (!unclaimed_.compare_exchange_weak(left, left - 1)) continue;
    try {
      call_(task_, next_task(thread), thread);
    } catch (...) {
      const std::lock_guard lock(mutex_);
      failure_ = std::current_exception();
    }
    --unfinished_;
    left = unclaimed_;
  }
}

}  // namespace veld
