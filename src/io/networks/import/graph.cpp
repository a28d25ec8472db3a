#include "io/networks/import/graph.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "expr/spelling.hpp"
#include "io/networks/import/operators.hpp"
#include "io/networks/import/shapes.hpp"

namespace veld::onnx {
namespace {

std::size_t budget_for(const Model& model) {
  constexpr std::size_t least = std::size_t{8} << 20U;
  constexpr std::size_t most_weights = max_layers * max_layer_width * (max_layer_width + 1);
  std::size_t weights = 0;
  for (const auto& [name, tensor] : model.constants) weights += tensor.numbers.size();
  for (const Node& node : model.nodes) {
    for (const auto& [name, tensor] : node.tensors) weights += tensor.numbers.size();
  }
  return least + 12 * std::min(weights, most_weights);
}

std::string full_name(const Node& node) {
  const bool is_standard = node.domain.empty() || node.domain == "ai.onnx";
  return is_standard ? node.operation : node.domain + "." + node.operation;
}

Operator operator_of(const Node& node) {
  const std::string name = full_name(node);
  for (const auto table : {layout_operators(), arithmetic_operators(), activation_operators(),
                           machine_learning_operators()}) {
    for (const NamedOperator& known : table) {
      if (known.name == name) return known.run;
    }
  }
  return nullptr;
}

/// A policy's spread goes through operators that Veld lacks, and then lends its mean only a shape.
std::optional<Shape> elementwise_shape(const Call& call) {
  constexpr auto elementwise = std::to_array<std::string_view>(
      {"Abs", "Add", "Clip", "Div", "Exp", "Log", "Max", "Min", "Mul", "Neg", "Pow", "Sigmoid",
       "Softplus", "Sqrt", "Sub", "Tanh", "Where"});
  if (std::ranges::find(elementwise, full_name(call.node())) == elementwise.end()) return {};
  std::optional<Shape> shape = Shape{};
  for (const std::string& name : call.node().inputs) {
    if (name.empty()) continue;
    const SharedTraced input = call.graph().find(name);
    if (!input || !input->has_shape) return {};
    shape = broadcast_shape(*shape, input->shape);
    if (!shape) break;
  }
  return shape;
}

template <class Value>
Value attribute_or(const ByName<Value>& attributes, std::string_view name, Value otherwise) {
  const auto found = attributes.find(name);
  return found == attributes.end() ? otherwise : found->second;
}

}  // namespace

bool Traced::is_constant() const {
  return std::ranges::all_of(elements, [](Element element) { return element.is_constant(); });
}

Traced traced_constant(const Tensor& tensor) {
  std::string flaw = tensor.flaw;
  if (flaw.empty() && (tensor.shape.size() > most_axes || tensor.numbers.size() > most_elements)) {
    flaw = fmt::format("is too large for layers of up to {} units", max_layer_width);
  }
  if (!flaw.empty()) return {.flaw = flaw, .has_shape = false};
  Traced traced{.shape = tensor.shape, .whole = tensor.whole};
  traced.elements.reserve(tensor.numbers.size());
  for (const float number : tensor.numbers) traced.elements.push_back({number});
  return traced;
}

Graph::Graph(const Model& model, std::int64_t open_width)
    : model_(model), units_(budget_for(model)) {
  for (const Port& port : model.inputs) {
    // Older models list their weights here too.
    if (!model.constants.contains(port.name) && !tensors_.contains(port.name))
      add_input(port, open_width);
  }
  for (const Node& node : model.nodes) run(node);
}

void Graph::add_input(const Port& port, std::int64_t open_width) {
  Traced input{.shape = port.shape.empty() ? Shape{1, any_length} : port.shape,
               .whole = port.whole};
  Shape& shape = input.shape;
  if (shape.size() > 1) batch_ = std::max(batch_, std::exchange(shape[0], 1));
  if (shape.back() == any_length) shape.back() = open_width;
  std::replace(shape.begin(), shape.end(), any_length, std::int64_t{1});
  try {
    input.elements = units_.add_input(count_of(shape));
    inputs_.push_back(port.name);
  } catch (const Error& error) {
    input = {.flaw = fmt::format("its input {} {}", in_quotes(port.name), error.what()),
             .has_shape = false};
  }
  tensors_[port.name] = std::make_shared<const Traced>(std::move(input));
}

void Graph::run(const Node& node) {
  Call call(*this, node);
  std::string why = "lacks this output";
  try {
    if (const Operator known = operator_of(node)) known(call);
  } catch (const Error& error) {
    why = error.what();
  }
  std::vector<SharedTraced> outputs = call.outputs();
  if (outputs.size() < node.outputs.size()) {
    const std::optional<Shape> shape = elementwise_shape(call);
    Traced flawed{.shape = shape.value_or(Shape{}),
                  .maker = &node,
                  .flaw = call.inherited_flaw(),
                  .has_shape = shape.has_value()};
    if (flawed.flaw.empty()) {
      flawed.flaw = fmt::format("node {}, a {}, {}", &node - model_.nodes.data() + 1,
                                node.operation.substr(0, 64), why);
    }
    outputs.resize(node.outputs.size(), std::make_shared<const Traced>(std::move(flawed)));
  }
  for (std::size_t at = 0; at < node.outputs.size(); ++at) {
    tensors_.emplace(node.outputs[at], outputs[at]);
  }
}

SharedTraced Graph::find(const std::string& name) {
  if (const auto known = tensors_.find(name); known != tensors_.end()) return known->second;
  const auto constant = model_.constants.find(name);
  if (constant == model_.constants.end()) return nullptr;
  Traced traced = traced_constant(constant->second);
  if (!traced.flaw.empty())
    traced.flaw = fmt::format("its constant {} {}", in_quotes(name), traced.flaw);
  return tensors_[name] = std::make_shared<const Traced>(std::move(traced));
}

std::string Graph::explain(const Traced& flawed) {
  std::set<std::string> lacking;
  std::set<const Node*> seen;
  for (std::vector<const Node*> waiting{flawed.maker}; !waiting.empty();) {
    const Node* const node = waiting.back();
    waiting.pop_back();
    if (node == nullptr || !seen.insert(node).second) continue;
    if (operator_of(*node) == nullptr) lacking.insert(in_quotes(full_name(*node)));
    for (const std::string& name : node->inputs) {
      const SharedTraced input = find(name);
      if (input && !input->flaw.empty()) waiting.push_back(input->maker);
    }
  }
  if (lacking.empty()) return flawed.flaw;
  return fmt::format("Veld lacks the operator{} {}; docs/networks.md lists those that it has",
                     lacking.size() > 1 ? "s" : "", fmt::join(lacking, ", "));
}

bool Call::has(std::size_t index) const {
  return index < node_.inputs.size() && !node_.inputs[index].empty();
}

SharedTraced Call::any_input(std::size_t index) const {
  if (!has(index)) throw Error("lacks an input");
  SharedTraced found = graph_.find(node_.inputs[index]);
  if (!found)
    throw Error("reads " + in_quotes(node_.inputs[index]) + ", which nothing before it gives");
  return found;
}

void Call::stop_at(const Traced& flawed) {
  inherited_flaw_ = flawed.flaw;
  throw Error(flawed.flaw);
}

const Traced& Call::input(std::size_t index) {
  const Traced& found = *any_input(index);  // the graph keeps it
  if (!found.flaw.empty()) stop_at(found);
  units().spend(found.elements.size());
  return found;
}

const Shape& Call::shape(std::size_t index) {
  const Traced& found = *any_input(index);
  if (!found.has_shape) stop_at(found);
  return found.shape;
}

std::vector<double> Call::numbers(std::size_t index) {
  const Traced& found = input(index);
  if (!found.is_constant())
    throw Error("needs " + in_quotes(node_.inputs[index]) + " to be a constant");
  return numbers_of(found);
}

std::optional<Call> Call::maker(std::size_t index, std::string_view operation) const {
  const Node* const node = has(index) ? any_input(index)->maker : nullptr;
  if (node == nullptr || full_name(*node) != operation) return std::nullopt;
  return Call(graph_, *node);
}

float Call::real(std::string_view name, float otherwise) const {
  return attribute_or(node_.reals, name, otherwise);
}

std::int64_t Call::whole(std::string_view name, std::int64_t otherwise) const {
  return attribute_or(node_.wholes, name, otherwise);
}

std::string_view Call::text(std::string_view name, std::string_view otherwise) const {
  const auto found = node_.texts.find(name);
  return found == node_.texts.end() ? otherwise : found->second;
}

std::vector<double> Call::list(std::string_view name) const {
  const auto found = node_.tensors.find(name);
  if (found == node_.tensors.end()) return {};
  return {found->second.numbers.begin(), found->second.numbers.end()};
}

std::vector<std::int64_t> Call::wholes(std::string_view name, std::size_t index) {
  constexpr double plenty = 1e9;  // past the end of any axis
  std::vector<std::int64_t> wholes;
  for (const double number : has(index) ? numbers(index) : list(name)) {
    wholes.push_back(
        static_cast<std::int64_t>(number > -plenty ? std::min(number, plenty) : -plenty));
  }
  return wholes;
}

void Call::give(Traced output) {
  if (output.flaw.empty()) {
    if (count_of(output.shape) != output.elements.size()) {
      throw Error(fmt::format("cannot give {} numbers the shape {}", output.elements.size(),
                              text_of(output.shape)));
    }
    units().spend(output.elements.size());
  }
  output.maker = &node_;
  outputs_.push_back(std::make_shared<const Traced>(std::move(output)));
}

}  // namespace veld::onnx
