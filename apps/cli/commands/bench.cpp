#include "benchmarks/benchmarks.hpp"
#include "commands/commands.hpp"

namespace veld::cli {

void add_bench(CommandLine& line) {
  Command command = line.add("bench", "Measure speed, memory and captures");
  auto& options = command.runs(run_benchmarks);
  const Option scenes =
      command.add_option("scenes", options.scenes, "In place of the built-in workloads")
          .type_name("FILE");
  command
      .add_choice("--only", options.only,
                  {"speed", "captures", "chasers", "crowds", "crossings", "networks", "embedding"},
                  "Just this part (default: all)",
                  [](std::size_t i) { return static_cast<BenchPart>(i); })
      .excludes(scenes);
  command.add_option("--paths", options.maps, "Just time searches and flow fields on these maps")
      .type_name("FILE")
      .excludes(scenes)
      .excludes(command.option("--only"));
  command.add_whole("--steps", options.steps, 1, no_limit, "Steps in each run (default 100)");
  command.add_whole("--runs", options.runs, 1, 1000, "Report the best of this many (default 3)");
  command
      .add_number("--scale", options.scale, 0.001, 10,
                  "Multiply the built-in populations, at the same density (default 1)")
      .excludes(scenes);
  command.add_simd(options.simd);
  command.add_flag("--json", options.json, "Print the result as one JSON object");
}

}  // namespace veld::cli
