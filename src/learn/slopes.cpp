#include "learn/slopes.hpp"

#include <numeric>

#include "learn/activations.hpp"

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

void undo_layer_norm(std::span<const float> sums, std::span<const float> outputs,
                     std::span<float> blame) {
  const auto units = static_cast<float>(sums.size());
  const float mean = mean_of_units(sums);
  float squares = 0;
  for (const float sum : sums) squares += (sum - mean) * (sum - mean);
  const float deviation = sqrt(squares / units + layer_norm_epsilon);
  const float shift = mean_of_units(blame);
  const float stretch = dot_of_units(outputs, blame) / units;
  for (std::size_t unit = 0; unit < blame.size(); ++unit) {
    blame[unit] = (blame[unit] - shift - outputs[unit] * stretch) / deviation;
  }
}

}  // namespace

bool slope_needs_sums(Activation activation) {
  return is_gated(activation) || activation == Activation::layer_norm;
}

void undo_activation(const Layer& layer, std::span<const float> sums,
                     std::span<const float> outputs, std::span<float> blame) {
  const auto multiply_by = [&](std::span<const float> values, const auto& slope_at) {
    for (std::size_t unit = 0; unit < blame.size(); ++unit) blame[unit] *= slope_at(values[unit]);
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
      return undo_layer_norm(sums, outputs, blame);
    case Activation::softmax: {
      const float shared = dot_of_units(outputs, blame);
      for (float& part : blame) part -= shared;
      return multiply_by(outputs, [](float y) { return y; });
    }
    case Activation::log_softmax: {
      const float total = std::accumulate(blame.begin(), blame.end(), 0.0F);
      for (std::size_t unit = 0; unit < blame.size(); ++unit) {
        blame[unit] -= share_of(outputs[unit]) * total;
      }
    }
  }
}

}  // namespace veld
