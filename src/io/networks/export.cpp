#include <fmt/format.h>

#include <protozero/pbf_builder.hpp>

#include "io/networks/fields.hpp"
#include "io/networks/onnx.hpp"

namespace veld::onnx {
namespace {

constexpr std::int64_t gelu_operator_set = 20;  // it has Mish and LayerNormalization too

template <class Field>
using Builder = protozero::pbf_builder<Field>;

void write_node(const Node& node, Builder<InGraph>& graph) {
  Builder<InNode> out(graph, InGraph::node);
  for (const std::string& input : node.inputs) out.add_string(InNode::input, input);
  for (const std::string& output : node.outputs) out.add_string(InNode::output, output);
  if (!node.name.empty()) out.add_string(InNode::name, node.name);
  out.add_string(InNode::op_type, node.operation);
  for (const auto& [name, real] : node.reals) {
    Builder<InAttribute> attribute(out, InNode::attribute);
    attribute.add_string(InAttribute::name, name);
    attribute.add_float(InAttribute::f, real);
    attribute.add_enum(InAttribute::type, static_cast<std::int32_t>(AttributeType::real));
  }
  for (const auto& [name, whole] : node.wholes) {
    Builder<InAttribute> attribute(out, InNode::attribute);
    attribute.add_string(InAttribute::name, name);
    attribute.add_int64(InAttribute::i, whole);
    attribute.add_enum(InAttribute::type, static_cast<std::int32_t>(AttributeType::whole));
  }
  for (const auto& [name, text] : node.texts) {
    Builder<InAttribute> attribute(out, InNode::attribute);
    attribute.add_string(InAttribute::name, name);
    attribute.add_string(InAttribute::s, text);
    attribute.add_enum(InAttribute::type, static_cast<std::int32_t>(AttributeType::text));
  }
}

void write_constant(const std::string& name, const Tensor& tensor, Builder<InGraph>& graph) {
  Builder<InTensor> out(graph, InGraph::initializer);
  for (const std::int64_t length : tensor.shape) out.add_int64(InTensor::dims, length);
  out.add_enum(InTensor::data_type, static_cast<std::int32_t>(DataType::float32));
  out.add_packed_float(InTensor::float_data, tensor.numbers.begin(), tensor.numbers.end());
  out.add_string(InTensor::name, name);
}

void write_port(const Port& port, InGraph field, Builder<InGraph>& graph) {
  Builder<InValueInfo> out(graph, field);
  out.add_string(InValueInfo::name, port.name);
  Builder<InType> type(out, InValueInfo::type);
  Builder<InTensorType> tensor(type, InType::tensor_type);
  tensor.add_enum(InTensorType::elem_type, static_cast<std::int32_t>(DataType::float32));
  Builder<InShape> shape(tensor, InTensorType::shape);
  for (const std::int64_t length : port.shape) {
    Builder<InDimension> axis(shape, InShape::dim);
    if (length == any_length) {
      axis.add_string(InDimension::dim_param, "agents");
    } else {
      axis.add_int64(InDimension::dim_value, length);
    }
  }
}

void write_graph(const Model& model, Builder<InModel>& out) {
  Builder<InGraph> graph(out, InModel::graph);
  for (const Node& node : model.nodes) write_node(node, graph);
  graph.add_string(InGraph::name, "network");
  for (const auto& [name, tensor] : model.constants) write_constant(name, tensor, graph);
  for (const Port& port : model.inputs) write_port(port, InGraph::input, graph);
  for (const Port& port : model.outputs) write_port(port, InGraph::output, graph);
}

/// Adds a node that takes the last one's output, and then its own inputs. Returns its output.
std::string append(Model& model, Node node) {
  node.inputs.insert(node.inputs.begin(),
                     model.nodes.empty() ? "inputs" : model.nodes.back().outputs[0]);
  node.outputs = {fmt::format("values{}", model.nodes.size() + 1)};
  return model.nodes.emplace_back(std::move(node)).outputs[0];
}

/// `name` is the layer's, and `sums` the output of its weights.
void append_activation(Model& model, const Layer& layer, const std::string& name,
                       const std::string& sums) {
  constexpr std::array<std::string_view, activation_names.size()> operators{
      "",        "Relu",       "LeakyRelu", "Tanh",
      "Sigmoid", "Softmax",    "Elu",       "Sigmoid",
      "Gelu",    "Gelu",       "Softplus",  "Mish",
      "Clip",    "LogSoftmax", "Hardmax",   "LayerNormalization",
      "Tanh",    "Sigmoid"};
  const Activation kind = layer.activation;
  Node node{std::string(operators[static_cast<std::size_t>(kind)])};
  const auto add_constant = [&](const char* part, Tensor tensor) {
    model.constants[node.inputs.emplace_back(name + part)] = std::move(tensor);
  };
  if (kind == Activation::leaky_relu || kind == Activation::elu) node.reals["alpha"] = layer.leak;
  if (kind == Activation::precise_tanh || kind == Activation::precise_sigmoid)
    node.name = name + std::string(precise_ending);
  if (kind == Activation::gelu_tanh) node.texts["approximate"] = "tanh";
  if (kind == Activation::layer_norm)
    add_constant(".scale", {{layer.outputs}, std::vector(layer.outputs, 1.0F)});
  if (kind == Activation::clip) {
    add_constant(".min", {{}, {-layer.leak}});
    add_constant(".max", {{}, {1}});
  }
  if (node.operation == "Gelu" || kind == Activation::mish || kind == Activation::layer_norm) {
    model.operator_set = gelu_operator_set;
  }
  append(model, std::move(node));
  if (kind == Activation::silu) append(model, {.operation = "Mul", .inputs = {sums}});
}

}  // namespace

Model to_model(const Network& network) {
  Model model{.producer = std::string(own_producer)};
  for (std::size_t at = 0; at < network.layers.size(); ++at) {
    const Layer& layer = network.layers[at];
    const std::string name = fmt::format("layer{}", at + 1);
    const std::string weights = name + ".weight";
    const std::string biases = name + ".bias";
    model.constants[weights] = {{layer.outputs, layer.inputs}, layer.weights};
    model.constants[biases] = {{layer.outputs}, layer.biases};
    const std::string sums = append(
        model, {.operation = "Gemm", .inputs = {weights, biases}, .wholes = {{"transB", 1}}});
    if (layer.activation != Activation::linear) append_activation(model, layer, name, sums);
  }
  model.nodes.back().outputs = {"outputs"};
  model.inputs = {{"inputs", {any_length, network.layers.front().inputs}}};
  model.outputs = {{"outputs", {any_length, network.layers.back().outputs}}};
  return model;
}

std::string to_bytes(const Model& model) {
  const std::int64_t format_version = model.operator_set < gelu_operator_set ? 7 : 9;
  std::string bytes;
  Builder<InModel> out(bytes);
  out.add_int64(InModel::ir_version, format_version);
  out.add_string(InModel::producer_name, model.producer);
  write_graph(model, out);
  Builder<InOperatorSet>(out, InModel::opset_import)
      .add_int64(InOperatorSet::version, model.operator_set);
  for (const auto& [key, value] : model.notes) {
    Builder<InEntry> entry(out, InModel::metadata_props);
    entry.add_string(InEntry::key, key);
    entry.add_string(InEntry::value, value);
  }
  return bytes;
}

}  // namespace veld::onnx
