// A scene's map, which is drawn in its `world` or is a file that the `world` names.
// After a mistake, which goes to the report, the world is left with no map.
#pragma once

#include "scene/report.hpp"
#include "veld/scene.hpp"
#include "veld/tools/xml.hpp"

namespace veld {

/// With its tiles, if they are drawn in it.
[[nodiscard]] Settings read_world(const XmlElement& xml, Report& report);

/// Gives the scene the tiles, spawns, paths and obstacles of the map that it names, if any.
/// It needs the scene's species.
void add_map_file(Scene& scene, Report& report);

}  // namespace veld
