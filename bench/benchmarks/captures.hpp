#pragma once

#include "benchmarks/benchmarks.hpp"
#include "benchmarks/table.hpp"

namespace veld::cli {

/// How often and how soon each hunter of bench/scenes/captures.xml catches each kind of prey.
/// It is the same on any machine.
Table captures_table(const BenchOptions& options);

}  // namespace veld::cli
