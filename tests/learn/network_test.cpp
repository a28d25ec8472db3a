#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "base/exponential.hpp"
#include "base/random.hpp"
#include "learn/infer.hpp"
#include "learn/reference.hpp"
#include "veld/error.hpp"
#include "veld/simd.hpp"

namespace veld::textbook {
namespace {

using testing::HasSubstr;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(Exponential, AgreesWithTheCLibrary) {
  for (int step = -8700; step <= 8800; ++step) {
    const float x = static_cast<float>(step) / 100;
    ASSERT_NEAR(exponential(x) / std::exp(double{x}), 1, 3e-7) << x;
  }
  EXPECT_EQ(exponential(0.0F), 1);
  EXPECT_GT(exponential(-infinity), 0);
  EXPECT_LT(exponential(infinity), infinity);
}

TEST(Network, AgreesWithTheTextbookForEveryActivation) {
  Rng dice(1);
  for (const Activation activation : all_activations) {
    const Network network = sample(activation, activation);
    for (int trial = 0; trial < 50; ++trial) {
      std::array<float, 5> inputs{};
      for (float& input : inputs) input = dice.share() * 6 - 3;
      EXPECT_THAT(evaluate(network, inputs),
                  testing::Pointwise(testing::DoubleNear(1e-5), outputs_of(network, inputs)));
    }
  }
}

TEST(Network, ItsTanhIsCloseAndNeverPassesOne) {
  const Network network{{{1, 1, Activation::tanh, {1}, {0}}}};
  for (int step = -1200; step <= 1200; ++step) {
    const float x = static_cast<float>(step) / 100;
    const float y = evaluate(network, std::array{x})[0];
    ASSERT_NEAR(y, std::tanh(double{x}), 2e-6) << x;
    ASSERT_LE(std::fabs(y), 1);
  }
}

TEST(Network, EveryTargetGivesTheBitsOfOneAgentAndNoNaN) {
  constexpr std::size_t agents = 37;
  std::array<std::array<float, padded(agents)>, 8> columns{};
  Rng dice(2);
  for (auto& column : columns) {
    for (float& value : column) value = dice.share() * 6 - 3;
  }
  columns[0][3] = columns[1][3] = columns[2][4] = infinity;
  columns[2][3] = -infinity;
  columns[3][5] = not_a_number;
  std::vector<float*> pointers;
  pointers.reserve(columns.size());
  for (auto& column : columns) pointers.push_back(column.data());

  for (const Activation activation : all_activations) {
    const Network network = sample(activation, activation);
    for (const std::string_view target : simd_targets()) {
      infer(choose_simd(target), {network.layers, {pointers.data(), 5}, {&pointers[5], 3}, agents});
      for (std::size_t agent = 0; agent < agents; ++agent) {
        std::array<float, 5> inputs{};
        for (std::size_t at = 0; at < 5; ++at) inputs[at] = columns[at][agent];
        const std::vector<float> alone = evaluate(network, inputs);
        for (std::size_t at = 0; at < 3; ++at) {
          ASSERT_TRUE(std::isfinite(alone[at]));
          ASSERT_EQ(bits_of(columns[5 + at][agent]), bits_of(alone[at])) << target;
        }
      }
    }
  }
}

TEST(Network, TheLargestWeightsAndInputsGiveFiniteOutputs) {
  for (const Activation activation : all_activations) {
    Network network = random_network(std::array{1024U, 8U, 1024U, 2U}, activation, 1, activation);
    for (Layer& layer : network.layers) {
      for (float& weight : layer.weights) weight = std::copysign(max_network_number, weight);
    }
    for (const float output : evaluate(network, std::vector(1024, infinity))) {
      EXPECT_LE(std::fabs(output), max_network_number);
    }
  }
}

TEST(Network, TheSmoothActivationsAreCloseFarAndNear) {
  for (const Activation activation : {Activation::elu, Activation::silu, Activation::gelu,
                                      Activation::gelu_tanh, Activation::softplus, Activation::mish,
                                      Activation::precise_tanh, Activation::precise_sigmoid}) {
    const Network network{{{1, 1, activation, {1}, {0}, 1}}};
    for (int step = -1000; step <= 1000; ++step) {
      const float x = static_cast<float>(step * std::abs(step)) / 10'000;
      ASSERT_NEAR(evaluate(network, std::array{x})[0], activated(network.layers[0], x),
                  4e-7 * std::max(1.0F, x))
          << static_cast<int>(activation) << " at " << x;
    }
  }
}

TEST(Network, AHardmaxChoosesTheFirstOfEquals) {
  const Network network{{{1, 3, Activation::hardmax, {0, 1, 1}, {0, 0, 0}}}};
  EXPECT_THAT(evaluate(network, std::array{2.0F}), testing::ElementsAre(0, 1, 0));
}

TEST(Network, WideLayersAgreeWithTheTextbookOnEveryTarget) {
  for (const std::uint32_t width : {256U, 257U, 1024U}) {
    const Network network =
        random_network(std::array{1U, width, 9U, width, 1U}, Activation::elu, 3);
    const float alone = evaluate(network, std::array{0.5F})[0];
    EXPECT_NEAR(alone, outputs_of(network, std::array{0.5F})[0], 1e-5);
    std::vector<float> workspace(workspace_size(network.layers));
    EXPECT_EQ(workspace.empty(), width == 256);
    for (const std::string_view target : simd_targets()) {
      std::vector<float> column(2 * max_lanes, 0.5F);
      const std::array pointers{column.data()};
      infer(choose_simd(target),
            {network.layers, {pointers.data(), 1}, pointers, column.size(), workspace});
      EXPECT_THAT(column, testing::Each(alone)) << target;
    }
  }
}

TEST(Network, AFaultIsNamed) {
  const Network sound = sample(Activation::tanh, Activation::linear);
  const auto fault_after = [&](auto spoil) {
    Network network = sound;
    spoil(network.layers);
    return fault_of(network);
  };
  EXPECT_EQ(fault_of(sound), "");
  EXPECT_EQ(shape_of(sound), "5-11-6-3");
  EXPECT_EQ(fault_after([](auto& layers) { layers.erase(layers.begin() + 1); }),
            "layer 2 takes 6 inputs, but layer 1 gives 11");
  EXPECT_EQ(fault_after([](auto& layers) { layers[1].weights[4] = not_a_number; }),
            "layer 2 has NaN as weight 5");
  EXPECT_THAT(fault_after([](auto& layers) { layers[2].biases[0] = -infinity; }),
              HasSubstr("layer 3 has -inf as bias 1"));
  EXPECT_EQ(fault_after([](auto& layers) { layers[0].weights.pop_back(); }),
            "layer 1 has 54 weights, but its shape needs 55");
  EXPECT_THAT(fault_after([](auto& layers) { layers.clear(); }), HasSubstr("0 layers"));
}

TEST(Network, WrongSizesAreRefused) {
  const Network network = sample(Activation::tanh, Activation::linear);
  EXPECT_THAT([&] { return evaluate(network, std::array{1.0F}); },
              testing::ThrowsMessage<Error>(HasSubstr("takes 5 inputs, not 1")));
  EXPECT_THAT(
      [] {
        return random_network(std::array{3U, 4'000'000'000U, 2U}, Activation::relu, 1);
      },
      testing::ThrowsMessage<Error>(HasSubstr("it may have 1 to 1024")));
}

}  // namespace
}  // namespace veld::textbook
