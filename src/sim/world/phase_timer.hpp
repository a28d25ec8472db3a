// How long each phase takes, if anyone asks. Nothing in a step reads it.
#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace veld {

/// Each takes in those since the one before.
enum class Phase : std::uint8_t { index, plan, sense, think, decide, steer, avoid, move, commit };

inline constexpr auto phase_names = std::to_array<std::string_view>(
    {"index", "plan", "sense", "think", "decide", "steer", "avoid", "move", "commit"});

struct PhaseTimes {
  bool on = false;
  std::array<std::atomic<std::int64_t>, phase_names.size()> nanoseconds{};
};

/// Times some phases that one thread runs in a row.
class PhaseTimer {
 public:
  explicit PhaseTimer(PhaseTimes& times) : times_(times) {
    if (times_.on) last_ = std::chrono::steady_clock::now();
  }

  void end(Phase which) {
    if (!times_.on) return;
    const auto now = std::chrono::steady_clock::now();
    times_.nanoseconds[static_cast<std::size_t>(which)].fetch_add(
        std::chrono::nanoseconds(now - last_).count(), std::memory_order_relaxed);
    last_ = now;
  }

 private:
  PhaseTimes& times_;
  std::chrono::steady_clock::time_point last_;
};

}  // namespace veld
