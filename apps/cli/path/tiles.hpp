#pragma once

#include <string>

#include "path/options.hpp"

namespace veld::cli {

/// Searches a tile map, writes the picture if one is asked for, and returns what to print.
std::string path_on_tiles(const PathOptions& options);

}  // namespace veld::cli
