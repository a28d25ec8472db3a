// A network as the textbook has it, in doubles and with the C library's functions.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>
#include <vector>

#include "veld/network.hpp"

namespace veld::textbook {

inline double activated(const Layer& layer, double sum) {
  switch (layer.activation) {
    case Activation::relu:
      return std::max(sum, 0.0);
    case Activation::leaky_relu:
      return sum > 0 ? sum : sum * layer.leak;
    case Activation::tanh:
    case Activation::precise_tanh:
      return std::tanh(sum);
    case Activation::sigmoid:
    case Activation::precise_sigmoid:
      return 1 / (1 + std::exp(-sum));
    case Activation::elu:
      return sum > 0 ? sum : std::expm1(sum) * layer.leak;
    case Activation::silu:
      return sum / (1 + std::exp(-sum));
    case Activation::gelu:
      return sum * std::erfc(-sum / std::numbers::sqrt2) / 2;
    case Activation::gelu_tanh:
      return sum *
             (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (sum + 0.044715 * sum * sum * sum))) /
             2;
    case Activation::softplus:
      return std::log1p(std::exp(sum));
    case Activation::mish:
      return sum * std::tanh(std::log1p(std::exp(sum)));
    case Activation::clip:
      return std::clamp<double>(sum, -layer.leak, 1);
    default:
      return sum;
  }
}

/// For the activations that take a whole layer at once.
inline void activate_together(Activation activation, std::vector<double>& sums) {
  const auto count = static_cast<double>(sums.size());
  const double mean = std::accumulate(sums.begin(), sums.end(), 0.0) / count;
  const auto highest = std::max_element(sums.begin(), sums.end());
  double total = 0;
  double variance = 0;
  for (const double sum : sums) {
    total += std::exp(sum);
    variance += (sum - mean) * (sum - mean) / count;
  }
  for (double& sum : sums) {
    if (activation == Activation::softmax) sum = std::exp(sum) / total;
    if (activation == Activation::log_softmax) sum -= std::log(total);
    if (activation == Activation::hardmax) sum = &sum == &*highest ? 1 : 0;
    if (activation == Activation::layer_norm) sum = (sum - mean) / std::sqrt(variance + 1e-5);
  }
}

inline std::vector<double> outputs_of(const Network& network, std::span<const float> inputs) {
  std::vector<double> values(inputs.begin(), inputs.end());
  for (const Layer& layer : network.layers) {
    std::vector<double> next;
    for (std::size_t unit = 0; unit < layer.outputs; ++unit) {
      const float* const weights = &layer.weights[unit * layer.inputs];
      const double sum = std::inner_product(values.begin(), values.end(), weights, 0.0);
      next.push_back(activated(layer, sum + layer.biases[unit]));
    }
    activate_together(layer.activation, next);
    values = next;
  }
  return values;
}

/// With biases that are not 0, and widths that no vector divides.
inline Network sample(Activation hidden, Activation last) {
  Network network = random_network(std::array{5U, 11U, 6U, 3U}, hidden, 7, last);
  for (Layer& layer : network.layers) {
    layer.leak = 0.2F;
    for (std::size_t at = 0; at < layer.outputs; ++at) layer.biases[at] = layer.weights[at] / 2;
  }
  return network;
}

inline constexpr auto all_activations = [] {
  std::array<Activation, activation_names.size()> all{};
  for (std::size_t at = 0; at < all.size(); ++at) all[at] = static_cast<Activation>(at);
  return all;
}();

}  // namespace veld::textbook
