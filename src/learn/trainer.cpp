
#include "base/digest.hpp"
#include "base/float_mode.hpp"
#include "base/jobs.hpp"
#include "expr/spelling.hpp"
#include "learn/method.hpp"
#include "veld/world.hpp"

namespace veld {

void require_sound(const Network& network) {
  if (const std::string fault = fault_of(network); !fault.empty()) throw Error(fault);
}

void require_not_diverged(const Network& network) {
  if (const std::string fault = fault_of(network); !fault.empty()) {
    throw Error("the training diverged, so try a lower rate: " + fault);
  }
}

void require_within(std::string_view what, double value, double least, double most) {
  if (value >= least && value <= most) return;
  const auto text = [](double number) { return number_text(static_cast<float>(number)); };
  throw Error(std::string(what) + " must be from " + text(least) + " to " + text(most) + ", not " +
              text(value));
}

std::size_t training_threads(int asked) {
  require_within("the threads", asked, 0, max_threads);
  return threads_for(asked, max_threads);
}

std::uint64_t digest_of_shape(const Network& network) {
  std::uint64_t digest = network.inputs();
  for (const Layer& layer : network.layers) {
    digest = Digest(digest, layer.outputs, static_cast<unsigned>(layer.activation)).value();
  }
  return digest;
}

Trainer::Trainer(std::unique_ptr<TrainingMethod> method)
    : method_(std::move(method)), checkpoint_(method_->start()) {}

Trainer::Trainer(Network start, Examples examples, const BackpropOptions& options)
    : Trainer(backpropagation(std::move(start), std::move(examples), options)) {}

Trainer::Trainer(Network start, Fitness fitness, const EvolutionOptions& options)
    : Trainer(evolution(std::move(start), std::move(fitness), options)) {}

Trainer::Trainer(Trainer&&) noexcept = default;
Trainer& Trainer::operator=(Trainer&&) noexcept = default;
Trainer::~Trainer() = default;

Scores Trainer::run_round() {
  const StandardFloatMode float_mode;
  Optimiser optimiser{checkpoint_.state, checkpoint_.changes};
  Network network = checkpoint_.network;
  const Scores scores = method_->improve(checkpoint_.curve.size(), optimiser, network);
  checkpoint_.curve.push_back(scores);
  checkpoint_.network = std::move(network);
  checkpoint_.state = std::move(optimiser.state);
  checkpoint_.changes = optimiser.changes;
  return scores;
}

void Trainer::resume(Checkpoint checkpoint) {
  require_sound(checkpoint.network);
  if (shape_of(checkpoint.network) != shape_of(network())) {
    throw Error("the checkpoint is of a " + shape_of(checkpoint.network) +
                " network, but this one is " + shape_of(network()));
  }
  if (checkpoint.recipe != checkpoint_.recipe ||
      checkpoint.state.size() != checkpoint_.state.size()) {
    throw Error("the checkpoint is of a training with other options or examples");
  }
  checkpoint_ = std::move(checkpoint);
}

}  // namespace veld
