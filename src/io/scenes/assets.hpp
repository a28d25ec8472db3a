// A scene's map, navmesh and networks, which are in other files or, for a map, drawn in its
// `world`.
#pragma once

#include "scene/values/report.hpp"
#include "veld/io.hpp"
#include "veld/navmesh_review.hpp"
#include "veld/network_file.hpp"
#include "veld/tools/xml.hpp"

namespace veld {

/// With its tiles, if they are drawn in it.
[[nodiscard]] Settings read_world(const XmlElement& xml, Report& report);

/// Gives the scene the tiles, spawns, paths and obstacles of the map that it names, if any.
/// It needs the scene's species. After a mistake, either leaves the world with no map.
void add_map_file(Scene& scene, Report& report);

/// Builds or loads the world's navmesh if it names one. A mesh that cannot be had is reported and
/// left out. Only `BuildCancelled` is thrown.
void add_navmesh(Scene& scene, const LoadOptions& options, Report& report);

/// Reads the file of each network.
void add_networks(Scene& scene, Report& report);

/// For a scene that is loaded without its networks: lets an `OverwriteGuard` see their files all
/// the same, each once, and the files that hold their weights.
void protect_networks(const Scene& scene);

}  // namespace veld
