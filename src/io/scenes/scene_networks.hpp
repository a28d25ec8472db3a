#pragma once

#include "scene/report.hpp"
#include "veld/network_file.hpp"
#include "veld/scene.hpp"

namespace veld {

/// Reads the file of each network.
void add_networks(Scene& scene, Report& report);

/// For a scene that is loaded without its networks: lets an `OverwriteGuard` see their files all
/// the same, each once, and the files that hold their weights.
void protect_networks(const Scene& scene);
}  // namespace veld
