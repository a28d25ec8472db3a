#pragma once

#include <exception>
#include <functional>
#include <mutex>
#include <span>
#include <utility>

#include "base/array.hpp"
#include "base/digest.hpp"
#include "scene/compiled/names.hpp"
#include "sim/state/origin.hpp"
#include "veld/systems.hpp"
#include "veld/vec3.hpp"

namespace veld {

/// What the game has given a world, and what the world has promised it. No restore or reload
/// changes this.
class Game {
 public:
  NamePool names;
  Allocator allocator;
  LogSink log;
  std::function<float(Vec3)> ground;
  std::function<bool(Vec3, Vec3)> ray_cast;
  const Origin* origin = nullptr;  // the world's, for the callbacks
  bool busy = false;  // a call is under way, so any other comes from one of its callbacks

  /// A callback that gives the `fallback`, if it has a result, in place of throwing. What it threw
  /// is kept for `rethrow`, since a step cannot stop half way.
  template <class Result, class... Arguments, class... Fallback>
  std::function<Result(Arguments...)> shielded(std::function<Result(Arguments...)> callback,
                                               Fallback... fallback) {
    if (!callback) return {};
    return [this, call = std::move(callback), fallback...](Arguments... arguments) -> Result {
      const AllocatorScope games_own(no_allocator);
      try {
        return call(arguments...);
      } catch (...) {
        keep_thrown();
        return Result(fallback...);
      }
    };
  }
  /// Throws the first thing that a callback has thrown since the last time, if any has.
  void rethrow() {
    std::unique_lock lock(mutex_);
    const std::exception_ptr thrown = std::exchange(thrown_, nullptr);
    lock.unlock();
    if (thrown) std::rethrow_exception(thrown);
  }

  void tell(std::span<const Diagnostic> diagnostics) const {
    if (!log) return;
    for (const Diagnostic& diagnostic : diagnostics) log(diagnostic);
  }

  /// Whether this is the first time that it is asked about the game's use of that name.
  bool is_new_doubt(std::string_view name, std::string_view what) {
    constexpr std::size_t most = 4096;  // a game may make names up as it goes
    const std::uint64_t key = Digest(name, what).value();
    const std::lock_guard lock(mutex_);
    return doubted_.size() < most && doubted_.insert(key).second;
  }

 private:
  /// What the game does in a callback is not the world's, and a fibre may even change threads.
  static constexpr Allocator no_allocator{};

  void keep_thrown() {
    const std::lock_guard lock(mutex_);
    if (!thrown_) thrown_ = std::current_exception();
  }

  std::mutex mutex_;
  std::exception_ptr thrown_;
  std::set<std::uint64_t> doubted_;
};

}  // namespace veld
