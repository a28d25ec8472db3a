#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <cmath>
#include <mutex>
#include <set>

#include "base/random.hpp"
#include "learn/optimiser.hpp"
#include "learn/pass.hpp"
#include "learn/reference.hpp"
#include "veld/error.hpp"
#include "worlds.hpp"

namespace veld::textbook {
namespace {

using worlds::refuses;

Network small(std::uint32_t outputs) {
  return random_network(std::array{2U, 12U, outputs}, Activation::tanh, 3);
}

/// Is a point within a ring? Its inputs are far from 0 and of unlike sizes, as in a real table.
Examples ring(std::size_t rows, std::uint32_t key = 1) {
  Examples examples{rows};
  Rng dice(key);
  for (std::size_t row = 0; row < rows; ++row) {
    const float x = dice.share() * 2 - 1;
    const float y = dice.share() * 2 - 1;
    examples.inputs.insert(examples.inputs.end(), {5000 + 1000 * x, y / 100});
    examples.classes.push_back(x * x + y * y < 0.6F ? 1 : 0);
  }
  return examples;
}

/// Best when the first output is 3 and the second -1. The seed shifts all scores alike.
double nearness(const Network& network, std::uint64_t seed) {
  const std::vector<float> outputs = evaluate(network, std::array{1.0F, -1.0F});
  return static_cast<double>(seed % 7) - std::fabs(outputs[0] - 3) - std::fabs(outputs[1] + 1);
}

Checkpoint after(Trainer trainer, int rounds) {
  for (int round = 0; round < rounds; ++round) trainer.run_round();
  return trainer.checkpoint();
}

double loss_of(const Network& network, const Examples& examples) {
  const std::size_t width = network.inputs();
  double loss = 0;
  for (std::size_t row = 0; row < examples.rows; ++row) {
    const std::vector<double> outputs = outputs_of(network, {&examples.inputs[row * width], width});
    if (!examples.classes.empty()) loss -= std::log(outputs[examples.classes[row]]);
    for (std::size_t at = 0; at < outputs.size() && examples.classes.empty(); ++at) {
      loss += std::pow(outputs[at] - examples.targets[row * outputs.size() + at], 2) / 2;
    }
  }
  return loss;
}

void expect_slopes_of_finite_differences(Network network, const Examples& examples) {
  std::vector<float> parameters = parameters_of(network);
  std::vector<float> slopes(parameters.size());
  Pass(network).find_slopes(network, examples, std::array{0U, 1U}, slopes);
  for (std::size_t at = 0; at < parameters.size(); ++at) {
    const float middle = parameters[at];
    const auto loss_at = [&](float value) {
      parameters[at] = value;
      set_parameters(network, parameters);
      return loss_of(network, examples);
    };
    const float high = middle + 1e-4F;
    const float low = middle - 1e-4F;
    ASSERT_NEAR(slopes[at], (loss_at(high) - loss_at(low)) / (high - low), 1e-4) << at;
    parameters[at] = middle;
  }
}

TEST(Backpropagation, SlopesAreThoseOfFiniteDifferences) {
  const std::vector<float> inputs{0.3F, -1, 0.8F, 2, -0.5F, 1, 0.1F, -0.7F, -1.2F, 0.4F};
  for (const Activation activation : all_activations) {
    SCOPED_TRACE(activation_names[static_cast<std::size_t>(activation)]);
    expect_slopes_of_finite_differences(sample(activation, activation),
                                        {2, inputs, {1, 0, -1, 0.5F, 0.2F, 0}});
    expect_slopes_of_finite_differences(sample(activation, Activation::softmax),
                                        {2, inputs, {}, {2, 0}});
  }
}

TEST(Backpropagation, SlopesAreRightInALayerTooWideForTheStack) {
  expect_slopes_of_finite_differences(random_network(std::array{1U, 260U, 1U}, Activation::silu, 1),
                                      {2, {0.5F, -1}, {1, 0}});
}

TEST(Backpropagation, RefusesAHardmax) {
  const Network network = random_network(std::array{1U, 2U, 1U}, Activation::hardmax, 1);
  EXPECT_THAT(
      [&] {
        return Trainer(network, Examples{1, {1}, {1}});
      },
      testing::ThrowsMessage<Error>(testing::HasSubstr("no slope")));
}

TEST(Backpropagation, LearnsClassesFromInputsOfAnySize) {
  const Checkpoint end = after({small(2), ring(600), {.batch = 32, .rate = 0.03F}}, 30);
  const Examples unseen = ring(300, 2);
  std::size_t right = 0;
  for (std::size_t row = 0; row < unseen.rows; ++row) {
    const std::vector<double> shares = outputs_of(end.network, {&unseen.inputs[row * 2], 2});
    right += shares[unseen.classes[row]] > 0.5 ? 1 : 0;
  }
  EXPECT_GE(right, 285);
  EXPECT_FLOAT_EQ(score(end.network, unseen), static_cast<float>(right) / 300);
  EXPECT_GT(end.curve.back().held_out, 0.93F);
}

TEST(Backpropagation, LearnsTargetsInTheirOwnUnitsAndGoesOnFromAWarmStart) {
  Examples examples = ring(300);
  examples.classes.clear();
  for (std::size_t row = 0; row < examples.rows; ++row) {
    examples.targets.push_back(examples.inputs[row * 2] / 10 + examples.inputs[row * 2 + 1] * 5000);
  }
  const Checkpoint end = after({small(1), examples, {.held_out = 0, .batch = 32}}, 40);
  EXPECT_NEAR(outputs_of(end.network, std::array{5500.0F, -0.004F})[0], 530, 4);
  EXPECT_NEAR(end.curve.back().learned, score(end.network, examples), 0.01);
  EXPECT_FALSE(end.curve.back().held_out);

  const Checkpoint more = after({end.network, examples, {.rate = 1e-7F, .warm_start = true}}, 1);
  EXPECT_NEAR(score(more.network, examples), end.curve.back().learned, 0.01);
}

TEST(Backpropagation, NeverLearnsFromAGroupThatIsHeldOut) {
  // Each group is one point with a class at random, so only having seen it can tell its class.
  const Examples points = ring(40);
  Examples examples{400};
  for (std::uint32_t row = 0; row < 400; ++row) {
    const std::uint32_t group = row % 40;
    examples.inputs.insert(examples.inputs.end(), &points.inputs[group * 2],
                           &points.inputs[group * 2] + 2);
    examples.classes.push_back(scramble(group) % 2);
    examples.groups.push_back(group);
  }
  const BackpropOptions options{.held_out = 0.5F, .batch = 16, .rate = 0.05F};
  const Scores by_group = after({small(2), examples, options}, 40).curve.back();
  EXPECT_GT(by_group.learned, 0.9F);
  EXPECT_LT(by_group.held_out, 0.75F);
}

TEST(Evolution, ClimbsToTheBestOnSeedsThatAreNotHeldOut) {
  std::mutex mutex;
  std::set<std::uint64_t> low_seeds;
  const auto fitness = [&](const Network& network, std::uint64_t seed) {
    const std::lock_guard lock(mutex);
    if (seed >> 63U == 0) low_seeds.insert(seed);
    return nearness(network, seed);
  };
  const EvolutionOptions options{
      .population = 24, .trials = 1, .held_out_trials = 2, .rate = 0.02F, .seed = 14};
  const Checkpoint end = after({small(2), fitness, options}, 60);
  EXPECT_THAT(outputs_of(end.network, std::array{1.0F, -1.0F}),
              testing::Pointwise(testing::DoubleNear(0.25), std::array{3.0, -1.0}));
  EXPECT_THAT(low_seeds, testing::ElementsAre(14, 15));
  EXPECT_EQ(end.curve.back().held_out, score(end.network, nearness, options));
}

TEST(Evolution, StaysPutWhenAllVariantsAreEqual) {
  const auto flat = [](const Network&, std::uint64_t) { return 1.0; };
  EXPECT_EQ(after({small(2), flat, {.population = 8}}, 2).network, small(2));
}

TEST(Trainer, GivesTheSameBitsOnAnyThreadCountAndAfterAResume) {
  const std::array<std::function<Trainer(int)>, 2> trainers{
      [](int threads) { return Trainer(small(2), ring(300), {.threads = threads}); },
      [](int threads) {
        return Trainer(small(2), nearness, {.population = 8, .threads = threads});
      }};
  for (const auto& trainer : trainers) {
    const Checkpoint unbroken = after(trainer(1), 5);
    EXPECT_NE(unbroken.network, after(trainer(1), 4).network);
    EXPECT_EQ(after(trainer(3), 5), unbroken);
    Trainer resumed = trainer(2);
    resumed.resume(after(trainer(4), 2));
    EXPECT_EQ(after(std::move(resumed), 3), unbroken);
  }
}

TEST(Trainer, ARoundThatFailsChangesNothing) {
  std::atomic<bool> spoiled = false;
  const auto fitness = [&](const Network& network, std::uint64_t seed) {
    return spoiled && seed < 100 ? std::nan("") : nearness(network, seed);
  };
  Trainer trainer(small(2), fitness, {.population = 4});
  trainer.run_round();
  const Checkpoint before = trainer.checkpoint();
  spoiled = true;
  EXPECT_THAT([&] { trainer.run_round(); }, refuses("the fitness is NaN"));
  EXPECT_EQ(trainer.checkpoint(), before);

  Trainer reckless(small(2), ring(300), {.rate = 1e9F});
  const Checkpoint start = reckless.checkpoint();
  EXPECT_THAT([&] { reckless.run_round(); }, refuses("diverged, so try a lower rate"));
  EXPECT_EQ(reckless.checkpoint(), start);
}

TEST(Trainer, RefusesWhatDoesNotFit) {
  Examples spoiled = ring(10);
  spoiled.inputs[5] = std::nanf("");
  EXPECT_THAT([&] { Trainer(small(2), spoiled); }, refuses("input 2 of row 3"));
  EXPECT_THAT([] { Trainer(small(1), ring(10)); }, refuses("need 2 outputs"));
  EXPECT_THAT([] { Trainer(sample(Activation::relu, Activation::relu), ring(10)); },
              refuses("needs 5 inputs for each of 10 rows"));
  EXPECT_THAT([] { Trainer(small(2), nearness, {.population = 10'002}); },
              refuses("the population must be from 2 to 10000, not 10002"));
  const Checkpoint other = after({small(2), ring(10)}, 1);
  EXPECT_THAT([&] { Trainer(small(2), ring(11)).resume(other); },
              refuses("other options or examples"));
  EXPECT_THAT([&] { Trainer(small(3), ring(10)).resume(other); },
              refuses("of a 2-12-2 network, but this one is 2-12-3"));
}

}  // namespace
}  // namespace veld::textbook
