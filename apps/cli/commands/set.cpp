#include <fmt/format.h>

#include "arguments.hpp"
#include "commands/commands.hpp"
#include "console.hpp"
#include "veld/scene_file.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {
namespace {

struct SetOptions {
  std::string scene;
  std::vector<std::string> params;
};

void set(const SetOptions& options) {
  const std::vector<ParamArgument> params = read_params(options.params);
  SceneFile file(path_from(options.scene));
  for (const auto& [species, param, value] : params) file.set_param(species, param, value);
  file.save();
  say(fmt::format("Set {} in {}\n", counted(params.size(), "param"), options.scene));
}

}  // namespace

void add_set(CommandLine& line) {
  Command command = line.add("set", "Change params in a file, and keep all else as it is");
  auto& options = command.runs(set, Inputs::edited);
  command.add_option("scene", options.scene, "The file to edit").type_name("FILE").required();
  command.add_option("params", options.params, "The new values")
      .type_name("SPECIES.PARAM=V")
      .required();
}

}  // namespace veld::cli
