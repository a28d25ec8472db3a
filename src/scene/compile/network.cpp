#include <charconv>

#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"
#include "veld/network.hpp"

namespace veld {
namespace {

void add_input(const NetworkInput& input, std::string_view name, CompiledNetwork& network,
               NamePool& pool, Scope& scope) {
  network.inputs.push_back(Attributes(input, scope).worded(&NetworkInput::value));
  network.input_names.push_back(pool.keep(name));
}

void add_inputs(const NetworkInput& input, int dimensions, CompiledNetwork& network, NamePool& pool,
                Scope& scope) {
  if (input.value.empty() == input.sense.empty()) {
    scope.error(input.place, R"(<input> needs either "value", a formula, or "sense")");
  } else if (input.sense.empty()) {
    add_input(input, input.name.empty() ? input.value.text : input.name.text, network, pool, scope);
  } else if (const auto sense =
                 scope.find(input.sense, names_of(scope.species().senses), "sense")) {
    const std::string range = " / " + number_text(max(scope.species().senses[*sense].range, tiny));
    const std::string& name = input.name.empty() ? input.sense.text : input.name.text;
    for (const std::string part : {".ahead", ".left", ".up", ".near"}) {
      if (part == ".up" && dimensions == 2) continue;
      const Value formula(input.sense.text + part + (part == ".near" ? "" : range),
                          input.sense.place);
      add_input({.value = formula}, name + part, network, pool, scope);
    }
  }
}

/// The widths of the input and of each layer. Empty once a mistake has been reported.
std::vector<std::uint32_t> read_widths(const SceneNetwork& network, const CompiledNetwork& compiled,
                                       Scope& scope) {
  const std::string hidden = network.hidden.empty() ? "16" : network.hidden.text;
  std::vector<std::uint32_t> widths = {static_cast<std::uint32_t>(compiled.inputs.size())};
  for (const std::string_view word : split_list(hidden == "none" ? "" : std::string_view(hidden))) {
    const char* const last = word.data() + word.size();
    const auto [end, error] = std::from_chars(word.data(), last, widths.emplace_back());
    if (error == std::errc{} && end == last && widths.back() > 0) continue;
    scope.error(network.hidden.place,
                R"("hidden" is a width for each inner layer, as in "32 32", or "none")");
    return {};
  }
  widths.push_back(static_cast<std::uint32_t>(compiled.outputs.size()));
  return widths;
}

void check_weights(const SceneNetwork& network, const CompiledNetwork& compiled, Scope& scope) {
  const Place& place = network.file.empty() ? network.place : network.file.place;
  const std::string subject = "the weights of " + in_quotes(compiled.name);
  const Network& weights = *network.data;
  if (const std::string fault = fault_of(weights); !fault.empty()) {
    scope.error(place, subject + " are unfit: " + fault);
  } else if (weights.inputs() != compiled.inputs.size() ||
             weights.outputs() != compiled.outputs.size()) {
    scope.error(place, subject + " have the shape " + shape_of(weights) +
                           ", but its inputs count " + std::to_string(compiled.inputs.size()) +
                           " and its outputs " + std::to_string(compiled.outputs.size()) +
                           "; list the same as it was trained with, or train it again");
  }
}

void add_weights(const SceneNetwork& network, const Attributes<SceneNetwork>& attributes,
                 std::uint64_t seed, CompiledNetwork& compiled, Scope& scope) {
  const Activation inner =
      hidden_activations[attributes.choice<std::size_t>(&SceneNetwork::activation)];
  const std::vector<std::uint32_t> widths = read_widths(network, compiled, scope);
  compiled.weights = network.data;
  if (network.data) return check_weights(network, compiled, scope);
  if (widths.empty()) return;
  try {
    compiled.weights = std::make_shared<const Network>(random_network(widths, inner, seed));
  } catch (const Error& error) {
    scope.error(network.place, error.diagnostics().front().message);
  }
}

}  // namespace

void name_networks(std::span<const SceneNetwork> networks, NamePool& pool,
                   CompiledSpecies& species) {
  for (const SceneNetwork& network : networks) {
    CompiledNetwork compiled{.name = pool.keep(network.name.text)};
    for (const NetworkOutput& output : network.outputs) {
      compiled.outputs.push_back(pool.keep(output.name.text));
    }
    compiled.key = species.add_keys("network " + network.name.text,
                                    static_cast<std::uint32_t>(network.outputs.size()));
    species.networks.push_back(std::move(compiled));
  }
}

void compile_networks(std::span<const SceneNetwork> networks, const CompiledSettings& settings,
                      NamePool& pool, Scope& scope) {
  report_repeats(networks, "network", scope);
  for (std::size_t i = 0; i < networks.size(); ++i) {
    const SceneNetwork& network = networks[i];
    CompiledNetwork& compiled = scope.species().networks[i];
    const Attributes attributes(network, scope);
    if (!network.name.empty()) scope.check_new_name(network.name, "network");
    compiled.every = steps_in(attributes.number(&SceneNetwork::every), settings.rate);
    if (network.inputs.empty() || network.outputs.empty() ||
        std::max(network.inputs.size(), network.outputs.size()) > max_layer_width) {
      scope.error(network.place, "a network has from 1 to " + std::to_string(max_layer_width) +
                                     " of <input>, and of <output>");
      continue;
    }
    report_repeats(network.outputs, "output", scope);
    for (const NetworkOutput& output : network.outputs) {
      const Attributes required(output, scope);
      if (!output.name.empty()) scope.check_new_name(output.name, "output");
    }
    for (const NetworkInput& input : network.inputs) {
      add_inputs(input, settings.space.dimensions, compiled, pool, scope);
    }
    if (!scope.has_errors()) add_weights(network, attributes, settings.seed + i, compiled, scope);
  }
}

}  // namespace veld
