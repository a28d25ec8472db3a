// Small dense neural networks, as plain data. docs/networks.md is their manual.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace veld {

/// The most inputs, and the most outputs, of one layer.
inline constexpr std::size_t max_layer_width = 1024;
inline constexpr std::size_t max_layers = 16;
/// No weight is larger than this. Inputs and sums are clamped to it, so no output is ever NaN.
inline constexpr float max_network_number = 1e9F;

/// docs/networks.md has their formulas.
enum class Activation {
  linear,
  relu,
  leaky_relu,
  tanh,
  sigmoid,
  softmax,
  elu,
  silu,
  gelu,
  gelu_tanh,
  softplus,
  mish,
  clip,
  log_softmax,
  hardmax,
  layer_norm,
  precise_tanh,
  precise_sigmoid
};

/// As scenes and the command line spell them, in the order of `Activation`.
inline constexpr std::array<std::string_view, 18> activation_names{
    "linear", "relu",        "leaky-relu", "tanh",       "sigmoid",      "softmax",
    "elu",    "silu",        "gelu",       "gelu-tanh",  "softplus",     "mish",
    "clip",   "log-softmax", "hardmax",    "layer-norm", "precise-tanh", "precise-sigmoid"};

/// Those that a scene or the command line can give to the inner layers of a new network.
inline constexpr std::array hidden_activations{
    Activation::tanh,       Activation::relu,     Activation::sigmoid,
    Activation::leaky_relu, Activation::elu,      Activation::silu,
    Activation::gelu,       Activation::softplus, Activation::mish};

/// Gives `activation(weights * input + biases)`.
struct Layer {
  std::uint32_t inputs = 0;
  std::uint32_t outputs = 0;
  Activation activation = Activation::linear;
  std::vector<float> weights{};  ///< A row of `inputs` for each output, as in PyTorch.
  std::vector<float> biases{};   ///< One for each output.
  /// What passes below zero. It is the slope of `leaky_relu`, and `elu` and `clip` go down to
  /// `-leak`; their usual forms have 1. It is from 0 to 1, but for `elu` it may be more.
  float leak = 0.01F;

  friend bool operator==(const Layer&, const Layer&) = default;
};

struct Network {
  std::vector<Layer> layers{};

  [[nodiscard]] std::size_t inputs() const { return layers.empty() ? 0 : layers.front().inputs; }
  [[nodiscard]] std::size_t outputs() const { return layers.empty() ? 0 : layers.back().outputs; }

  friend bool operator==(const Network&, const Network&) = default;
};

/// Empty if the network is sound. Otherwise it names the first wrong shape, weight that is not
/// finite, or limit that is passed, as in "layer 2 takes 16 inputs, but layer 1 gives 32".
[[nodiscard]] std::string fault_of(const Network& network);

/// The width of the input and of each layer, as in "16-32-32-4".
[[nodiscard]] std::string shape_of(const Network& network);

/// The outputs for one agent, with the same bits as in a world. An input that is NaN counts as 0.
/// Throws `Error` for a network with a fault, or the wrong number of inputs.
[[nodiscard]] std::vector<float> evaluate(const Network& network, std::span<const float> inputs);

/// A network to start training from. `sizes` are the widths of the input and of each layer.
/// Throws `Error` for fewer than two, and past the limits.
[[nodiscard]] Network random_network(std::span<const std::uint32_t> sizes, Activation hidden,
                                     std::uint64_t seed, Activation last = Activation::linear);

}  // namespace veld
