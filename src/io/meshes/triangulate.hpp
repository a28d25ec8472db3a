// Cuts a face of a level into triangles.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

namespace veld::meshes {

using Vertex = std::array<double, 3>;

struct Triangulation {
  /// Indices of the face's corners, in the face's own winding.
  std::vector<std::array<std::size_t, 3>> triangles{};
  /// The outline crosses itself, so no triangles can cover it exactly.
  bool crossed = false;
};

/// The face has three corners or more. It may be concave, lie in any plane, and reach round a hole
/// by an edge that it runs along twice.
[[nodiscard]] Triangulation triangulate(std::span<const Vertex> face);

}  // namespace veld::meshes
