// Networks and checkpoints in ONNX files, and examples in CSV files. This is `veld::io`, and
// docs/networks.md is its manual.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "veld/error.hpp"
#include "veld/learn.hpp"
#include "veld/network.hpp"
#include "veld/scene.hpp"

namespace veld {

/// Enough for a checkpoint of the largest network.
inline constexpr std::size_t max_network_bytes = std::size_t{288} << 20;
inline constexpr std::size_t max_examples_bytes = std::size_t{512} << 20;

/// Which tensors of an ONNX model, by their names, are laid end to end as a network's inputs and
/// as its outputs.
struct ModelTensors {
  /// If empty, all that the outputs depend on, in the model's order.
  std::vector<std::string> inputs{};
  /// If empty, the first that the model computes from its inputs. Where that is a class, and the
  /// next has the probabilities of the classes, it is the next.
  std::vector<std::string> outputs{};

  friend bool operator==(const ModelTensors&, const ModelTensors&) = default;
};

/// The network has no fault. Throws `Error`, placed at `asked_at`, for a file that is missing or
/// damaged, has an operator that Veld lacks, or holds a network with a fault.
[[nodiscard]] Network load_network(const std::filesystem::path& file, const Place& asked_at = {},
                                   const ModelTensors& tensors = {});

/// What a scene's network names in its `model-inputs` and `model-outputs`.
[[nodiscard]] ModelTensors tensors_of(const SceneNetwork& network);
/// Those tensors of its `file`. Throws as `load_network` does.
[[nodiscard]] Network load_weights(const SceneNetwork& network);

/// Throws `Error` for a network with a fault, or if writing fails. The old file is then whole.
void save_network(const Network& network, const std::filesystem::path& file);

/// The same two for a checkpoint, which `load_network` reads too.
[[nodiscard]] Checkpoint load_checkpoint(const std::filesystem::path& file);
void save_checkpoint(const Checkpoint& checkpoint, const std::filesystem::path& file);

/// Which columns of a table hold what, by their headings. Give either `targets` or `label`.
struct ExampleColumns {
  /// Only the rows with this text in that column are read.
  struct Filter {
    std::string column{};
    std::string text{};
  };

  std::vector<std::string> inputs{};  ///< If empty, all that are not named below.
  /// Empty, or the expression of each input. A trace's columns go by these alone.
  std::vector<std::string> watches{};
  std::vector<std::string> targets{};
  std::string label{};  ///< It holds the name of each row's class.
  /// In the order of the outputs; rows of any other class are left out, with a warning. If empty,
  /// they are all that the table has, in alphabetical order.
  std::vector<std::string> classes{};
  std::string group{};  ///< Rows with the same text in it are one group.
  std::vector<Filter> filters{};
  /// If the table is a trace and there is no filter, only this species is read. The groups of a
  /// trace are its agents, unless `group` is given.
  std::string species{};
};

struct LoadedExamples {
  Examples examples{};
  std::vector<std::string> inputs{};
  std::vector<std::string> outputs{};  ///< The targets or the classes.
};

/// Throws `Error` for a missing column, or a cell that is no number. Warnings go to `warnings`.
[[nodiscard]] LoadedExamples load_examples(const std::filesystem::path& file,
                                           const ExampleColumns& columns,
                                           std::vector<Diagnostic>* warnings = nullptr);

}  // namespace veld
