#include "learn/optimiser.hpp"

#include <algorithm>

#include "base/exponential.hpp"

namespace veld {

std::size_t parameter_count(const Network& network) {
  std::size_t count = 0;
  for (const Layer& layer : network.layers) count += layer.weights.size() + layer.biases.size();
  return count;
}

std::vector<float> parameters_of(const Network& network) {
  std::vector<float> parameters;
  for (const Layer& layer : network.layers) {
    parameters.insert(parameters.end(), layer.weights.begin(), layer.weights.end());
    parameters.insert(parameters.end(), layer.biases.begin(), layer.biases.end());
  }
  return parameters;
}

void set_parameters(Network& network, std::span<const float> parameters) {
  for (Layer& layer : network.layers) {
    for (std::vector<float>* part : {&layer.weights, &layer.biases}) {
      std::copy_n(parameters.begin(), part->size(), part->begin());
      parameters = parameters.subspan(part->size());
    }
  }
}

Optimiser Optimiser::starting_at(const Network& network) {
  Optimiser optimiser{parameters_of(network)};
  optimiser.state.resize(optimiser.state.size() * 3);
  return optimiser;
}

void Optimiser::descend(std::span<const float> slopes, float rate, float patience) {
  constexpr float slope_fading = 0.1F;
  constexpr float square_fading = 0.001F;
  constexpr float negligible = 1e-15F;  // below this a mean would fade into slow subnormal numbers

  // The means start at 0, so at first they hold only a part of what they stand for.
  const auto age = static_cast<float>(++changes);
  const float slope_part = 1 - exponential(-slope_fading * age);
  const float square_part = 1 - exponential(-square_fading * age);
  const float stride = rate / (1 + age / patience) * sqrt(square_part) / slope_part;

  const float slope_share = 1 - exponential(-slope_fading);
  const float square_share = 1 - exponential(-square_fading);
  const std::size_t count = slopes.size();
  for (std::size_t at = 0; at < count; ++at) {
    float& mean = state[count + at];
    float& square = state[2 * count + at];
    mean += (slopes[at] - mean) * slope_share;
    mean = select(abs(mean) < negligible, 0, mean);
    square += (slopes[at] * slopes[at] + negligible * negligible - square) * square_share;
    state[at] -= stride * mean / (sqrt(square) + 1e-8F);
  }
}

}  // namespace veld
