#pragma once

#include <vector>

#include "benchmarks/benchmarks.hpp"
#include "benchmarks/table.hpp"

namespace veld::cli {

/// A* beside jump points, and then flow fields, on each of the options' maps.
std::vector<Table> path_tables(const BenchOptions& options);

}  // namespace veld::cli
