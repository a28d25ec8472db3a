// The operators of the domain ai.onnx.ml that scikit-learn's scalers, linear models and
// classifiers become.
#include "expr/spelling.hpp"
#include "io/networks/import/operators.hpp"
#include "io/networks/import/shapes.hpp"

namespace veld::onnx {
namespace {

std::vector<double> list_or(const Call& call, std::string_view name, double otherwise) {
  const std::vector<double> list = call.list(name);
  return list.empty() ? std::vector{otherwise} : list;
}

void scaler(Call& call) {
  std::vector<double> shifts = list_or(call, "offset", 0);
  for (double& shift : shifts) shift = -shift;
  Traced centred = rescaled(call.units(), call.input(0), std::array{1.0}, shifts);
  centred.whole = false;
  call.give(
      rescaled(call.units(), std::move(centred), list_or(call, "scale", 1), std::array{no_shift}));
}

Traced linear_scores(Call& call) {
  Traced scores = weighed(call.units(), call.input(0), call.list("coefficients"));
  if (scores.shape.back() != std::ssize(scores.elements))
    throw Error("needs numbers of the shape [agents, width]");
  scores.whole = false;
  return rescaled(call.units(), std::move(scores), std::array{1.0}, list_or(call, "intercepts", 0));
}

void linear_regressor(Call& call) {
  if (call.text("post_transform", "NONE") != "NONE") throw Error("has a post_transform");
  call.give(linear_scores(call));
}

void linear_classifier(Call& call) {
  Traced scores = linear_scores(call);
  if (scores.elements.size() < 2) throw Error("needs coefficients for each class");
  if (const std::vector<double> labels = call.list("classlabels_ints"); labels.empty()) {
    call.give({.flaw = "its classes are text, and an output is a number", .has_shape = false});
  } else {
    call.give({{1}, {index_of_highest(call.units(), scores.elements, labels)}, true});
  }
  const std::string_view transform = call.text("post_transform", "NONE");
  if (transform == "SOFTMAX" || transform == "LOGISTIC") {
    scores.elements = call.units().activate(scores.elements, transform == "SOFTMAX"
                                                                 ? Activation::softmax
                                                                 : Activation::precise_sigmoid);
  } else if (transform != "NONE") {
    throw Error("has the post_transform " + in_quotes(transform) + ", which Veld lacks");
  }
  call.give(std::move(scores));
}

/// Probabilities add up to 1 already.
void normalizer(Call& call) {
  if (call.text("norm", "MAX") != "L1" ||
      call.units().sums_behind(call.input(0).elements, Activation::softmax).empty()) {
    throw Error("divides by a number that is not a constant");
  }
  call.pass_on(0);
}

/// It names the probabilities, which stay in their order.
void zip_map(Call& call) { call.pass_on(0); }

/// It looks up a class's label, or picks columns.
void array_feature_extractor(Call& call) {
  const Traced& table = call.input(0);
  if (std::optional<Call> choice = call.maker(1, "ArgMax"); choice && table.shape.size() == 1) {
    static_cast<void>(call.input(1));
    const Element label =
        index_of_highest(call.units(), choice->input(0).elements, call.numbers(0));
    return call.give({{1, 1}, {label}, table.whole});
  }
  call.give(taken(call.units(), table, index_in(table.shape.size(), -1), call.wholes("", 1)));
}

}  // namespace

std::span<const NamedOperator> machine_learning_operators() {
  static constexpr auto table = std::to_array<NamedOperator>({
      {"ai.onnx.ml.ArrayFeatureExtractor", array_feature_extractor},
      {"ai.onnx.ml.LinearClassifier", linear_classifier},
      {"ai.onnx.ml.LinearRegressor", linear_regressor},
      {"ai.onnx.ml.Normalizer", normalizer},
      {"ai.onnx.ml.Scaler", scaler},
      {"ai.onnx.ml.ZipMap", zip_map},
  });
  return table;
}

}  // namespace veld::onnx
