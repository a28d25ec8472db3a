#pragma once

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "veld/systems.hpp"

namespace veld {

/// How many threads an option stands for: 0 is one a core, up to `most`.
[[nodiscard]] std::size_t threads_for(int asked, int most);

/// Shares loops among threads, of which the caller is one. The others are those of the
/// game's job system, or else start when first needed.
class Jobs {
 public:
  static constexpr std::size_t stretch = 4096;
  static std::size_t stretches_in(std::size_t count) { return (count + stretch - 1) / stretch; }

  explicit Jobs(std::size_t threads, JobSystem system = {}, Allocator allocator = {})
      : threads_(threads), system_(std::move(system)), allocator_(allocator), shares_(threads) {}
  Jobs(const Jobs&) = delete;
  Jobs& operator=(const Jobs&) = delete;
  ~Jobs();

  [[nodiscard]] std::size_t threads() const { return threads_; }

  /// Calls `task(index, thread)` for each index below `count`, and returns when all are done.
  template <class Task>
  void for_each(std::size_t count, const Task& task) {
    if (count > 1 && threads_ > 1) {
      share(count, &task, [](const void* erased, std::size_t index, std::size_t thread) {
        (*static_cast<const Task*>(erased))(index, thread);
      });
    } else {
      for (std::size_t index = 0; index < count; ++index) task(index, 0);
    }
  }

  /// Calls `task(first, end)` for stretches that cover 0 to `count`. Each starts on a whole vector.
  template <class Task>
  void for_each_stretch(std::size_t count, const Task& task) {
    for_each(stretches_in(count), [&](std::size_t index, std::size_t /*thread*/) {
      task(index * stretch, std::min(count, (index + 1) * stretch));
    });
  }

  /// The same in a few equal parts, for work so light that taking a task would be a share of it.
  template <class Task>
  void for_each_part(std::size_t count, const Task& task) {
    const std::size_t parts = std::min(stretches_in(count), 2 * threads_);
    const auto border = [&](std::size_t part) {
      return part < parts ? count / parts * part : count;
    };
    for_each(parts, [&](std::size_t part, std::size_t /*thread*/) {
      task(border(part), border(part + 1));
    });
  }

 private:
  using Call = void (*)(const void* task, std::size_t index, std::size_t thread);

  /// A thread's own part of a loop. Taking the same part of each loop keeps data in its core's
  /// cache, so it helps the others only once that is done.
  struct alignas(64) Share {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
  };

  void share(std::size_t count, const void* task, Call call);
  void start_workers();
  void run_on_system(std::size_t count);
  void serve(std::size_t thread);
  void take_tasks(std::size_t thread);
  std::size_t next_task(std::size_t thread);

  std::size_t threads_;
  JobSystem system_;
  Allocator allocator_;
  std::vector<Share> shares_;
  std::vector<std::thread> workers_;

  // A thread reads these only while it holds a task, and they change only while none is held.
  const void* task_ = nullptr;
  Call call_ = nullptr;

  std::atomic<std::size_t> unclaimed_ = 0;
  std::atomic<std::size_t> unfinished_ = 0;

  std::mutex mutex_;
  std::condition_variable wake_;
  bool closing_ = false;
  std::exception_ptr failure_;
};

}  // namespace veld
