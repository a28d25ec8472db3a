#pragma once

#include "nav/mesh/editing/outline.hpp"
#include "nav/mesh/graph.hpp"

namespace veld::navmesh {

/// What rounding may have done to coordinates as large as these.
[[nodiscard]] float rounding_among(std::span<const Vec3> corners, Up up);
/// Throws `Error` if one of a mesh's polygons makes no sense.
void check_polygon(const MeshData& data, std::size_t index);

[[nodiscard]] MeshFace face_of(const MeshPolygon& polygon, FaceKey key, Up up);
[[nodiscard]] Outline outline_of(const MeshFace& face);
/// No part of a face is thinner than this, so that rounding its corners leaves it whole.
[[nodiscard]] inline double slack_in(const MeshFace& face, const Graph& graph) {
  return 8.0 * graph.tolerance_at(face.centre);
}

/// All within `reach` of a piece's core. A rounded corner becomes a polygon that stands out by a
/// tenth of the body's `radius`.
[[nodiscard]] Cutter cutter_round(const Piece& piece, float reach, float radius,
                                  const Graph& graph);

/// Leaves out those that are too small to be polygons. A face that is not cut keeps its key.
void add_parts(const MeshFace& parent, std::span<const Outline> outlines, std::uint64_t cell,
               const Graph& graph, std::vector<MeshFace>& faces);

struct AreaBox {
  MeshArea area{};
  Box box{};
};

/// Its parts in and out of some areas, which are numbered from `first_area`. The last wins.
[[nodiscard]] std::vector<MeshFace> cut_by_areas(MeshFace whole, std::span<const AreaBox> areas,
                                                 Index first_area, const Graph& graph);

}  // namespace veld::navmesh
