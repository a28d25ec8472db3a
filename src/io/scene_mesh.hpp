// A scene's `navmesh` element, and the mesh that is built or loaded for it.
#pragma once

#include "io/xml.hpp"
#include "scene/report.hpp"
#include "veld/navmesh_review.hpp"
#include "veld/scene.hpp"

namespace veld {

[[nodiscard]] SceneMesh read_navmesh(const XmlElement& xml);

/// Builds or loads the world's navmesh if it names one. A mesh that cannot be had is reported and
/// left out. `unbaked` is that of `LoadOptions`.
void add_navmesh(Settings& world, bool unbaked, Report& report);

/// Of a world that was loaded with a navmesh, against its level if that is at hand. Nothing in a
/// build without Recast.
[[nodiscard]] std::optional<MeshReview> review_scene_mesh(const Settings& world);

}  // namespace veld
