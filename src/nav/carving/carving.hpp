// Navmeshes that are made from others, with the same bits on every machine. Each of these gives the
// mesh itself if it has nothing to change, or if nothing would be left.
#pragma once

#include <memory>
#include <span>

#include "space/ground.hpp"
#include "space/obstacles/piece.hpp"
#include "veld/navmesh.hpp"

namespace veld::navmesh {

using SharedMesh = std::shared_ptr<NavMesh>;

/// How much farther from the walls than the mesh keeps it a body of that radius has to stay.
[[nodiscard]] float erosion_for(const NavMesh& mesh, float radius);

/// The ground for bodies that keep an `erosion` from its edges. For those that seek ways, polygons
/// are also cut up where a way could not otherwise take a link, or leave dear ground and come back.
[[nodiscard]] SharedMesh fit_mesh(const SharedMesh& mesh, float erosion, bool for_ways);

/// The ground less what is within `radius` of the pieces. With a `terrain`, the mesh is flat and
/// stands for that.
[[nodiscard]] SharedMesh carve_mesh(const SharedMesh& mesh, std::span<const Piece> pieces,
                                    float radius, const std::function<float(Point)>& terrain = {});

/// One flat rectangle.
[[nodiscard]] SharedMesh plain_mesh(Point low, Point high, Up up);

}  // namespace veld::navmesh
