#pragma once

#include <string>

#include "path/options.hpp"

namespace veld::cli {

/// By the end of its name.
bool is_level_in_3d(const std::string& file);

/// Builds the level's navmesh, and returns what to print.
std::string path_on_mesh(const PathOptions& options);

}  // namespace veld::cli
