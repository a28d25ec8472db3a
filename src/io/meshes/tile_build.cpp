#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "veld/navmesh_streaming.hpp"

namespace veld {

/// It is shared with the game's job system, which may run it after the handle is gone.
struct TileBuild::Task {
  Level level;
  MeshSettings settings;
  MeshRegion changed{};

  std::atomic<bool> begun = false;
  std::atomic<bool> cancelled = false;
  std::atomic<float> progress = 0;
  std::atomic<bool> done = false;
  std::mutex mutex;
  std::condition_variable finished;
  std::vector<MeshTile> tiles;
  std::exception_ptr failure;

  /// Only the first call does anything.
  void run() {
    if (begun.exchange(true)) return;
    try {
      const auto goes_on = [this](float share) {
        progress = share;
        return !cancelled;
      };
      if (!cancelled)
        tiles = build_tiles(level, settings, changed, {.threads = 1, .progress = goes_on});
    } catch (...) {
      failure = std::current_exception();
    }
    level = {};  // so that the game's thread need not free it
    progress = 1;
    const std::lock_guard lock(mutex);
    done = true;
    finished.notify_all();
  }
};

struct TileBuild::State {
  std::shared_ptr<Task> task = std::make_shared<Task>();
  std::thread thread;
  bool taken = false;

  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    task->cancelled = true;
    if (thread.joinable()) thread.join();
  }
};

TileBuild::TileBuild(Level level, MeshSettings settings, const MeshRegion& changed,
                     const Launch& launch)
    : state_(std::make_unique<State>()) {
  const std::shared_ptr<Task> task = state_->task;
  task->level = std::move(level);
  task->settings = std::move(settings);
  task->changed = changed;
  const auto run = [task] { task->run(); };
  if (launch) {
    launch(run);
    return;
  }
  try {
    state_->thread = std::thread(run);
  } catch (const std::system_error&) {
    run();
  }
}

TileBuild::TileBuild(TileBuild&& other) noexcept = default;
TileBuild& TileBuild::operator=(TileBuild&& other) noexcept = default;
TileBuild::~TileBuild() = default;

bool TileBuild::done() const { return state_->task->done; }
float TileBuild::progress() const { return state_->task->progress; }
void TileBuild::cancel() { state_->task->cancelled = true; }

std::vector<MeshTile> TileBuild::take() {
  Task& task = *state_->task;
  task.run();
  std::unique_lock lock(task.mutex);
  task.finished.wait(lock, [&] { return task.done.load(); });
  if (task.cancelled) throw BuildCancelled();
  if (task.failure) std::rethrow_exception(task.failure);
  if (std::exchange(state_->taken, true)) throw Error("the tiles of this build were taken before");
  return std::move(task.tiles);
}

}  // namespace veld
