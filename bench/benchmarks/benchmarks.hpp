// What `veld bench` measures.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace veld::cli {

/// Memory is weighed along with speed.
enum class BenchPart { speed, captures, chasers, crowds, crossings, networks, embedding };

struct BenchOptions {
  std::optional<BenchPart> only;
  std::vector<std::string> scenes;
  std::vector<std::string> maps;
  std::uint64_t steps = 100;
  std::uint64_t runs = 3;
  double scale = 1;
  std::string simd;
  bool json = false;
};

/// Prints a table for each kind of measurement.
void run_benchmarks(const BenchOptions& options);

}  // namespace veld::cli
