// The subcommands. Each has its options, its help and its action in the file of its name.
#pragma once

#include "command_line.hpp"

namespace veld::cli {

void add_run(CommandLine& line);
void add_studio(CommandLine& line);
void add_replay(CommandLine& line);
void add_explain(CommandLine& line);
void add_check(CommandLine& line);
void add_convert(CommandLine& line);
void add_bake(CommandLine& line);
void add_set(CommandLine& line);
void add_chase(CommandLine& line);
void add_path(CommandLine& line);
void add_train(CommandLine& line);
void add_sweep(CommandLine& line);
void add_bench(CommandLine& line);
void add_reproduce(CommandLine& line);

}  // namespace veld::cli
