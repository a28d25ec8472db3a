#include "learn/pass.hpp"

#include <algorithm>
#include <utility>

#include "learn/infer.hpp"
#include "learn/slopes.hpp"
#include "math/real.hpp"

namespace veld {
namespace {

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

void Pass::undo(const Network& network, std::size_t layer, std::size_t row,
                std::span<float> blame) {
  const Layer& undone = network.layers[layer];
  if (slope_needs_sums(undone.activation)) gather(sums_, layer + 1, row, row_of_sums_);
  undo_activation(undone, row_of_sums_, row_, blame);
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
  // Blame this small changes nothing, and its products would be slow subnormal numbers.
  constexpr float negligible = 1e-12F;
  forward(network, examples, rows);
  for (std::size_t at = 0; at < network.layers.size(); ++at) {
    if (slope_needs_sums(network.layers[at].activation)) run_layer(network, at, rows.size(), false);
  }
  std::fill(slopes.begin(), slopes.end(), 0.0F);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::span<const float> outputs = values(network.layers.size(), row);
    blame_.assign(outputs.begin(), outputs.end());
    if (examples.classes.empty()) {
      add_multiple(-1, &examples.targets[rows[row] * blame_.size()], blame_.data(), blame_.size());
      undo(network, network.layers.size() - 1, row, blame_);
    } else {
      blame_[examples.classes[rows[row]]] -= 1;  // the softmax and the logarithm cancel
    }

    float* end = slopes.data() + slopes.size();
    for (std::size_t at = network.layers.size(); at-- > 0;) {
      const Layer& layer = network.layers[at];
      float* const by_bias = end - layer.outputs;
      float* const by_weight = by_bias - layer.weights.size();
      const std::span<const float> inputs = values(at, row);
      earlier_blame_.assign(layer.inputs, 0);
      for (std::size_t unit = 0; unit < layer.outputs; ++unit) {
        const float blame = blame_[unit];
        if (abs(blame) < negligible) continue;
        const std::size_t first = unit * layer.inputs;
        by_bias[unit] += blame;
        add_multiple(blame, inputs.data(), by_weight + first, layer.inputs);
        if (at > 0) add_multiple(blame, &layer.weights[first], earlier_blame_.data(), layer.inputs);
      }
      if (at > 0) undo(network, at - 1, row, earlier_blame_);
      blame_.swap(earlier_blame_);
      end = by_weight;
    }
  }
}

}  // namespace veld
