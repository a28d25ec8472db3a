// A scene's `navmesh` element, and the mesh that is built or loaded for it.
#pragma once

#include "scene/report.hpp"
#include "veld/navmesh_review.hpp"
#include "veld/scene.hpp"
#include "veld/tools/xml.hpp"

namespace veld {

[[nodiscard]] SceneMesh read_navmesh(const XmlElement& xml);

/// Builds or loads the world's navmesh if it names one. A mesh that cannot be had is reported and
/// left out. `unbaked` is that of `LoadOptions`.
void add_navmesh(Settings& world, bool unbaked, Report& report);

}  // namespace veld
