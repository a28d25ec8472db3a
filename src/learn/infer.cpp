// One agent is in each lane, and each sum runs from the bias through the inputs in order. So the
// bits do not depend on the width of a vector.
#include "learn/infer.hpp"

#include <algorithm>

#include "learn/activations.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "learn/infer.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

// Eight sums under way at once keep the adders busy, and fit in the registers.
constexpr std::size_t vectors_at_once = lane_count == max_lanes ? 1 : 2;
constexpr std::size_t units_at_once = 8 / vectors_at_once;
constexpr std::size_t agents_at_once = vectors_at_once * lane_count;

Lanes bounded(Lanes value) { return clamp<Lanes>(value, -max_network_number, max_network_number); }

/// `from` and `to` hold `agents_at_once` numbers for each unit.
template <std::size_t Units>
void weigh(const Layer& layer, std::size_t first_unit, const float* from, float* to) {
  const std::size_t inputs = layer.inputs;
  const float* const weights = &layer.weights[first_unit * inputs];
  Lanes sums[Units * vectors_at_once];
  HWY_UNROLL(8)
  for (std::size_t sum = 0; sum < Units * vectors_at_once; ++sum) {
    sums[sum] = layer.biases[first_unit + sum / vectors_at_once];
  }
  for (std::size_t input = 0; input < inputs; ++input) {
    HWY_UNROLL(8)
    for (std::size_t sum = 0; sum < Units * vectors_at_once; ++sum) {
      const Lanes value = load(from + input * agents_at_once + sum % vectors_at_once * lane_count);
      sums[sum] = sums[sum] + value * weights[sum / vectors_at_once * inputs + input];
    }
  }
  HWY_UNROLL(8)
  for (std::size_t sum = 0; sum < Units * vectors_at_once; ++sum) {
    store(sums[sum], to + first_unit * agents_at_once + sum * lane_count);
  }
}

// These five take the units of one vector of agents together.

Lanes highest_of(const float* first, const float* end) {
  Lanes top = load(first);
  for (const float* at = first; at < end; at += agents_at_once) top = max(top, load(at));
  return top;
}

void softmax(float* first, const float* end) {
  const Lanes top = highest_of(first, end);
  Lanes total = 0.0F;
  for (float* at = first; at < end; at += agents_at_once) {
    const Lanes share = exponential(max(load(at) - top, negligible_exponent));
    store(share, at);
    total = total + share;
  }
  for (float* at = first; at < end; at += agents_at_once) store(load(at) / total, at);
}

void log_softmax(float* first, const float* end) {
  const Lanes top = highest_of(first, end);
  Lanes total = 0.0F;
  for (const float* at = first; at < end; at += agents_at_once) {
    total = total + exponential(max(load(at) - top, negligible_exponent));
  }
  const Lanes excess = logarithm(total);
  for (float* at = first; at < end; at += agents_at_once)
    store(bounded(load(at) - top - excess), at);
}

void hardmax(float* first, const float* end) {
  const Lanes top = highest_of(first, end);
  Lanes left = 1.0F;  // so that only the first of equals wins
  for (float* at = first; at < end; at += agents_at_once) {
    const Lanes share = select_or_zero(load(at) == top, left);
    store(share, at);
    left = left - share;
  }
}

void layer_norm(float* first, const float* end) {
  Lanes units = 0.0F;
  Lanes total = 0.0F;
  for (float* at = first; at < end; at += agents_at_once) {
    store(bounded(load(at)), at);
    total = total + load(at);
    units = units + 1.0F;
  }
  const Lanes mean = total / units;
  Lanes squares = 0.0F;
  for (float* at = first; at < end; at += agents_at_once) {
    store(load(at) - mean, at);
    squares = squares + load(at) * load(at);
  }
  const Lanes deviation = sqrt(squares / units + layer_norm_epsilon);
  for (float* at = first; at < end; at += agents_at_once) store(load(at) / deviation, at);
}

template <void (*Together)(float*, const float*)>
void activate_together(float* sums, const float* end) {
  for (std::size_t lane = 0; lane < agents_at_once; lane += lane_count) Together(sums + lane, end);
}

template <Activation Kind>
VELD_INLINE Lanes activated(Lanes x, float leak) {
  if constexpr (Kind == Activation::linear) return bounded(x);
  if constexpr (Kind == Activation::relu) return clamp<Lanes>(x, 0.0F, max_network_number);
  if constexpr (Kind == Activation::leaky_relu) return bounded(max(x, x * leak));
  if constexpr (Kind == Activation::tanh) return hyperbolic_tangent(x);
  if constexpr (Kind == Activation::sigmoid) return hyperbolic_tangent(x * 0.5F) * 0.5F + 0.5F;
  if constexpr (Kind == Activation::precise_tanh) return precise_tanh(x);
  if constexpr (Kind == Activation::precise_sigmoid) return precise_sigmoid(x);
  if constexpr (Kind == Activation::clip) return clamp<Lanes>(x, -leak, 1.0F);
  if constexpr (Kind == Activation::elu) return elu(bounded(x), leak);
  if constexpr (Kind == Activation::softplus) return softplus(bounded(x));
  if constexpr (is_gated(Kind)) {
    x = clamp<Lanes>(x, negligible_exponent, max_network_number);
    return x * gate_of<Kind>(x);
  }
}

template <Activation Kind>
void activate_each(float* sums, const float* end, float leak) {
  for (float* at = sums; at < end; at += lane_count) store(activated<Kind>(load(at), leak), at);
}

void activate(const Layer& layer, float* sums) {
  const float* const end = sums + layer.outputs * agents_at_once;
  switch (layer.activation) {
    case Activation::linear:
      return activate_each<Activation::linear>(sums, end, layer.leak);
    case Activation::relu:
      return activate_each<Activation::relu>(sums, end, layer.leak);
    case Activation::leaky_relu:
      return activate_each<Activation::leaky_relu>(sums, end, layer.leak);
    case Activation::tanh:
      return activate_each<Activation::tanh>(sums, end, layer.leak);
    case Activation::sigmoid:
      return activate_each<Activation::sigmoid>(sums, end, layer.leak);
    case Activation::precise_tanh:
      return activate_each<Activation::precise_tanh>(sums, end, layer.leak);
    case Activation::precise_sigmoid:
      return activate_each<Activation::precise_sigmoid>(sums, end, layer.leak);
    case Activation::elu:
      return activate_each<Activation::elu>(sums, end, layer.leak);
    case Activation::silu:
      return activate_each<Activation::silu>(sums, end, layer.leak);
    case Activation::gelu:
      return activate_each<Activation::gelu>(sums, end, layer.leak);
    case Activation::gelu_tanh:
      return activate_each<Activation::gelu_tanh>(sums, end, layer.leak);
    case Activation::softplus:
      return activate_each<Activation::softplus>(sums, end, layer.leak);
    case Activation::mish:
      return activate_each<Activation::mish>(sums, end, layer.leak);
    case Activation::clip:
      return activate_each<Activation::clip>(sums, end, layer.leak);
    case Activation::softmax:
      return activate_together<softmax>(sums, end);
    case Activation::log_softmax:
      return activate_together<log_softmax>(sums, end);
    case Activation::hardmax:
      return activate_together<hardmax>(sums, end);
    case Activation::layer_norm:
      return activate_together<layer_norm>(sums, end);
  }
}

void infer(const Inference& inference) {
  const auto& [layers, inputs, outputs, count, workspace, activates] = inference;
  alignas(64) float on_stack[2 * widest_on_stack * agents_at_once];
  const std::span<float> values = workspace.empty() ? std::span<float>(on_stack) : workspace;
  for (std::size_t first = 0; first < count; first += agents_at_once) {
    float* from = values.data();
    float* to = from + values.size() / 2;
    for (std::size_t at = 0; at < inputs.size() * agents_at_once; at += lane_count) {
      const Lanes value = load(inputs[at / agents_at_once] + first + at % agents_at_once);
      store(select_or_zero(abs(value) <= infinity, bounded(value)), from + at);
    }
    for (const Layer& layer : layers) {
      std::size_t unit = 0;
      for (; unit + units_at_once <= layer.outputs; unit += units_at_once) {
        weigh<units_at_once>(layer, unit, from, to);
      }
      for (; unit < layer.outputs; ++unit) weigh<1>(layer, unit, from, to);
      if (activates) activate(layer, to);
      std::swap(from, to);
    }
    for (std::size_t at = 0; at < outputs.size() * agents_at_once; at += lane_count) {
      store(load(from + at), outputs[at / agents_at_once] + first + at % agents_at_once);
    }
  }
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
std::size_t veld::workspace_size(std::span<const Layer> layers) {
  std::size_t widest = 0;
  for (const Layer& layer : layers)
    widest = std::max<std::size_t>({widest, layer.inputs, layer.outputs});
  return widest > widest_on_stack ? 2 * widest * max_lanes : 0;
}

void veld::infer(Simd simd, const Inference& inference) { VELD_DISPATCH(simd, infer)(inference); }
#endif
