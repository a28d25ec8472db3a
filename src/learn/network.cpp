
#include <algorithm>

#include "base/float_mode.hpp"
#include "expr/spelling.hpp"
#include "learn/activations.hpp"
#include "learn/infer.hpp"
#include "learn/method.hpp"
#include "veld/error.hpp"

namespace veld {
namespace {

std::string fault_of_depth(std::size_t layers) {
  if (layers >= 1 && layers <= max_layers) return {};
  return "the network has " + std::to_string(layers) + " layers; it may have 1 to " +
         std::to_string(max_layers);
}

std::string fault_of_width(std::size_t width, const char* what) {
  if (width >= 1 && width <= max_layer_width) return {};
  return "has " + std::to_string(width) + " " + what + "; it may have 1 to " +
         std::to_string(max_layer_width);
}

std::string fault_of_numbers(std::span<const float> numbers, std::size_t needed, const char* one,
                             const char* many) {
  if (numbers.size() != needed) {
    return "has " + std::to_string(numbers.size()) + " " + many + ", but its shape needs " +
           std::to_string(needed);
  }
  for (std::size_t at = 0; at < numbers.size(); ++at) {
    const float number = numbers[at];
    if (std::fabs(number) <= max_network_number) continue;
    const std::string where = " as " + std::string(one) + " " + std::to_string(at + 1);
    if (std::isnan(number)) return "has NaN" + where;
    return "has " + number_text(number) + where + "; the limit is " +
           number_text(max_network_number) + " either way";
  }
  return {};
}

std::string fault_of_layer(const Layer& layer) {
  std::string fault = fault_of_width(layer.inputs, "inputs");
  if (fault.empty()) fault = fault_of_width(layer.outputs, "outputs");
  if (fault.empty()) {
    fault = fault_of_numbers(layer.weights, std::size_t{layer.inputs} * layer.outputs, "weight",
                             "weights");
  }
  if (fault.empty()) fault = fault_of_numbers(layer.biases, layer.outputs, "bias", "biases");
  if (!fault.empty()) return fault;
  if (static_cast<std::size_t>(layer.activation) >= activation_names.size()) {
    return "has an activation that Veld does not know";
  }
  const float most = layer.activation == Activation::elu ? max_network_number : 1;
  if (layer.leak >= 0 && layer.leak <= most) return {};
  return "has a leak of " + number_text(layer.leak) + "; it must be from 0 to " + number_text(most);
}

bool rectifies(Activation kind) {
  return kind == Activation::relu || kind == Activation::leaky_relu || kind == Activation::elu ||
         kind == Activation::softplus || is_gated(kind);
}

}  // namespace

std::string fault_of(const Network& network) {
  const std::vector<Layer>& layers = network.layers;
  for (std::size_t at = 0; at < layers.size(); ++at) {
    std::string fault = fault_of_layer(layers[at]);
    if (fault.empty() && at > 0 && layers[at].inputs != layers[at - 1].outputs) {
      fault = "takes " + std::to_string(layers[at].inputs) + " inputs, but layer " +
              std::to_string(at) + " gives " + std::to_string(layers[at - 1].outputs);
    }
    if (!fault.empty()) return "layer " + std::to_string(at + 1) + " " + fault;
  }
  return fault_of_depth(layers.size());
}

std::string shape_of(const Network& network) {
  std::string shape = std::to_string(network.inputs());
  for (const Layer& layer : network.layers) shape.append("-").append(std::to_string(layer.outputs));
  return shape;
}

std::vector<float> evaluate(const Network& network, std::span<const float> inputs) {
  const StandardFloatMode float_mode;
  require_sound(network);
  if (inputs.size() != network.inputs()) {
    throw Error("the network takes " + std::to_string(network.inputs()) + " inputs, not " +
                std::to_string(inputs.size()));
  }
  std::vector<std::array<float, max_lanes>> values(std::max(network.inputs(), network.outputs()));
  std::vector<float*> columns(values.size());
  for (std::size_t at = 0; at < values.size(); ++at) columns[at] = values[at].data();
  for (std::size_t at = 0; at < inputs.size(); ++at) values[at][0] = inputs[at];
  std::vector<float> workspace(workspace_size(network.layers));
  infer(choose_simd({}), {.layers = network.layers,
                          .inputs = {columns.data(), network.inputs()},
                          .outputs = {columns.data(), network.outputs()},
                          .count = 1,
                          .workspace = workspace});
  std::vector<float> outputs(network.outputs());
  for (std::size_t at = 0; at < outputs.size(); ++at) outputs[at] = values[at][0];
  return outputs;
}

Network random_network(std::span<const std::uint32_t> sizes, Activation hidden, std::uint64_t seed,
                       Activation last) {
  const StandardFloatMode float_mode;
  const std::size_t depth = sizes.empty() ? 0 : sizes.size() - 1;
  if (const std::string fault = fault_of_depth(depth); !fault.empty()) throw Error(fault);
  for (std::size_t at = 0; at < sizes.size(); ++at) {
    const std::string fault = fault_of_width(sizes[at], at == 0 ? "inputs" : "outputs");
    if (!fault.empty()) throw Error("layer " + std::to_string(at == 0 ? 1 : at) + " " + fault);
  }
  Network network;
  for (std::size_t at = 0; at < depth; ++at) {
    Layer& layer = network.layers.emplace_back();
    layer.inputs = sizes[at];
    layer.outputs = sizes[at + 1];
    layer.activation = at + 1 < depth ? hidden : last;
    if (layer.activation == Activation::elu || layer.activation == Activation::clip) layer.leak = 1;
    // He's and Glorot's ranges, which keep a signal about as strong from layer to layer.
    const float range =
        std::sqrt(6 / to_real(layer.inputs + (rectifies(layer.activation) ? 0 : layer.outputs)));
    Rng rng = rng_for(seed, Draw::weights, at);
    layer.weights.resize(std::size_t{layer.inputs} * layer.outputs);
    for (float& weight : layer.weights) weight = (rng.share() * 2 - 1) * range;
    layer.biases.resize(layer.outputs);
  }
  return network;
}

}  // namespace veld
