// Tiles, areas and links that the game gives the navmesh or takes from it. Each of these throws
// `Error` for bad input, and then changes nothing.
#pragma once

#include <map>

#include "nav/mesh/living_mesh.hpp"
#include "space/obstacles/piece_tree.hpp"

namespace veld {

struct Address;
struct Simulation;

/// Finds the polygon under a walker, and tells if it has lost or found its ground. It moves nobody.
void find_ground_of(Simulation& simulation, Address address);

/// Throws `Error` if the world has none.
[[nodiscard]] navmesh::LivingMesh& living_mesh(const Simulation& simulation);

/// They have passed `check_tile`. One with no content takes out the tile that is there.
void set_mesh_tiles(Simulation& simulation,
                    const std::map<navmesh::Square, navmesh::SharedTile>& tiles);
void add_mesh_area(Simulation& simulation, const navmesh::AreaBox& area);
/// Returns its index in `NavMesh::links`. An end may be where a tile is yet to be loaded.
navmesh::Index add_mesh_link(Simulation& simulation, const MeshLink& link);
/// For any but a generated one.
void remove_mesh_link(Simulation& simulation, navmesh::Index link);

/// Has each level catch up with the world's navmesh.
void spread_mesh_changes(Simulation& simulation);
/// The same, where no triangle or door has changed outside a box, which may be empty.
void spread_mesh_changes(Simulation& simulation, const Bounds& triangles);

void check_area(const navmesh::AreaBox& area);

}  // namespace veld
