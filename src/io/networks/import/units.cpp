#include "io/networks/import/units.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "veld/error.hpp"

namespace veld::onnx {
namespace {

void require_width(std::size_t width) {
  if (width <= max_layer_width) return;
  throw Error(fmt::format("is {} wide; the limit is {}", width, max_layer_width));
}

bool acts_on_all_at_once(Activation kind) {
  return kind == Activation::softmax || kind == Activation::log_softmax ||
         kind == Activation::hardmax || kind == Activation::layer_norm;
}

bool is_identity(const Layer& layer) {
  if (layer.inputs != layer.outputs) return false;
  for (std::size_t at = 0; at < layer.weights.size(); ++at) {
    if (layer.weights[at] != (at % (layer.inputs + 1) == 0 ? 1.0F : 0.0F)) return false;
  }
  return std::ranges::all_of(layer.biases, [](float bias) { return bias == 0; });
}

bool any_is_weighed(const Elements& elements) {
  return std::ranges::any_of(elements, [](Element element) { return element.weighed; });
}

}  // namespace

void Units::spend(std::size_t numbers) {
  budget_ -= std::min(numbers, budget_);
  if (budget_ == 0) throw Error("makes far more numbers than the model has weights");
}

Elements Units::add_group(Group group) {
  require_width(group.width);
  spend(4 * group.width);
  group.first_unit = group_of_.size();
  Elements units;
  for (std::size_t at = 0; at < group.width; ++at) {
    units.push_back({.first_term = static_cast<std::uint32_t>(terms_.size()), .terms = 1});
    terms_.push_back({static_cast<std::uint32_t>(group_of_.size()), 1});
    group_of_.push_back(static_cast<std::uint32_t>(groups_.size()));
  }
  term_of_.resize(group_of_.size());
  groups_.push_back(std::move(group));
  return units;
}

Elements Units::add_input(std::size_t width) { return add_group({.width = width}); }

Elements Units::add_layer_group(Elements sums, Activation activation, float leak) {
  for (const Element sum : sums) spend(sum.terms);
  std::set<std::size_t> sources;
  add_sources(sums, sources);
  if (sources.empty()) throw Error("does not depend on the model's inputs");
  const std::size_t depth = groups_[*sources.begin()].depth;
  if (std::ranges::any_of(sources, [&](std::size_t one) { return groups_[one].depth != depth; })) {
    throw Error("joins different layers, as a skip connection does; a layer reads only the last");
  }
  if (depth == max_layers + 1) {  // the last may yet turn out to be needless
    throw Error(fmt::format("comes after more than {} layers, which is the limit", max_layers));
  }
  const std::size_t width = sums.size();
  return add_group({depth + 1, width, std::move(sums), activation, leak});
}

Element Units::sum(std::span<const Element> elements, std::span<const double> weights) {
  Element total{.bias = no_shift, .first_term = static_cast<std::uint32_t>(terms_.size())};
  for (std::size_t at = 0; at < elements.size(); ++at) {
    const Element element = elements[at];
    spend(std::max<std::size_t>(element.terms, 1));
    if (element.bias != 0) total.bias += element.bias * weights[at];
    total.weighed |= element.weighed;
    for (std::size_t i = 0; i < element.terms; ++i) {
      const auto [unit, weight] = terms_[element.first_term + i];
      std::uint32_t& place = term_of_[unit];
      if (place < total.first_term) {
        place = static_cast<std::uint32_t>(terms_.size());
        terms_.push_back({unit, no_shift});
      }
      terms_[place].weight += weight * weights[at];
    }
  }
  require_width(terms_.size() - total.first_term);
  total.terms = static_cast<std::uint16_t>(terms_.size() - total.first_term);
  return total;
}

Element Units::scaled(Element element, double factor, double shift) {
  if (factor != 1) element = sum({&element, 1}, {&factor, 1});
  element.bias += shift;
  return element;
}

/// A large mean that is folded into a layer drowns the rest in rounding, so it is taken off first,
/// by a layer of its own.
Elements Units::centred(Elements elements) {
  constexpr double largest_folded = 16;
  const auto is_scaled_unit = [](Element one) { return one.terms == 1 && !one.weighed; };
  if (!std::ranges::all_of(elements, is_scaled_unit) ||
      std::ranges::none_of(elements,
                           [](Element one) { return std::abs(one.bias) > largest_folded; })) {
    return elements;
  }
  std::vector<double> factors;
  for (Element& element : elements) {
    const double weight = terms_of(element)[0].weight;
    factors.push_back(std::abs(element.bias) < std::abs(weight) * max_network_number ? weight : 1);
    element = scaled(element, 1 / factors.back());
  }
  elements = add_layer_group(std::move(elements), Activation::linear, Layer().leak);
  for (std::size_t at = 0; at < elements.size(); ++at)
    elements[at] = scaled(elements[at], factors[at]);
  return elements;
}

Elements Units::activate(Elements sums, Activation activation, float leak) {
  return add_layer_group(centred(std::move(sums)), activation, leak);
}

Elements Units::weigh(Elements elements, std::span<const double> weights) {
  const std::size_t width = elements.size();
  require_width(width);
  require_width(weights.size() / width);
  elements = any_is_weighed(elements) ? activate(std::move(elements), Activation::linear)
                                      : centred(std::move(elements));
  Elements results;
  for (; weights.size() >= width; weights = weights.subspan(width)) {
    results.push_back(sum(elements, weights.first(width)));
    results.back().weighed = !results.back().is_constant();
  }
  return results;
}

std::optional<double> Units::ratio(Element a, Element b) const {
  if (a.terms != b.terms || a.is_constant()) return std::nullopt;
  const std::span<const Term> of_a = terms_of(a);
  const std::span<const Term> of_b = terms_of(b);
  double along = a.bias * b.bias;
  double square = b.bias * b.bias;
  for (std::size_t at = 0; at < of_a.size(); ++at) {
    along += of_a[at].weight * of_b[at].weight;
    square += of_b[at].weight * of_b[at].weight;
  }
  const double factor = square == 0 ? 1 : along / square;
  const auto agrees = [&](double x, double y) {
    return std::abs(x - y * factor) <= 1e-9 * std::abs(x);
  };
  const bool all_agree = std::ranges::equal(
      of_a, of_b, [&](Term x, Term y) { return x.unit == y.unit && agrees(x.weight, y.weight); });
  return all_agree && agrees(a.bias, b.bias) ? std::optional(factor) : std::nullopt;
}

Elements Units::sums_behind(const Elements& elements, Activation activation) const {
  if (elements.empty() || elements[0].is_constant()) return {};
  const Group& group = groups_[group_of_[terms_of(elements[0])[0].unit]];
  if (group.activation != activation || group.width != elements.size()) return {};
  for (std::size_t at = 0; at < elements.size(); ++at) {
    if (elements[at].terms != 1 || elements[at].bias != 0 || elements[at].weighed) return {};
    const Term term = terms_of(elements[at])[0];
    if (term.unit != group.first_unit + at || term.weight != 1) return {};
  }
  return group.sums;
}

void Units::add_sources(const Elements& sums, std::set<std::size_t>& groups) const {
  std::size_t last = groups_.size();
  for (const Element sum : sums) {
    for (const Term& term : terms_of(sum)) {
      if (group_of_[term.unit] != last) groups.insert(last = group_of_[term.unit]);
    }
  }
}

std::set<std::size_t> Units::sources_of(const std::set<std::size_t>& groups) const {
  std::set<std::size_t> sources;
  for (const std::size_t group : groups) add_sources(groups_[group].sums, sources);
  return sources;
}

std::set<std::size_t> Units::inputs_of(const Elements& outputs) const {
  std::set<std::size_t> inputs;
  std::set<std::size_t> groups;
  for (add_sources(outputs, groups); !groups.empty(); groups = sources_of(groups)) {
    for (const std::size_t group : groups) {
      if (groups_[group].depth == 0) inputs.insert(group);
    }
  }
  return inputs;
}

Layer Units::to_layer(std::span<const std::size_t> sources,
                      const std::set<std::size_t>& groups) const {
  std::map<std::size_t, std::size_t> first_column;
  std::size_t inputs = 0;
  for (const std::size_t source : sources) {
    first_column[source] = inputs;
    inputs += groups_[source].width;
  }
  require_width(inputs);
  const Group& first = groups_[*groups.begin()];
  Layer layer{.inputs = static_cast<std::uint32_t>(inputs),
              .activation = first.activation,
              .leak = first.leak};
  for (const std::size_t number : groups) {
    const Group& group = groups_[number];
    if (&group != &first && (group.activation != first.activation || group.leak != first.leak ||
                             acts_on_all_at_once(first.activation))) {
      throw Error("has branches side by side whose activations cannot be one layer's");
    }
    require_width(layer.outputs + group.width);
    layer.weights.resize((layer.outputs + group.width) * inputs);
    for (const Element sum : group.sums) {
      for (const auto [unit, weight] : terms_of(sum)) {
        const std::size_t column =
            first_column[group_of_[unit]] + unit - groups_[group_of_[unit]].first_unit;
        layer.weights[layer.outputs * inputs + column] = static_cast<float>(weight);
      }
      layer.biases.push_back(static_cast<float>(sum.bias));
      ++layer.outputs;
    }
  }
  return layer;
}

Network Units::to_network(std::span<const std::size_t> inputs, const Elements& outputs) {
  static_cast<void>(add_layer_group(outputs, Activation::linear, Layer().leak));
  std::set<std::size_t> groups{groups_.size() - 1};
  std::vector<Layer> layers(groups_.back().depth);
  for (std::size_t at = layers.size() - 1; at > 0; --at) {
    const std::set<std::size_t> sources = sources_of(groups);
    layers[at] = to_layer(std::vector(sources.begin(), sources.end()), groups);
    groups = sources;
  }
  layers[0] = to_layer(inputs, groups);
  if (layers.size() > 1 && !any_is_weighed(outputs) && is_identity(layers.back()))
    layers.pop_back();
  return {std::move(layers)};
}

}  // namespace veld::onnx
