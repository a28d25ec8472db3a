#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "scene/compiled/species.hpp"

namespace veld {

struct Channel;
struct DecideJob;
struct Evaluator;
struct Selection;
struct SenseJob;
struct SteerJob;

/// Is told what the phases do to one block, and changes none of it.
class Observer {
 public:
  virtual ~Observer() = default;

  /// The place in its block of the agent that it follows.
  [[nodiscard]] virtual std::size_t subject() const = 0;

  virtual void on_sensed(const SenseJob& job) = 0;
  /// It ran for those whose mark in `due` is not 0. With no marks, it ran for all if it has inputs.
  virtual void on_network(const CompiledNetwork& network, std::span<const Channel> inputs,
                          const Channel* due) = 0;
  virtual void on_condition(const Evaluator& evaluate, const Selection& who, std::uint32_t branch,
                            std::string_view purpose, const Formula& formula) = 0;
  virtual void on_action(const Selection& who, const CompiledAction& action) = 0;
  /// An agent has tried to enter a state with one of the species' `claims`.
  virtual void on_claim(std::size_t at, std::uint32_t claim) = 0;
  /// Only for a species that has claims or plans.
  virtual void on_decided(const DecideJob& job) = 0;

  // After each change to what the agents of a state ask for.
  virtual void on_behaviour(const SteerJob& job, std::uint32_t state,
                            const CompiledBehaviour& behaviour) = 0;
  virtual void on_priority_group(const SteerJob& job, std::uint32_t state) = 0;
  virtual void on_context_choice(const SteerJob& job) = 0;
  virtual void on_altitude_band(const SteerJob& job) = 0;
};

}  // namespace veld
