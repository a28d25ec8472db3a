// Chooses a model's inputs and outputs, and makes a network of what lies between them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/float_mode.hpp"
#include "expr/spelling.hpp"
#include "io/networks/import/graph.hpp"
#include "learn/method.hpp"

namespace veld::onnx {
namespace {

std::string listed(const std::vector<std::string>& names) {
  std::vector<std::string> quoted;
  quoted.reserve(names.size());
  for (const std::string& name : names) quoted.push_back(in_quotes(name));
  return fmt::format("{}", fmt::join(quoted, ", "));
}

/// Where an input does not say how wide it is, the first matrix of weights does.
std::int64_t open_width_of(const Model& model) {
  const auto is_open = [](const Port& port) {
    return port.shape.empty() || port.shape.back() == any_length;
  };
  const auto is_fixed = [&](const Port& port) {
    return !is_open(port) && !model.constants.contains(port.name);
  };
  if (std::ranges::any_of(model.inputs, is_fixed)) return 1;
  Graph graph(model, 1);
  for (const Node& node : model.nodes) {
    if ((node.operation != "Gemm" && node.operation != "MatMul") || node.inputs.size() < 2)
      continue;
    const SharedTraced weights = graph.find(node.inputs[1]);
    if (!weights || weights->shape.empty()) break;
    return Call(graph, node).whole("transB", 0) != 0 ? weights->shape.back() : weights->shape[0];
  }
  return 1;
}

/// Not so a version number, or the state that a policy without memory hands back.
bool is_computed(Graph& graph, const std::string& name) {
  const SharedTraced output = graph.find(name);
  return !output || !output->flaw.empty() || (output->maker != nullptr && !output->is_constant());
}

std::string usual_output(Graph& graph) {
  const std::vector<Port>& ports = graph.model().outputs;
  if (ports.empty()) throw Error("it has no output");
  const auto first = std::find_if(ports.begin(), ports.end(),
                                  [&](const Port& port) { return is_computed(graph, port.name); });
  if (first == ports.end()) return ports[0].name;
  if (const auto next = first + 1; first->whole && next != ports.end()) {
    const SharedTraced scores = graph.find(next->name);
    if (scores && scores->elements.size() > 1 && is_computed(graph, next->name)) return next->name;
  }
  return first->name;
}

std::string choice_of_outputs(Graph& graph) {
  std::vector<std::string> choices;
  for (const Port& port : graph.model().outputs) {
    const SharedTraced output = graph.find(port.name);
    const bool is_sound = output && output->flaw.empty();
    choices.push_back(fmt::format(
        "{} ({})", in_quotes(port.name),
        is_sound ? fmt::format("{} wide", output->elements.size()) : "which Veld cannot compute"));
  }
  return fmt::format("\"model-outputs\" chooses among {}", fmt::join(choices, ", "));
}

Elements chosen_outputs(Graph& graph, const std::vector<std::string>& names) {
  Elements outputs;
  for (const std::string& name : names) {
    const SharedTraced output = graph.find(name);
    if (!output)
      throw Error(
          fmt::format("it has no output {}; {}", in_quotes(name), choice_of_outputs(graph)));
    if (!output->flaw.empty()) {
      const bool has_choice = graph.model().outputs.size() > 1;
      throw Error(graph.explain(*output) +
                  (has_choice ? fmt::format("; that is for {}, and {}", in_quotes(name),
                                            choice_of_outputs(graph))
                              : ""));
    }
    outputs.insert(outputs.end(), output->elements.begin(), output->elements.end());
    if (outputs.size() > max_layer_width) {
      throw Error(
          fmt::format("its outputs are {} wide; the limit is {}", outputs.size(), max_layer_width));
    }
  }
  return outputs;
}

std::vector<std::size_t> chosen_inputs(Graph& graph, const std::vector<std::string>& names,
                                       const Elements& outputs) {
  const std::set<std::size_t> needed = graph.units().inputs_of(outputs);
  if (names.empty()) return {needed.begin(), needed.end()};
  const std::vector<std::string>& known = graph.inputs();
  std::vector<std::size_t> inputs;
  for (const std::string& name : names) {
    const auto number = static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
    if (number == known.size()) {
      throw Error(fmt::format(R"(it has no input {}; "model-inputs" chooses among {})",
                              in_quotes(name), listed(known)));
    }
    if (std::ranges::find(inputs, number) != inputs.end()) {
      throw Error(fmt::format(R"("model-inputs" has {} twice)", in_quotes(name)));
    }
    inputs.push_back(number);
  }
  for (const std::size_t number : needed) {
    if (std::ranges::find(inputs, number) != inputs.end()) continue;
    throw Error(fmt::format(R"(its outputs depend on {} too, so add that to "model-inputs")",
                            in_quotes(known[number])));
  }
  return inputs;
}

}  // namespace

Network to_network(const Model& model, const ModelTensors& tensors, std::size_t expected_outputs) {
  const StandardFloatMode float_mode;
  Graph graph(model, open_width_of(model));
  const std::vector<std::string> names =
      tensors.outputs.empty() ? std::vector{usual_output(graph)} : tensors.outputs;
  const Elements outputs = chosen_outputs(graph, names);
  if (expected_outputs != 0 && outputs.size() != expected_outputs && model.outputs.size() > 1) {
    throw Error(fmt::format("{} is {} wide, but the network's outputs count {}; {}", listed(names),
                            outputs.size(), expected_outputs, choice_of_outputs(graph)));
  }
  const std::vector<std::size_t> inputs = chosen_inputs(graph, tensors.inputs, outputs);
  Network network;
  try {
    network = graph.units().to_network(inputs, outputs);
  } catch (const Error& error) {
    throw Error(fmt::format("the network for {} {}", listed(names), error.what()));
  }
  require_sound(network);
  return network;
}

}  // namespace veld::onnx
