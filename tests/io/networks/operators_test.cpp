// Each operator against its formula in the ONNX specification.
#include <cmath>
#include <functional>
#include <numbers>

#include "base/random.hpp"
#include "io/networks/models.hpp"
#include "io/support.hpp"

namespace veld::test {
namespace {

using Doubles = std::vector<double>;

void expect_formula(const onnx::Model& model, const std::function<Doubles(const Doubles&)>& formula,
                    float middle = 0) {
  const Network network = onnx::to_network(model);
  Rng dice(1);
  for (int trial = 0; trial < 40; ++trial) {
    std::array<float, 3> inputs{};
    for (float& input : inputs) input = middle + dice.share() * 16 - 8;
    ASSERT_THAT(
        evaluate(network, inputs),
        testing::Pointwise(testing::DoubleNear(1e-5), formula({inputs.begin(), inputs.end()})))
        << model.nodes.back().operation;
  }
}

void expect_each(const onnx::Model& model, const std::function<double(double)>& formula) {
  expect_formula(model, [&](const Doubles& x) {
    return Doubles{formula(x[0]), formula(x[1]), formula(x[2])};
  });
}

auto importing(const onnx::Model& model) {
  return [=] { return onnx::to_network(model); };
}

double true_gelu(double x) { return x * (1 + std::erf(x / std::numbers::sqrt2)) / 2; }

onnx::Node of_learning(std::string operation, std::vector<std::string> inputs,
                       std::vector<std::string> outputs, onnx::ByName<onnx::Tensor> lists = {},
                       onnx::ByName<std::string> texts = {}) {
  return {std::move(operation), "ai.onnx.ml",    std::move(inputs), std::move(outputs), {}, {},
          std::move(lists),     std::move(texts)};
}

TEST(OnnxOperators, ExponentialUnitsHeedTheirAttributes) {
  expect_each(model_of({op("Elu", {"x"}, "y")}),
              [](double x) { return x > 0 ? x : std::expm1(x); });
  expect_each(model_of({op("Elu", {"x"}, "y", {}, {{"alpha", 2.5F}})}),
              [](double x) { return x > 0 ? x : 2.5 * std::expm1(x); });
  expect_each(model_of({op("Celu", {"x"}, "y", {}, {{"alpha", 2.0F}})}),
              [](double x) { return x > 0 ? x : 2 * std::expm1(x / 2); });
  expect_each(model_of({op("Selu", {"x"}, "y")}),
              [](double x) { return 1.05070102 * (x > 0 ? x : 1.67326319 * std::expm1(x)); });
}

TEST(OnnxOperators, TanhAndSigmoidArePreciseEnoughForLargeWeights) {
  const onnx::ByName<onnx::Tensor> gain{{"gain", scalar(30)}};
  expect_each(model_of({op("Tanh", {"x"}, "t"), op("Mul", {"t", "gain"}, "y")}, gain),
              [](double x) { return 30 * std::tanh(x); });
  expect_each(model_of({op("Sigmoid", {"x"}, "s"), op("Mul", {"s", "gain"}, "y")}, gain),
              [](double x) { return 30 / (1 + std::exp(-x)); });
}

TEST(OnnxOperators, ClipTakesAnyRangeAsInputsOrAttributes) {
  constexpr std::array bounds{-infinity, -1e6F, -5.0F, -1.0F, 0.0F, 0.5F, 6.0F, 1e6F, infinity};
  for (const float low : bounds) {
    for (const float high : bounds) {
      if (low > 6 || high < -5) continue;
      SCOPED_TRACE(std::to_string(low) + " to " + std::to_string(high));
      const auto formula = [=](double x) {
        return std::min<double>(std::max<double>(x, low), high);
      };
      expect_each(model_of({op("Clip", {"x", "low", "high"}, "y")},
                           {{"low", scalar(low)}, {"high", scalar(high)}}),
                  formula);
      expect_each(model_of({op("Clip", {"x"}, "y", {}, {{"min", low}, {"max", high}})}), formula);
    }
  }
  expect_each(model_of({op("Clip", {"x", "", "high"}, "y")}, {{"high", scalar(2)}}),
              [](double x) { return std::min(x, 2.0); });
  expect_each(model_of({op("HardSigmoid", {"x"}, "y")}),
              [](double x) { return std::clamp(x / 5 + 0.5, 0.0, 1.0); });
}

TEST(OnnxOperators, BoundsAndSlopesMayDifferByColumn) {
  const onnx::ByName<onnx::Tensor> constants{{"c", {{3}, {-2, 0.5F, 3}}}};
  expect_formula(model_of({op("Max", {"c", "x"}, "y")}, constants), [](const Doubles& x) {
    return Doubles{std::max(x[0], -2.0), std::max(x[1], 0.5), std::max(x[2], 3.0)};
  });
  expect_formula(model_of({op("Min", {"x", "c"}, "y")}, constants), [](const Doubles& x) {
    return Doubles{std::min(x[0], -2.0), std::min(x[1], 0.5), std::min(x[2], 3.0)};
  });
  expect_formula(model_of({op("PRelu", {"x", "c"}, "y")}, constants), [](const Doubles& x) {
    return Doubles{std::abs(x[0]) * (x[0] < 0 ? 2 : 1), std::max(x[1], x[1] / 2),
                   std::min(x[2], x[2] * 3)};
  });
}

TEST(OnnxOperators, ActivationsThatExportersSpellOutAreRecognised) {
  const onnx::ByName<onnx::Tensor> constants{{"root", scalar(std::numbers::sqrt2_v<float>)},
                                             {"one", scalar(1)},
                                             {"half", scalar(0.5F)},
                                             {"far", scalar(20)}};
  const auto with = [&](std::vector<onnx::Node> nodes) {
    return model_of(std::move(nodes), constants);
  };
  expect_each(with({op("Sigmoid", {"x"}, "s"), op("Mul", {"s", "x"}, "y")}),
              [](double x) { return x / (1 + std::exp(-x)); });
  expect_each(
      with({op("Mul", {"x", "half"}, "h"), op("Sigmoid", {"h"}, "s"), op("Mul", {"x", "s"}, "y")}),
      [](double x) { return x / (1 + std::exp(-x / 2)); });
  expect_each(
      with({op("Softplus", {"x"}, "s"), op("Tanh", {"s"}, "t"), op("Mul", {"x", "t"}, "y")}),
      [](double x) { return x * std::tanh(std::log1p(std::exp(x))); });
  expect_each(with({op("Softplus", {"x"}, "s"), op("Greater", {"x", "far"}, "g"),
                    op("Where", {"g", "x", "s"}, "y")}),
              [](double x) { return std::log1p(std::exp(x)); });
  for (const std::array factors :
       {std::array{"x", "gate", "half"}, {"half", "x", "gate"}, {"gate", "half", "x"}}) {
    expect_each(
        with({op("Div", {"x", "root"}, "z"), op("Erf", {"z"}, "e"), op("Add", {"e", "one"}, "gate"),
              op("Mul", {factors[0], factors[1]}, "m"), op("Mul", {"m", factors[2]}, "y")}),
        true_gelu);
  }
  EXPECT_THAT(importing(with({op("Add", {"x", "one"}, "z"), op("Sigmoid", {"z"}, "s"),
                              op("Mul", {"x", "s"}, "y")})),
              fails_with("node 3, a Mul, multiplies two numbers of which neither is a constant"));
  EXPECT_THAT(importing(with({op("Softplus", {"x"}, "s"), op("Greater", {"x", "one"}, "g"),
                              op("Where", {"g", "x", "s"}, "y")})),
              fails_with(R"(lacks the operator "Greater")"));
}

TEST(OnnxOperators, LayerNormalizationHeedsItsEpsilon) {
  const onnx::Model model =
      model_of({op("LayerNormalization", {"x", "scale", "shift"}, "y", {}, {{"epsilon", 0.5F}})},
               {{"scale", {{3}, {1, 2, 3}}}, {"shift", {{3}, {4, 5, 6}}}});
  expect_formula(model, [](Doubles x) {
    const double mean = (x[0] + x[1] + x[2]) / 3;
    const double deviation =
        std::sqrt((x[0] * x[0] + x[1] * x[1] + x[2] * x[2]) / 3 - mean * mean + 0.5);
    return Doubles{(x[0] - mean) / deviation + 4, (x[1] - mean) / deviation * 2 + 5,
                   (x[2] - mean) / deviation * 3 + 6};
  });
}

TEST(OnnxOperators, NumbersAreSlicedGatheredAndJoinedInTheRightOrder) {
  const onnx::ByName<onnx::Tensor> constants{{"last", integers({-1})},
                                             {"before", integers({-9e18F})},
                                             {"one", integers({1})},
                                             {"picks", integers({2, 0})},
                                             {"grid", integers({0, 2, -1})}};
  onnx::Node split = op("Split", {"x"}, "two", {{"axis", 1}});
  split.outputs.emplace_back("third");
  onnx::Node turn = op("Transpose", {"table"}, "turned");
  turn.tensors["perm"] = integers({0, 2, 1});
  expect_formula(
      model_of({op("Slice", {"x", "last", "before", "one", "last"}, "backward"),
                op("Gather", {"x", "picks"}, "picked", {{"axis", -1}}), split,
                op("Concat", {"backward", "picked", "third"}, "six", {{"axis", 1}}),
                op("Reshape", {"six", "grid"}, "table"), turn, op("Flatten", {"turned"}, "y")},
               constants),
      [](const Doubles& x) { return Doubles{x[2], x[2], x[1], x[0], x[0], x[2]}; });
}

TEST(OnnxOperators, BranchesAreLaidSideBySideAndSummed) {
  const onnx::ByName<onnx::Tensor> constants{{"v", {{3, 1}, {1, 0, -1}}}, {"one", integers({1})}};
  const onnx::Model dueling =
      model_of({op("MatMul", {"x", "v"}, "sum"), op("Relu", {"sum"}, "value"),
                op("Relu", {"x"}, "gain"), op("ReduceMean", {"gain", "one"}, "mean"),
                op("Sub", {"gain", "mean"}, "edge"), op("Add", {"value", "edge"}, "y")},
               constants);
  EXPECT_EQ(shape_of(onnx::to_network(dueling)), "3-4-3");
  expect_formula(dueling, [](Doubles x) {
    const double value = std::max(x[0] - x[2], 0.0);
    for (double& gain : x) gain = std::max(gain, 0.0);
    const double rest = value - (x[0] + x[1] + x[2]) / 3;
    return Doubles{x[0] + rest, x[1] + rest, x[2] + rest};
  });
}

TEST(OnnxOperators, WhatNoStackOfLayersCanDoIsRefused) {
  EXPECT_THAT(importing(model_of({op("Tanh", {"x"}, "t"), op("Add", {"t", "x"}, "y")})),
              fails_with("skip connection"));
  EXPECT_THAT(importing(model_of(
                  {op("Tanh", {"x"}, "t"), op("Relu", {"x"}, "r"), op("Add", {"t", "r"}, "y")})),
              fails_with("side by side"));
  EXPECT_THAT(importing(model_of({op("Softmax", {"x"}, "a"), op("Softmax", {"x"}, "b"),
                                  op("Add", {"a", "b"}, "y")})),
              fails_with("side by side"));
  EXPECT_THAT(importing(model_of({op("Cast", {"x"}, "y", {{"to", 7}})})),
              fails_with("rounds to whole numbers"));
  EXPECT_THAT(importing(model_of({op("Identity", {"c"}, "y")}, {{"c", scalar(1)}})),
              fails_with("does not depend on the model's inputs"));
  EXPECT_THAT(importing(model_of({op("MatMul", {"x", "w"}, "y")},
                                 {{"w", {{3, 1025}, std::vector(3 * 1025, 1.0F)}}})),
              fails_with("is 1025 wide; the limit is 1024"));
}

TEST(OnnxOperators, ASmallModelCannotAskForMuchMemory) {
  EXPECT_THAT(importing(model_of({op("Expand", {"x", "huge"}, "y")},
                                 {{"huge", integers({1e9F, 1e9F, 1e9F, 3})}})),
              fails_with("too large"));
  onnx::Model model =
      model_of({op("ConstantOfShape", {"large"}, "0")}, {{"large", integers({1e6F})}});
  for (int at = 1; at < 100; ++at)
    model.nodes.push_back(op("Flatten", {std::to_string(at - 1)}, std::to_string(at)));
  model.outputs = {{"99"}};
  EXPECT_THAT(importing(model), fails_with("far more numbers than the model has weights"));
}

TEST(OnnxOperators, ABranchThatLendsOnlyItsShapeNeedsNoOperator) {
  const onnx::Model model =
      model_of({op("Cast", {"x"}, "mean", {{"to", 1}}), op("Exp", {"x"}, "spread"),
                op("Add", {"mean", "spread"}, "both"), op("Shape", {"both"}, "shape"),
                op("Expand", {"mean", "shape"}, "y"), op("Conv", {"x"}, "unused")});
  expect_each(model, [](double x) { return x; });
}

TEST(OnnxOperators, AFixedBatchAndAnOpenWidthAreOneAgents) {
  onnx::Model model =
      model_of({op("Reshape", {"x", "shape"}, "flat"), op("MatMul", {"flat", "w"}, "y")},
               {{"shape", integers({3, -1})}, {"w", {{3, 1}, {1, 0, -1}}}});
  const auto formula = [](const Doubles& x) { return Doubles{x[0] - x[2]}; };
  model.inputs[0].shape = {3, 1, 3};
  expect_formula(model, formula);
  model.nodes[0] = op("Identity", {"x"}, "flat");
  for (const onnx::Shape& shape :
       {onnx::Shape{}, {onnx::any_length}, {onnx::any_length, onnx::any_length}, {3}}) {
    model.inputs[0].shape = shape;
    expect_formula(model, formula);
  }
}

TEST(OnnxOperators, ADiscretePolicyGivesTheIndexOfItsAction) {
  const onnx::Model model =
      model_of({op("ReduceLogSumExp", {"x", "last"}, "total"), op("Sub", {"x", "total"}, "logs"),
                op("Softmax", {"logs"}, "shares"),
                op("ArgMax", {"shares"}, "y", {{"axis", 1}, {"keepdims", 0}})},
               {{"last", integers({-1})}});
  EXPECT_EQ(shape_of(onnx::to_network(model)), "3-3-1");
  expect_formula(model, [](const Doubles& x) {
    return Doubles{static_cast<double>(std::ranges::max_element(x) - x.begin())};
  });
}

TEST(OnnxOperators, AScalerOfLargeNumbersLosesNoPrecision) {
  const onnx::Model model =
      model_of({of_learning("Scaler", {"x"}, {"z"},
                            {{"offset", scalar(50'000)}, {"scale", {{3}, {0.3F, 0.7F, 0.1F}}}}),
                of_learning("LinearRegressor", {"z"}, {"y"},
                            {{"coefficients", {{3}, {1, -1, 3}}}, {"intercepts", scalar(2)}})});
  expect_formula(
      model,
      [](const Doubles& x) {
        return Doubles{(x[0] - 5e4) * 0.3 - (x[1] - 5e4) * 0.7 + (x[2] - 5e4) * 0.3 + 2};
      },
      50'000);
}

TEST(OnnxOperators, AClassifierGivesItsProbabilitiesUnlessItsLabelIsChosen) {
  onnx::Model model =
      model_of({of_learning("LinearClassifier", {"x"}, {"label", "scores"},
                            {{"coefficients", {{6}, {1, 0, 0, 0, 1, 0}}},
                             {"classlabels_ints", integers({7, 4})}},
                            {{"post_transform", "SOFTMAX"}}),
                of_learning("Normalizer", {"scores"}, {"shares"}, {}, {{"norm", "L1"}}),
                of_learning("ZipMap", {"shares"}, {"named"})});
  model.outputs = {{.name = "label", .whole = true}, {"named"}};
  expect_formula(model, [](const Doubles& x) {
    return Doubles{1 / (1 + std::exp(x[1] - x[0])), 1 / (1 + std::exp(x[0] - x[1]))};
  });
  EXPECT_THAT(
      evaluate(onnx::to_network(model, {.outputs = {"label"}}), std::array{1.0F, 2.0F, 0.0F}),
      ElementsAre(4));
}

}  // namespace
}  // namespace veld::test
