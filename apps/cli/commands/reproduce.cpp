// Each study is a function that returns tables and a figure.
#include <fmt/format.h>

#include <array>

#include "commands/commands.hpp"
#include "console.hpp"
#include "studies/study.hpp"
#include "veld/simd.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {
namespace {

void reproduce(const ReproduceOptions& options) {
  constexpr std::array studies = {couzin_study, vicsek_study, lanes_study, weidmann_study};
  const auto [tables, figure] = studies.at(static_cast<std::size_t>(options.study))(options);

  std::string result = options.json ? to_json(tables, simd_targets().front()) : to_text(tables);
  if (options.svg) {
    write_file(path_from(*options.svg), figure_as_svg(figure));
    if (!options.json) result += fmt::format("The picture is in {}\n", *options.svg);
  }
  (options.svg == "/dev/stdout" ? say : print)(result);
}

}  // namespace

void add_reproduce(CommandLine& line) {
  Command command = line.add("reproduce", "Measure a published result of flocks or crowds");
  auto& options = command.runs(reproduce);
  command
      .add_choice("study", options.study, {"couzin", "vicsek", "lanes", "weidmann"}, "Which result",
                  [](std::size_t i) { return static_cast<Study>(i); })
      .required();
  command.add_flag("--quick", options.quick, "Make fewer and shorter runs");
  command.add_whole<int>("--threads", options.threads, 0, max_threads,
                         "How many threads (default 0: one a core)");
  command.add_flag("--json", options.json, "Print the result as one JSON object");
  command.add_option("--svg", options.svg, "Plot it too").type_name("FILE");
}

}  // namespace veld::cli
