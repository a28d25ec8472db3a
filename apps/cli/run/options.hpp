#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "setup.hpp"
#include "veld/world.hpp"

namespace veld::cli {

/// How a world is run, and what is written about it.
struct OutputOptions {
  WorldOptions world;
  bool json = false;
  std::optional<std::string> trace;
  std::uint64_t every = 1;
  std::vector<std::string> watches;
  std::optional<std::string> events;
  std::optional<std::string> svg;
  std::optional<double> trail;
  std::optional<std::string> plot;
  std::optional<std::string> html;
  std::optional<std::string> save;
};

struct RunOptions : Setup, OutputOptions {
  std::optional<std::uint64_t> steps;
  double seconds = 60;
  std::optional<std::string> inputs_of;
  std::optional<std::string> resume;
  bool reload = false;
  std::optional<std::string> record;
};

}  // namespace veld::cli
