#pragma once

#include "benchmarks/benchmarks.hpp"
#include "benchmarks/table.hpp"

namespace veld::cli {

/// How deeply ORCA's agents overlap, and when they all have arrived. It is the same on any machine.
Table crossings_table(const BenchOptions& options);

}  // namespace veld::cli
