
#include <fmt/format.h>

#include "base/digest.hpp"
#include "expr/spelling.hpp"
#include "io/networks/onnx.hpp"
#include "learn/optimiser.hpp"
#include "veld/tools/files.hpp"

namespace veld {
namespace {

constexpr SizeLimit network_limit{max_network_bytes, "a network"};

/// Calls `use(model)`, and names the file in what either throws.
template <class Use>
auto with_model(const std::filesystem::path& file, const Place& asked_at, const Use& use) {
  const std::string bytes = read_file(file, asked_at, network_limit);
  std::string name_beside;
  std::string bytes_beside;
  const auto read_beside = [&](const std::string& name) -> std::string_view {
    if (name.empty() || name.find_first_of("/\\:") != std::string::npos) {
      throw Error(fmt::format("its weights must be in its own folder, not in {}", in_quotes(name)));
    }
    if (name != name_beside) {
      bytes_beside = read_file(file.parent_path() / path_from(name), {}, network_limit);
      name_beside = name;
    }
    return bytes_beside;
  };
  try {
    return use(onnx::parse(bytes, read_beside));
  } catch (const Error& error) {
    throw_at(asked_at, fmt::format("cannot use \"{}\": {}", path_text(file), error.what()));
  }
}

onnx::Model model_to_save(const Network& network, const std::filesystem::path& file) {
  if (const std::string fault = fault_of(network); !fault.empty()) {
    throw Error(fmt::format("cannot write \"{}\": {}", path_text(file), fault));
  }
  return onnx::to_model(network);
}

// A checkpoint is its network's model, with one more constant and some notes.
constexpr std::string_view training_key = "veld.training";

/// The optimiser's state, then the curve, in which NaN stands for no score.
std::vector<float> training_numbers(const Checkpoint& checkpoint) {
  std::vector<float> numbers = checkpoint.state;
  for (const auto& [learned, held_out] : checkpoint.curve) {
    numbers.push_back(learned);
    numbers.push_back(held_out.value_or(std::numeric_limits<float>::quiet_NaN()));
  }
  return numbers;
}

/// The recipe, the changes, the rounds, and a digest of it all.
std::string training_note(const Checkpoint& checkpoint) {
  const Digest digest(parameters_of(checkpoint.network), training_numbers(checkpoint),
                      checkpoint.recipe, checkpoint.changes, checkpoint.curve.size());
  return fmt::format("{} {} {} {}", checkpoint.recipe, checkpoint.changes, checkpoint.curve.size(),
                     digest.value());
}

Checkpoint to_checkpoint(const onnx::Model& model) {
  const auto note = model.notes.find(training_key);
  const auto tensor = model.constants.find(training_key);
  if (note == model.notes.end() || tensor == model.constants.end()) {
    throw Error("it holds a network, but no training to go on with");
  }
  Words words = split_words(note->second);
  words.resize(3);
  const auto number = [&](std::size_t at) {
    return to_number<std::uint64_t>(words[at]).value_or(0);
  };
  Checkpoint checkpoint{.network = onnx::to_network(model),
                        .recipe = number(0),
                        .changes = number(1),
                        .state = tensor->second.numbers};
  std::vector<float>& numbers = checkpoint.state;
  const std::size_t first = numbers.size() - 2 * static_cast<std::size_t>(std::min<std::uint64_t>(
                                                     number(2), numbers.size() / 2));
  for (std::size_t at = first; at < numbers.size(); at += 2) {
    checkpoint.curve.push_back({numbers[at]});
    if (!std::isnan(numbers[at + 1])) checkpoint.curve.back().held_out = numbers[at + 1];
  }
  numbers.resize(first);
  if (training_note(checkpoint) != note->second) throw Error("the checkpoint is damaged");
  return checkpoint;
}

}  // namespace

Network load_network(const std::filesystem::path& file, const Place& asked_at,
                     const ModelTensors& tensors) {
  return with_model(file, asked_at,
                    [&](const onnx::Model& model) { return onnx::to_network(model, tensors); });
}

ModelTensors tensors_of(const SceneNetwork& network) {
  const Words inputs = split_list(network.model_inputs.text);
  const Words outputs = split_list(network.model_outputs.text);
  return {{inputs.begin(), inputs.end()}, {outputs.begin(), outputs.end()}};
}

Network load_weights(const SceneNetwork& network) {
  return with_model(file_named(network.file), network.file.place, [&](const onnx::Model& model) {
    return onnx::to_network(model, tensors_of(network), network.outputs.size());
  });
}

void save_network(const Network& network, const std::filesystem::path& file) {
  write_file(file, onnx::to_bytes(model_to_save(network, file)));
}

Checkpoint load_checkpoint(const std::filesystem::path& file) {
  return with_model(file, {}, to_checkpoint);
}

void save_checkpoint(const Checkpoint& checkpoint, const std::filesystem::path& file) {
  onnx::Model model = model_to_save(checkpoint.network, file);
  const std::vector<float> numbers = training_numbers(checkpoint);
  model.constants.emplace(training_key, onnx::Tensor{{std::ssize(numbers)}, numbers});
  model.notes.emplace(training_key, training_note(checkpoint));
  write_file(file, onnx::to_bytes(model));
}

}  // namespace veld
