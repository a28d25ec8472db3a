// A species driven from outside, in many worlds at once. docs/experiments.md is the manual.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "veld/world.hpp"

namespace veld {

inline constexpr std::size_t max_environment_worlds = 65'536;

struct LearningTask {
  std::string species{};
  std::vector<std::string> observations{};  ///< Expressions, read as a network's inputs are.
  std::string reward = "0";                 ///< An expression, read after each action.
  float death_reward = 0;                   ///< In its place, for the action in which one dies.
  /// The vars that an action sets. With none, an action is the `ahead`, `left` and, in 3D, `up` of
  /// a `steer`, which takes the place of the behaviours and the speed of every state.
  std::vector<std::string> actions{};
  std::uint64_t steps_per_action = 1;
  std::uint64_t episode_actions = 1000;
};

/// Its agents are those of the species that the scene starts with, in order of id. All its arrays
/// go world by world, and then agent by agent.
class Environment {
 public:
  /// After a `reset` or a `step`. One who is dead has zeros for observations.
  struct Outcome {
    std::vector<float> observations{};
    std::vector<float> rewards{};
    std::vector<std::uint8_t> alive{};
    std::vector<std::uint8_t> terminated{};  ///< It died in this action.
    std::vector<std::uint8_t> truncated{};   ///< It is alive, and the episode's time is up.
  };

  /// Starts as after `reset(1)`. Throws `Error` for a task that does not fit the scene.
  Environment(Scene scene, LearningTask task, std::size_t worlds = 1, int threads = 0);
  Environment(Environment&&) noexcept;
  Environment& operator=(Environment&&) noexcept;
  Environment(const Environment&) = delete;
  Environment& operator=(const Environment&) = delete;
  ~Environment();

  [[nodiscard]] std::size_t worlds() const;
  [[nodiscard]] std::size_t agents() const;  ///< In each world.
  /// With its `actions` filled in.
  [[nodiscard]] const LearningTask& task() const;
  [[nodiscard]] const World& world(std::size_t number) const;
  [[nodiscard]] const Outcome& outcome() const;

  /// The worlds get the seeds from `seed` up, and later episodes those that follow.
  void reset(std::uint64_t seed);
  /// A world whose episode ended in the last call starts another, and ignores its actions.
  void step(std::span<const float> actions);

  /// The episodes as they stand, for `restore`.
  [[nodiscard]] std::vector<std::byte> save() const;
  /// Goes on from what an environment of the same scene, task and worlds saved. Throws `Error`, and
  /// changes nothing, for bytes that are damaged or of an environment of another size.
  void restore(std::span<const std::byte> bytes);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace veld
