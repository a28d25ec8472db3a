#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/world/simulation.hpp"

namespace veld {

/// Follows the simulation's subject through a real step, so what it tells is what happened.
class ExplanationRecorder final : public Observer {
 public:
  explicit ExplanationRecorder(Simulation& simulation);

  [[nodiscard]] bool is_in(const Block& block) const {
    return block.herd_number == address_.herd && address_.row - block.first < block.count;
  }
  /// For the block that it `is_in`. Far from every camera, there may be none in a step.
  void observe(Block& block) {
    block.observer = this;
    at_ = address_.row - block.first;
    steps_ = std::max(block.steps, 1U);
  }
  [[nodiscard]] bool has_observed() const { return steps_ > 0; }
  [[nodiscard]] Explanation finish();

  [[nodiscard]] std::size_t subject() const override { return at_; }
  void on_sensed(const SenseJob& job) override;
  void on_network(const CompiledNetwork& network, std::span<const Channel> inputs,
                  const Channel* due) override;
  /// It evaluates the formula again.
  void on_condition(const Evaluator& evaluate, const Selection& who, std::uint32_t branch,
                    std::string_view purpose, const Formula& formula) override;
  void on_action(const Selection& who, const CompiledAction& action) override;
  void on_claim(std::size_t at, std::uint32_t claim) override {
    if (at == at_) tried_claims_.push_back(claim);
  }
  void on_decided(const DecideJob& job) override;
  void on_behaviour(const SteerJob& job, std::uint32_t state,
                    const CompiledBehaviour& behaviour) override;
  void on_priority_group(const SteerJob& job, std::uint32_t state) override;
  void on_context_choice(const SteerJob& job) override {
    if (job.states[at_] != no_state) catch_up(job);
  }
  void on_altitude_band(const SteerJob& job) override;

 private:
  void tell_access();
  [[nodiscard]] std::vector<std::string_view> nest_of_states(std::uint32_t track) const;
  /// Takes the demand as it now is, so that the next change is told from that.
  void catch_up(const SteerJob& job);

  const Simulation& simulation_;
  Address address_;
  std::size_t at_ = 0;  // in its block
  std::uint32_t steps_ = 0;
  const CompiledSpecies& species_;
  const Herd& herd_;
  Explanation told_;
  std::vector<std::uint32_t> tried_claims_;
  Point pull_{};
  float weight_ = 0;
  std::size_t grouped_ = 0;  // how many pulls are in groups of higher priority
};

/// The expressions' values for each living agent of a herd, agent by agent.
[[nodiscard]] std::vector<float> watch(Simulation& simulation, std::size_t herd,
                                       std::span<const std::string> expressions);
/// For each agent of a herd, by its index: the target of a sense as it would look now.
void find_targets(Simulation& simulation, std::size_t herd, std::uint32_t sense,
                  Array<std::optional<Target>>& targets);
/// The same for a program of the herd's own species.
[[nodiscard]] std::vector<float> watch(Simulation& simulation, std::size_t herd,
                                       const Program& program);

}  // namespace veld
