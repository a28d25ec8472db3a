#pragma once

#include <chrono>
#include <cstdint>

#include "veld/world.hpp"

namespace veld::cli {

/// Times steps, and nothing that is done between them.
class Stopwatch {
 public:
  void step(World& world) {
    time(world, [&] { world.step(); });
  }

  template <class Stepping>
  void time(const World& world, const Stepping& stepping) {
    const std::uint64_t before = world.steps();
    const std::size_t agents = world.population();
    const auto start = std::chrono::steady_clock::now();
    stepping();
    elapsed_ += std::chrono::steady_clock::now() - start;
    if (world.steps() > before) agent_steps_ += agents * (world.steps() - before);
  }

  [[nodiscard]] double nanoseconds() const { return elapsed_.count(); }
  /// 0 if no agent took a step.
  [[nodiscard]] double ns_per_agent_step() const {
    return agent_steps_ == 0 ? 0 : elapsed_.count() / static_cast<double>(agent_steps_);
  }

 private:
  std::chrono::duration<double, std::nano> elapsed_{};
  std::uint64_t agent_steps_ = 0;
};

}  // namespace veld::cli
