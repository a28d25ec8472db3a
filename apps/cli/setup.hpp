#pragma once

#include <optional>
#include <vector>

#include "arguments.hpp"
#include "command_line.hpp"

namespace veld::cli {

/// A scene, and what is changed in it for one run.
struct Setup {
  std::string scene{};
  std::optional<std::uint64_t> seed{};
  std::vector<std::string> params{};
  std::vector<std::string> populations{};
};

/// Declares the scene, `--seed`, `--set` and `--spawn`.
void add_setup(Command command, Setup& setup);

/// `--seed`, `--set` and `--spawn`. They are read first, so a wrong call is told before any file.
class SceneChanges {
 public:
  explicit SceneChanges(const Setup& setup);

  [[nodiscard]] Scene applied_to(Scene scene) const;

 private:
  std::optional<std::uint64_t> seed_;
  std::vector<ParamArgument> params_;
  std::vector<PopulationArgument> populations_;
};

}  // namespace veld::cli
