#pragma once

#include <vector>

#include "benchmarks/benchmarks.hpp"
#include "benchmarks/table.hpp"

namespace veld::cli {

/// What a save and a restore cost beside a step, and an agent of a small flock beside one of a
/// large one.
std::vector<Table> embedding_tables(const BenchOptions& options);

}  // namespace veld::cli
