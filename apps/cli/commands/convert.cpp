#include <fmt/format.h>

#include "commands/commands.hpp"
#include "console.hpp"
#include "reencode.hpp"
#include "veld/io.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {
namespace {

struct ConvertOptions {
  std::string from;
  std::optional<std::string> to;
  std::optional<std::string> encoding;
};

void convert(const ConvertOptions& options) {
  if (options.encoding) {
    return reencode(options.from, options.to.value_or(options.from), *options.encoding);
  }
  if (!options.to) throw UsageError("out is required, unless --encoding is given");
  const Scene scene = load_and_warn(options.from);
  save_scene(scene, path_from(*options.to));
  say(fmt::format("Wrote {} species to {}\n", scene.species.size(), *options.to));
}

}  // namespace

void add_convert(CommandLine& line) {
  Command command = line.add("convert", "Write a scene as one file, or any text file as UTF-8");
  auto& options = command.runs(convert);
  command.add_option("in", options.from, "A scene of either dialect, or that text file")
      .type_name("FILE")
      .required();
  command.add_option("out", options.to, "The file to write (default with --encoding: the same)")
      .type_name("FILE");
  command.add_option("--encoding", options.encoding, "Only change it from this encoding to UTF-8")
      .type_name("NAME");
}

}  // namespace veld::cli
