#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "nav/mesh/tiling/squares.hpp"

namespace veld::navmesh {

/// The most squares that the triangles of a mesh's shape lie over, each counted for each.
inline constexpr std::size_t max_shape_squares = std::size_t{1} << 26;

/// Throws `Error` for a mesh that is not tiled, or whose tiles' side makes no sense.
[[nodiscard]] Squares squares_of(const MeshData& mesh);

/// At a point of the polygon.
[[nodiscard]] float height_on(const MeshPolygon& polygon, Up up, Point2 point);

/// Whether all of it is at one height.
[[nodiscard]] bool is_level(const MeshPolygon& polygon, Up up);

/// Such as `tile 3,-2`.
[[nodiscard]] std::string tile_name(Square square);

/// Throws `Error`, with the tile's name, unless it is of the mesh's bake and makes sense in it. It
/// reads none of the mesh's polygons.
void check_tile(const MeshData& mesh, const MeshTile& tile);

/// The polygons of `first` and of `second`, which is in the next column or row, that share a
/// stretch of the seam at heights within twice `climb` of each other.
[[nodiscard]] std::vector<std::pair<std::uint32_t, std::uint32_t>> neighbours_across(
    const Squares& squares, float climb, const MeshTile& first, const MeshTile& second);

}  // namespace veld::navmesh
