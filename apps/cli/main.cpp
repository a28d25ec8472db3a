#include <cstdio>
#include <new>

#include "commands/commands.hpp"
#include "interrupt.hpp"
#include "veld/tools/files.hpp"

namespace veld::cli {
namespace {

enum ExitStatus { success = 0, bad_input = 1, bad_usage = 2 };

void parse_and_run(int argc, char** argv) {
  CommandLine line;
  for (const auto add :
       {add_run, add_studio, add_replay, add_explain, add_check, add_convert, add_bake, add_set,
        add_chase, add_path, add_train, add_sweep, add_bench, add_reproduce}) {
    add(line);
  }
  line.run(argc, argv);
}

}  // namespace
}  // namespace veld::cli

int main(int argc, char** argv) {
  using namespace veld::cli;
  handle_signals();
  const auto refuse_call = [](const std::exception& error) {
    std::fprintf(stderr, "veld: %s\nRun it with --help for more.\n", error.what());
    return bad_usage;
  };
  try {
    parse_and_run(argc, argv);
    return success;
  } catch (const Interrupted& interrupted) {
    std::fputs("veld: interrupted, so no file was written\n", stderr);
    interrupted.end_program();
  } catch (const UsageError& error) {
    return refuse_call(error);
  } catch (const veld::WouldOverwrite& error) {
    return refuse_call(error);
  } catch (const std::bad_alloc&) {
    std::fputs("veld: out of memory; try fewer agents\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  return bad_input;
}
