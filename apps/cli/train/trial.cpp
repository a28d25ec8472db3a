#include "train/trial.hpp"

#include <fmt/format.h>

#include "interrupt.hpp"
#include "veld/experiment.hpp"
#include "veld/tools/text.hpp"

namespace veld::cli {

Fitness trials_of(const TrainableNetwork& trainable, const std::string& expression,
                  double seconds) {
  const World sample(trainable.scene, {.threads = 1});
  if (sample.agents(trainable.species).empty()) {
    throw Error(fmt::format("the scene starts with no {0}; add a <spawn>, or --spawn {0}=1",
                            trainable.species));
  }
  try {
    static_cast<void>(sample.evaluate(trainable.species, expression));
  } catch (const Error& error) {
    throw Error(fmt::format("--fitness {}: {}", in_quotes(expression),
                            error.diagnostics().front().message));
  }
  return [=](const Network& network, std::uint64_t seed) {
    Scene scene = trainable.scene;
    scene.world.seed = seed;
    for (const auto& [species, name] : trainable.users) set_network(scene, species, name, network);
    World world(std::move(scene), {.threads = 1});  // the trials themselves fill the cores
    return run_trial(world, {trainable.species, expression, seconds}, throw_if_interrupted);
  };
}

}  // namespace veld::cli
