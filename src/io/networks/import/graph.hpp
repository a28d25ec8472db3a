// Runs a model's graph for one agent, on `Units` in place of numbers.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/networks/import/units.hpp"
#include "io/networks/onnx.hpp"

namespace veld::onnx {

/// A tensor. A flaw matters only if an output comes to depend on the elements.
struct Traced {
  Shape shape{};        // each length is at least 1
  Elements elements{};  // as many as the shape says, unless there is a flaw
  bool whole = false;   // it is of integers
  const Node* maker = nullptr;
  std::string flaw{};
  bool has_shape = true;

  [[nodiscard]] bool is_constant() const;
};

using SharedTraced = std::shared_ptr<const Traced>;

class Graph {
 public:
  /// `open_width` stands for the width of an input that the model leaves open.
  Graph(const Model& model, std::int64_t open_width);

  /// Null if the model has no such tensor.
  [[nodiscard]] SharedTraced find(const std::string& name);
  /// Why a tensor with a flaw cannot be computed.
  [[nodiscard]] std::string explain(const Traced& flawed);

  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] Units& units() { return units_; }
  /// The names of the inputs that `units` has, in its order.
  [[nodiscard]] const std::vector<std::string>& inputs() const { return inputs_; }
  /// How many agents the model was exported for, if it says.
  [[nodiscard]] std::int64_t batch() const { return batch_; }

 private:
  void add_input(const Port& port, std::int64_t open_width);
  void run(const Node& node);

  const Model& model_;
  Units units_;
  ByName<SharedTraced> tensors_;
  std::vector<std::string> inputs_;
  std::int64_t batch_ = 1;
};

/// One node, as its operator sees it. What is amiss is thrown as `Error`, with the end of a
/// sentence about the node.
class Call {
 public:
  Call(Graph& graph, const Node& node) : graph_(graph), node_(node) {}

  [[nodiscard]] const Node& node() const { return node_; }
  [[nodiscard]] Graph& graph() const { return graph_; }
  [[nodiscard]] Units& units() const { return graph_.units(); }

  [[nodiscard]] bool has(std::size_t index) const;
  /// It may have a flaw.
  [[nodiscard]] SharedTraced any_input(std::size_t index) const;
  [[nodiscard]] const Traced& input(std::size_t index);
  [[nodiscard]] const Shape& shape(std::size_t index);
  /// Of an input that must be constant.
  [[nodiscard]] std::vector<double> numbers(std::size_t index);
  /// The node that made an input, if that has this operator.
  [[nodiscard]] std::optional<Call> maker(std::size_t index, std::string_view operation) const;

  [[nodiscard]] float real(std::string_view name, float otherwise) const;
  [[nodiscard]] std::int64_t whole(std::string_view name, std::int64_t otherwise) const;
  [[nodiscard]] std::string_view text(std::string_view name, std::string_view otherwise) const;
  /// Empty if the node lacks the attribute.
  [[nodiscard]] std::vector<double> list(std::string_view name) const;
  /// What old operator sets have as an attribute, and new ones as an input. Empty if it is neither.
  [[nodiscard]] std::vector<std::int64_t> wholes(std::string_view name, std::size_t index);

  /// Each call gives the next output.
  void give(Traced output);
  void pass_on(std::size_t index) { outputs_.push_back(any_input(index)); }

  [[nodiscard]] const std::vector<SharedTraced>& outputs() const { return outputs_; }
  /// The flaw of the input that stopped it, or empty.
  [[nodiscard]] const std::string& inherited_flaw() const { return inherited_flaw_; }

 private:
  [[noreturn]] void stop_at(const Traced& flawed);

  Graph& graph_;
  const Node& node_;
  std::vector<SharedTraced> outputs_;
  std::string inherited_flaw_;
};

/// With the tensor's flaw, if it has one.
[[nodiscard]] Traced traced_constant(const Tensor& tensor);

}  // namespace veld::onnx
