#include "learn/pass.hpp"

#include <algorithm>
#include <numeric>

#include "learn/activations.hpp"
#include "learn/infer.hpp"

namespace veld {
namespace {

float slope_of_gated(Activation activation, float sum) {
  const float x = clamp(sum, negligible_exponent, -negligible_exponent);
  if (activation == Activation::gelu) return gelu_gate(x) + x * bell_curve(x);
  if (activation == Activation::mish) {
    const float gate = mish_gate(x);
    return gate + x * (1 - gate * gate) * precise_sigmoid(x);
  }
  const bool is_silu = activation == Activation::silu;
  const float gate = is_silu ? precise_sigmoid(x) : gelu_tanh_gate(x);
  const float steepness = is_silu ? 1 : gelu_tanh_linear + 3 * gelu_tanh_cubic * x * x;
  return gate + x * gate * (1 - gate) * steepness;
}

float mean_of_units(std::span<const float> values) {
  return std::accumulate(values.begin(), values.end(), 0.0F) / static_cast<float>(values.size());
}

float dot_of_units(std::span<const float> a, std::span<const float> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

void backpropagate_layer_norm(std::span<const float> sums, std::span<const float> outputs,
                              std::span<float> gradient) {
  const auto units = static_cast<float>(sums.size());
  const float mean = mean_of_units(sums);
  float squares = 0;
  for (const float sum : sums) squares += (sum - mean) * (sum - mean);
  const float deviation = sqrt(squares / units + layer_norm_epsilon);
  const float shift = mean_of_units(gradient);
  const float stretch = dot_of_units(outputs, gradient) / units;
  for (std::size_t unit = 0; unit < gradient.size(); ++unit) {
    gradient[unit] = (gradient[unit] - shift - outputs[unit] * stretch) / deviation;
  }
}

/// Whether its slope cannot be told from its outputs alone.
bool slope_needs_sums(Activation activation) {
  return is_gated(activation) || activation == Activation::layer_norm;
}

/// Turns the slopes by a layer's outputs into the slopes by its sums. `sums` may be empty unless
/// `slope_needs_sums`.
void backpropagate_activation(const Layer& layer, std::span<const float> sums,
                              std::span<const float> outputs, std::span<float> gradient) {
  const auto multiply_by = [&](std::span<const float> values, const auto& slope_at) {
    for (std::size_t unit = 0; unit < gradient.size(); ++unit)
      gradient[unit] *= slope_at(values[unit]);
  };
  const auto share_of = [](float power) { return exponential(max(power, negligible_exponent)); };
  const float leak = layer.leak;
  switch (layer.activation) {
    case Activation::linear:
      return;
    case Activation::relu:
      return multiply_by(outputs, [](float y) { return select(y > 0, 1, 0); });
    case Activation::leaky_relu:
      return multiply_by(outputs, [=](float y) { return select(y > 0, 1, leak); });
    case Activation::tanh:
    case Activation::precise_tanh:
      return multiply_by(outputs, [](float y) { return 1 - y * y; });
    case Activation::sigmoid:
    case Activation::precise_sigmoid:
      return multiply_by(outputs, [](float y) { return y * (1 - y); });
    case Activation::elu:
      return multiply_by(outputs, [=](float y) { return select(y > 0, 1, y + leak); });
    case Activation::softplus:
      return multiply_by(outputs, [&](float y) { return 1 - share_of(-y); });
    case Activation::clip:
      return multiply_by(outputs, [=](float y) { return select(both(y > -leak, y < 1), 1, 0); });
    case Activation::hardmax:
      return multiply_by(outputs, [](float /*y*/) { return 0.0F; });
    case Activation::silu:
    case Activation::gelu:
    case Activation::gelu_tanh:
    case Activation::mish:
      return multiply_by(sums, [&](float x) { return slope_of_gated(layer.activation, x); });
    case Activation::layer_norm:
      return backpropagate_layer_norm(sums, outputs, gradient);
    case Activation::softmax: {
      const float shared = dot_of_units(outputs, gradient);
      for (float& part : gradient) part -= shared;
      return multiply_by(outputs, [](float y) { return y; });
    }
    case Activation::log_softmax: {
      const float total = std::accumulate(gradient.begin(), gradient.end(), 0.0F);
      for (std::size_t unit = 0; unit < gradient.size(); ++unit) {
        gradient[unit] -= share_of(outputs[unit]) * total;
      }
    }
  }
}

void add_multiple(float factor, const float* from, float* to, std::size_t count) {
  for (std::size_t at = 0; at < count; ++at) to[at] += factor * from[at];
}

}  // namespace

Pass::Pass(const Network& network)
    : starts_{0, network.inputs()}, workspace_(workspace_size(network.layers)) {
  for (const Layer& layer : network.layers) starts_.push_back(starts_.back() + layer.outputs);
  columns_.resize(starts_.back() * most_rows);
  sums_.resize(columns_.size());
}

void Pass::run_layer(const Network& network, std::size_t layer, std::size_t rows, bool activates) {
  const std::size_t inputs = network.layers[layer].inputs;
  pointers_.clear();
  for (std::size_t unit = starts_[layer]; unit < starts_[layer + 2]; ++unit) {
    const bool is_sum = !activates && unit >= starts_[layer + 1];
    pointers_.push_back(&(is_sum ? sums_ : columns_)[unit * most_rows]);
  }
  infer(simd_, {.layers = {&network.layers[layer], 1},
                .inputs = {pointers_.data(), inputs},
                .outputs = std::span(pointers_).subspan(inputs),
                .count = rows,
                .workspace = workspace_,
                .activates = activates});
}

void Pass::forward(const Network& network, const Examples& examples,
                   std::span<const std::uint32_t> rows) {
  const std::size_t width = network.inputs();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t input = 0; input < width; ++input) {
      columns_[input * most_rows + row] = examples.inputs[rows[row] * width + input];
    }
  }
  for (std::size_t at = 0; at < network.layers.size(); ++at)
    run_layer(network, at, rows.size(), true);
}

std::span<const float> Pass::gather(const std::vector<float>& columns, std::size_t layer,
                                    std::size_t row, std::vector<float>& into) const {
  into.resize(starts_[layer + 1] - starts_[layer]);
  for (std::size_t unit = 0; unit < into.size(); ++unit) {
    into[unit] = columns[(starts_[layer] + unit) * most_rows + row];
  }
  return into;
}

void Pass::backpropagate(const Network& network, std::size_t layer, std::size_t row,
                         std::span<float> gradient) {
  const Layer& current = network.layers[layer];
  if (slope_needs_sums(current.activation)) gather(sums_, layer + 1, row, row_of_sums_);
  backpropagate_activation(current, row_of_sums_, row_, gradient);
}

double Pass::measure(const Network& network, const Examples& examples,
                     std::span<const std::uint32_t> rows, std::span<const float> units) {
  forward(network, examples, rows);
  double total = 0;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::span<const float> outputs = values(network.layers.size(), row);
    if (!examples.classes.empty()) {
      const auto chosen = std::max_element(outputs.begin(), outputs.end()) - outputs.begin();
      total += std::cmp_equal(chosen, examples.classes[rows[row]]) ? 1 : 0;
      continue;
    }
    for (std::size_t unit = 0; unit < outputs.size(); ++unit) {
      double error = outputs[unit] - examples.targets[rows[row] * outputs.size() + unit];
      if (!units.empty()) error *= units[unit];
      total += error * error;
    }
  }
  return total;
}

void Pass::find_slopes(const Network& network, const Examples& examples,
                       std::span<const std::uint32_t> rows, std::span<float> slopes) {
  // A gradient this small changes nothing, and its products would be slow subnormal numbers.
  constexpr float negligible = 1e-12F;
  forward(network, examples, rows);
  for (std::size_t at = 0; at < network.layers.size(); ++at) {
    if (slope_needs_sums(network.layers[at].activation)) run_layer(network, at, rows.size(), false);
  }
  std::fill(slopes.begin(), slopes.end(), 0.0F);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::span<const float> outputs = values(network.layers.size(), row);
    gradient_.assign(outputs.begin(), outputs.end());
    if (examples.classes.empty()) {
      add_multiple(-1, &examples.targets[rows[row] * gradient_.size()], gradient_.data(),
                   gradient_.size());
      backpropagate(network, network.layers.size() - 1, row, gradient_);
    } else {
      gradient_[examples.classes[rows[row]]] -= 1;  // the softmax and the logarithm cancel
    }

    float* end = slopes.data() + slopes.size();
    for (std::size_t at = network.layers.size(); at-- > 0;) {
      const Layer& layer = network.layers[at];
      float* const by_bias = end - layer.outputs;
      float* const by_weight = by_bias - layer.weights.size();
      const std::span<const float> inputs = values(at, row);
      earlier_gradient_.assign(layer.inputs, 0);
      for (std::size_t unit = 0; unit < layer.outputs; ++unit) {
        const float gradient = gradient_[unit];
        if (abs(gradient) < negligible) continue;
        const std::size_t first = unit * layer.inputs;
        by_bias[unit] += gradient;
        add_multiple(gradient, inputs.data(), by_weight + first, layer.inputs);
        if (at > 0)
          add_multiple(gradient, &layer.weights[first], earlier_gradient_.data(), layer.inputs);
      }
      if (at > 0) backpropagate(network, at - 1, row, earlier_gradient_);
      gradient_.swap(earlier_gradient_);
      end = by_weight;
    }
  }
}

}  // namespace veld
