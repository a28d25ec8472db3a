// A mesh's data and its tiles in an archive.
#pragma once

#include "base/archive.hpp"
#include "veld/navmesh_tile.hpp"

namespace veld {

void transfer(Archive& archive, MeshLink& link);
void transfer(Archive& archive, MeshData& mesh);
/// With its name. What is read has yet to pass `navmesh::check_tile`.
void transfer(Archive& archive, MeshTile& tile);

}  // namespace veld
