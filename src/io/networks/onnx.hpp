// The parts of an ONNX model that a dense network needs, and their bytes.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "veld/network_file.hpp"

namespace veld::onnx {

/// A length that the model leaves open, such as the batch's.
inline constexpr std::int64_t any_length = -1;

using Shape = std::vector<std::int64_t>;
template <class Thing>
using ByName = std::map<std::string, Thing, std::less<>>;

struct Tensor {
  Shape shape{};
  std::vector<float> numbers{};  // as many as the shape says, unless there is a flaw
  std::string flaw{};            // why it cannot be read, which matters only if it is used
  bool whole = false;            // it is of integers
};

struct Node {
  std::string operation{};
  std::string domain{};
  std::vector<std::string> inputs{};
  std::vector<std::string> outputs{};
  ByName<float> reals{};
  ByName<std::int64_t> wholes{};
  ByName<Tensor> tensors{};  // a list of numbers is one too
  ByName<std::string> texts{};
  std::string name{};
};

/// An input or output of the graph.
struct Port {
  std::string name{};
  Shape shape{};
  bool whole = false;  // it is of integers or text, as a class is
};

struct Model {
  std::int64_t operator_set = 13;
  std::vector<Node> nodes{};
  ByName<Tensor> constants{};
  std::vector<Port> inputs{};
  std::vector<Port> outputs{};
  ByName<std::string> notes{};
  std::string producer{};
};

// A network keeps the tanh and sigmoid that it was trained with. So in Veld's own files they are
// the quick ones, unless the node's name has this ending.
inline constexpr std::string_view own_producer = "Veld";
inline constexpr std::string_view precise_ending = ".precise";

/// Gives the bytes of a file that lies beside the model.
using ReadBeside = std::function<std::string_view(const std::string& name)>;

// These throw `Error`, with a message that leaves it to the caller to name the file.
[[nodiscard]] Model parse(std::string_view bytes, const ReadBeside& read_beside);
/// If the outputs are not as many as are expected, and the model has others, the error lists them.
[[nodiscard]] Network to_network(const Model& model, const ModelTensors& tensors = {},
                                 std::size_t expected_outputs = 0);

[[nodiscard]] Model to_model(const Network& network);
[[nodiscard]] std::string to_bytes(const Model& model);

}  // namespace veld::onnx
