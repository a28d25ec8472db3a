#include <fmt/format.h>

#include "brain/graph_picture.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "io/atomic_file.hpp"
#include "io/files.hpp"
#include "veld/io.hpp"

namespace veld::cli {

namespace {

void draw_graphs(const CheckOptions& options) {
  std::vector<Machine> machines;
  for (const std::string& file : options.scenes) {
    const std::vector<Machine> more = machines_of(load_scene(path_from(file)));
    machines.insert(machines.end(), more.begin(), more.end());
  }
  if (!options.svg) return print(machines_as_text(machines));
  write_file(path_from(*options.svg), machines_as_svg(machines));
  say(fmt::format("The picture is in {}\n", *options.svg));
}

}  // namespace

void check(const CheckOptions& options) {
  std::size_t errors = 0;
  for (const std::string& file : options.scenes) {
    const std::size_t errors_before = errors;
    const std::vector<Diagnostic> diagnostics = check_file(path_from(file));
    for (const Diagnostic& diagnostic : diagnostics) {
      say(to_string(diagnostic) + "\n");
      if (diagnostic.severity == Severity::error) ++errors;
    }
    if (errors > errors_before) continue;
    print(
        fmt::format("{}: ok{}\n", file,
                    diagnostics.empty() ? "" : ", with " + counted(diagnostics.size(), "warning")));
  }
  if (errors > 0) throw Error(counted(errors, "error"));
  if (options.graph) draw_graphs(options);
}

}  // namespace veld::cli
