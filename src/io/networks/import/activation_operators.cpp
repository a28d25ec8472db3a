// The operators that end a layer. Many are one of Veld's activations between two scalings.
#include <algorithm>
#include <numbers>
#include <numeric>

#include "io/networks/import/operators.hpp"
#include "io/networks/import/shapes.hpp"
#include "learn/activations.hpp"

namespace veld::onnx {
namespace {

Traced times(Units& units, Traced tensor, double factor, double shift = no_shift) {
  return rescaled(units, std::move(tensor), {&factor, 1}, {&shift, 1});
}

Traced activated(Units& units, const Traced& sums, Activation kind, float leak = Layer().leak) {
  return {sums.shape, units.activate(sums.elements, kind, leak), sums.whole};
}

void give_activated(Call& call, Activation kind, float leak = Layer().leak) {
  call.give(activated(call.units(), call.input(0), kind, leak));
}

template <Activation Kind>
void plain(Call& call) {
  give_activated(call, Kind);
}

template <Activation Quick, Activation Precise>
void quick_or_precise(Call& call) {
  const bool is_quick =
      call.graph().model().producer == own_producer && !call.node().name.ends_with(precise_ending);
  give_activated(call, is_quick ? Quick : Precise);
}

void leaky_relu(Call& call) {
  give_activated(call, Activation::leaky_relu, call.real("alpha", 0.01F));
}

/// A ReLU of the sum, times the weight.
struct Ramp {
  Element sum;
  double weight;
};

/// For each element, the total of those that `ramps(element, its place)` lists.
template <class Ramps>
Traced sum_of_ramps(Units& units, Traced tensor, const Ramps& ramps) {
  Elements sums;
  std::vector<double> weights;
  for (std::size_t at = 0; at < tensor.elements.size(); ++at) {
    for (const Ramp& ramp : ramps(tensor.elements[at], at)) {
      sums.push_back(ramp.sum);
      weights.push_back(ramp.weight);
    }
  }
  const Elements ramped = units.activate(std::move(sums), Activation::relu);
  const std::size_t each = ramped.size() / tensor.elements.size();
  for (std::size_t at = 0; at < tensor.elements.size(); ++at) {
    tensor.elements[at] = units.sum({&ramped[at * each], each}, {&weights[at * each], each});
  }
  return tensor;
}

/// The constant that is the node's input at `index`, for each element of `tensor`.
std::vector<double> for_each_element(Call& call, std::size_t index, const Traced& tensor) {
  static_cast<void>(call.numbers(index));
  const Traced stretched = broadcast(call.units(), call.input(index), tensor.shape);
  if (stretched.elements.size() != tensor.elements.size())
    throw Error("has more constants than numbers");
  return numbers_of(stretched);
}

void parametric_relu(Call& call) {
  Units& units = call.units();
  const std::vector<double> slopes = for_each_element(call, 1, call.input(0));
  const auto is_leak = [&](double slope) { return slope == slopes[0] && slope >= 0 && slope <= 1; };
  if (std::ranges::all_of(slopes, is_leak))
    return give_activated(call, Activation::leaky_relu, static_cast<float>(slopes[0]));
  call.give(sum_of_ramps(units, call.input(0), [&](Element x, std::size_t at) {
    return std::array{Ramp{x, 1}, Ramp{units.scaled(x, -1), -slopes[at]}};
  }));
}

void elu_operator(Call& call) { give_activated(call, Activation::elu, call.real("alpha", 1)); }

void selu(Call& call) {
  const float depth = call.real("alpha", 1.67326319F);
  call.give(times(call.units(), activated(call.units(), call.input(0), Activation::elu, depth),
                  call.real("gamma", 1.05070102F)));
}

void celu(Call& call) {
  Units& units = call.units();
  const double depth = call.real("alpha", 1);
  if (!(depth > 0)) throw Error("needs an alpha above 0");
  call.give(times(
      units, activated(units, times(units, call.input(0), 1 / depth), Activation::elu, 1), depth));
}

void gelu(Call& call) {
  const bool rough = call.text("approximate", "none") == "tanh";
  give_activated(call, rough ? Activation::gelu_tanh : Activation::gelu);
}

/// max(x * sign, bound * sign) * sign.
Traced bounded_on_one_side(Units& units, Traced tensor, std::vector<double> bounds, double sign) {
  tensor = times(units, std::move(tensor), sign);
  for (double& bound : bounds) bound = std::max(bound * sign, -double{max_network_number});
  const auto bound_at = [&](std::size_t at) { return bounds[at % bounds.size()]; };
  if (tensor.is_constant()) {
    for (std::size_t at = 0; at < tensor.elements.size(); ++at) {
      tensor.elements[at].bias = std::max(tensor.elements[at].bias, bound_at(at));
    }
  } else if (*std::min_element(bounds.begin(), bounds.end()) < -16) {
    // To add so distant a bound and take it off again would round x.
    tensor = sum_of_ramps(units, std::move(tensor), [&](Element x, std::size_t at) {
      return std::array{Ramp{x, 1}, Ramp{units.scaled(x, -1), -1},
                        Ramp{units.scaled(x, -1, bound_at(at)), 1}};
    });
  } else {
    tensor = sum_of_ramps(units, std::move(tensor), [&](Element x, std::size_t at) {
      return std::array{Ramp{units.scaled(x, 1, -bound_at(at)), 1}};
    });
    tensor = rescaled(units, std::move(tensor), std::array{1.0}, bounds);
  }
  return times(units, std::move(tensor), sign);
}

template <int Sign>
void extreme(Call& call) {
  if (call.node().inputs.size() != 2) throw Error("needs two inputs");
  const std::size_t bound = call.input(1).is_constant() ? 1 : 0;
  const Traced tensor = broadcast(call.units(), call.input(1 - bound), call.shape(bound));
  call.give(bounded_on_one_side(call.units(), tensor, for_each_element(call, bound, tensor), Sign));
}

Traced clipped(Units& units, const Traced& tensor, double low, double high) {
  if (std::isnan(low) || std::isnan(high)) throw Error("has a bound that is NaN");
  const bool has_low = low > -max_network_number;
  const bool has_high = high < max_network_number;
  if (!has_low || !has_high || low >= high || tensor.is_constant()) {
    const Traced raised = has_low ? bounded_on_one_side(units, tensor, {low}, 1) : tensor;
    return has_high ? bounded_on_one_side(units, raised, {high}, -1) : raised;
  }
  // The range is moved until it has 0 in it, and scaled so that its further end is 1.
  const double shift = std::clamp(0.0, low, high);
  const bool flips = shift - low > high - shift;
  const double reach = (flips ? low : high) - shift;
  const double leak = std::abs(((flips ? high : low) - shift) / reach);
  const Traced sums = times(units, tensor, 1 / reach, -shift / reach);
  return times(units, activated(units, sums, Activation::clip, static_cast<float>(leak)), reach,
               shift);
}

void clip(Call& call) {
  const double low = call.has(1) ? call.numbers(1)[0] : call.real("min", -infinity);
  const double high = call.has(2) ? call.numbers(2)[0] : call.real("max", infinity);
  call.give(clipped(call.units(), call.input(0), low, high));
}

void hard_sigmoid(Call& call) {
  const Traced sums =
      times(call.units(), call.input(0), call.real("alpha", 0.2F), call.real("beta", 0.5F));
  call.give(clipped(call.units(), sums, 0, 1));
}

/// Refuses an operator that does not take all of one agent's numbers together. It goes along one
/// axis, or along all from that one on.
void require_one_row(const Traced& tensor, std::int64_t axis, bool to_the_end) {
  const auto covered = std::span(tensor.shape).subspan(index_in(tensor.shape.size(), axis));
  if (count_of(to_the_end ? covered : covered.first(1)) != tensor.elements.size()) {
    throw Error("is not along the last axis, over all of an agent's numbers");
  }
}

/// A softmax, or its logarithm, changes neither which is highest nor the next softmax.
Elements bare_scores(const Units& units, const Elements& scores, Activation next) {
  Elements sums = units.sums_behind(scores, Activation::log_softmax);
  if (sums.empty() && next == Activation::hardmax)
    sums = units.sums_behind(scores, Activation::softmax);
  return sums.empty() ? scores : sums;
}

template <Activation Kind>
void over_scores(Call& call) {
  const Traced& scores = call.input(0);
  const bool old = call.graph().model().operator_set < 13;
  require_one_row(scores, call.whole("axis", old ? 1 : -1), old);
  Units& units = call.units();
  call.give({scores.shape, units.activate(bare_scores(units, scores.elements, Kind), Kind)});
}

void arg_max(Call& call) {
  Traced scores = call.input(0);
  require_one_row(scores, call.whole("axis", 0), false);
  if (call.whole("select_last_index", 0) != 0)
    throw Error("takes the last of equals, and Veld the first");
  const std::size_t axis = index_in(scores.shape.size(), call.whole("axis", 0));
  scores.shape[axis] = call.whole("keepdims", 1) != 0 ? 1 : 0;
  std::erase(scores.shape, 0);
  call.give({scores.shape, {index_of_highest(call.units(), scores.elements)}, true});
}

void layer_normalization(Call& call) {
  Units& units = call.units();
  const Traced& input = call.input(0);
  require_one_row(input, call.whole("axis", -1), true);
  // To scale the numbers is to scale their variance, beside which another epsilon is as large.
  const double epsilon = std::max(call.real("epsilon", 1e-5F), 1e-12F);
  const Traced sums = times(units, input, std::sqrt(layer_norm_epsilon / epsilon));
  call.give(rescaled(units, activated(units, sums, Activation::layer_norm), call.numbers(1),
                     call.has(2) ? call.numbers(2) : std::vector{0.0}));
}

/// PyTorch writes softplus as `x > 20 ? x : softplus(x)`, whose two sides are one float there.
void where(Call& call) {
  std::optional<Call> test = call.maker(0, "Greater");
  std::optional<Call> smooth = call.maker(2, "Softplus");
  if (!test || !smooth || test->input(0).elements != call.input(1).elements ||
      smooth->input(0).elements != call.input(1).elements ||
      !std::ranges::all_of(test->numbers(1), [](double from) { return from >= 15; })) {
    throw Error("chooses between numbers, which no layer can");
  }
  call.pass_on(2);
}

/// The gate of `kind` at `sums` times `stretch`, times `height`.
struct Gate {
  Activation kind;
  const Traced* sums;
  double stretch = 1;
  double height = 1;
};

/// 1 + erf(x).
std::optional<Gate> erf_gate(const Call& call, std::size_t index) {
  std::optional<Call> sum = call.maker(index, "Add");
  for (std::size_t side = 0; sum && side < 2; ++side) {
    std::optional<Call> erf = sum->maker(side, "Erf");
    if (erf && sum->numbers(1 - side) == std::vector{1.0}) {
      return Gate{Activation::gelu, &erf->input(0), std::numbers::sqrt2, 2};
    }
  }
  return std::nullopt;
}

/// The same times a constant.
std::optional<Gate> scaled_erf_gate(const Call& product) {
  for (std::size_t side = 0; side < 2; ++side) {
    std::optional<Gate> gate = erf_gate(product, side);
    const SharedTraced factor = product.any_input(1 - side);
    if (!gate || factor->elements.size() != 1 || !factor->is_constant()) continue;
    gate->height *= factor->elements[0].bias;
    return gate;
  }
  return std::nullopt;
}

std::optional<Gate> gate_at(const Call& call, std::size_t index) {
  if (std::optional<Call> sigmoid = call.maker(index, "Sigmoid")) {
    return Gate{Activation::silu, &sigmoid->input(0)};
  }
  const std::optional<Call> tanh = call.maker(index, "Tanh");
  if (std::optional<Call> smooth = tanh ? tanh->maker(0, "Softplus") : std::nullopt) {
    return Gate{Activation::mish, &smooth->input(0)};
  }
  const std::optional<Call> product = call.maker(index, "Mul");
  return product ? scaled_erf_gate(*product) : erf_gate(call, index);
}

}  // namespace

bool give_gated(Call& product) {
  Units& units = product.units();
  for (std::size_t side = 0; side < 2; ++side) {
    const std::optional<Gate> gate = gate_at(product, side);
    const SharedTraced x = product.any_input(1 - side);
    if (!gate || !x->flaw.empty() || x->shape != gate->sums->shape) continue;
    std::vector<double> factors;
    for (std::size_t at = 0; at < x->elements.size(); ++at) {
      units.spend(x->elements[at].terms);
      const std::optional<double> ratio = units.ratio(x->elements[at], gate->sums->elements[at]);
      if (ratio) factors.push_back(*ratio * gate->height / gate->stretch);
    }
    if (factors.size() < x->elements.size()) continue;
    const Traced gated = activated(units, times(units, *gate->sums, gate->stretch), gate->kind);
    product.give(rescaled(units, gated, factors, std::array{no_shift}));
    return true;
  }
  return false;
}

bool give_log_softmax(Call& difference) {
  std::optional<Call> total = difference.maker(1, "ReduceLogSumExp");
  if (!total || total->input(0).elements != difference.input(0).elements) return false;
  const std::vector<std::int64_t> axes = total->wholes("axes", 1);
  if (axes.size() != 1) return false;
  require_one_row(total->input(0), axes[0], false);
  give_activated(difference, Activation::log_softmax);
  return true;
}

Element index_of_highest(Units& units, const Elements& scores, std::span<const double> labels) {
  std::vector<double> indices(scores.size());
  std::iota(indices.begin(), indices.end(), 0.0);
  if (!labels.empty() && labels.size() != scores.size())
    throw Error("needs a label for each class");
  const Elements chosen =
      units.activate(bare_scores(units, scores, Activation::hardmax), Activation::hardmax);
  return units.sum(chosen, labels.empty() ? indices : labels);
}

std::span<const NamedOperator> activation_operators() {
  static constexpr auto table = std::to_array<NamedOperator>({
      {"ArgMax", arg_max},
      {"Celu", celu},
      {"Clip", clip},
      {"Elu", elu_operator},
      {"Gelu", gelu},
      {"HardSigmoid", hard_sigmoid},
      {"Hardmax", over_scores<Activation::hardmax>},
      {"LayerNormalization", layer_normalization},
      {"LeakyRelu", leaky_relu},
      {"LogSoftmax", over_scores<Activation::log_softmax>},
      {"Max", extreme<1>},
      {"Min", extreme<-1>},
      {"Mish", plain<Activation::mish>},
      {"PRelu", parametric_relu},
      {"Relu", plain<Activation::relu>},
      {"Selu", selu},
      {"Sigmoid", quick_or_precise<Activation::sigmoid, Activation::precise_sigmoid>},
      {"Softmax", over_scores<Activation::softmax>},
      {"Softplus", plain<Activation::softplus>},
      {"Tanh", quick_or_precise<Activation::tanh, Activation::precise_tanh>},
      {"Where", where},
  });
  return table;
}

}  // namespace veld::onnx
