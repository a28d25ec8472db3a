// A scene in an archive, with its map, navmesh and networks. Attributes go by name, so a later
// release can add some. Places in files and custom behaviours are left out.
#pragma once

#include "base/archive.hpp"
#include "nav/mesh/tiling/stored_mesh.hpp"
#include "veld/scene.hpp"
#include "veld/tools/scene_query.hpp"

namespace veld {

void transfer(Archive& archive, Scene& scene);
void transfer(Archive& archive, Spawn& spawn);
void transfer(Archive& archive, Value& value);

/// The bytes that a species takes in an archive, less its networks' weights, which heirs share.
[[nodiscard]] std::size_t text_size(Species species);

}  // namespace veld
