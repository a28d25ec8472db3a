// The ground that a navmesh leaves out or cuts off. This is `veld::io`; docs/navmesh.md is its
// manual. Sizes are in plan, in the square of the world's unit.
#pragma once

#include <cstdint>
#include <vector>

#include "veld/navmesh_build.hpp"

namespace veld {

struct Settings;

/// Of two causes on one way, the later in this list is told.
enum class LossCause {
  narrow,       ///< For the agents' radius.
  steep,        ///< A slope, or stairs.
  low_ceiling,  ///< For the agents' height.
  faces_down,   ///< A floor whose normals are flipped.
  step,         ///< Higher than the agents climb.
  gap,          ///< A crack in the floor, no wider than an agent.
  not_built,    ///< There is room to stand, and yet Recast made no polygon.
  apart,        ///< Nothing comes near to joining it: a roof, a closed room or an island.
};

/// A piece of the mesh that no way joins to the largest, with all doors open.
struct CutOffGround {
  LossCause cause = LossCause::apart;
  float size = 0;
  Vec3 place{};
  /// Where the cause lies, unless that is `apart`.
  Vec3 obstacle{};
  std::vector<std::uint32_t> polygons{};
};

/// A patch of the level that adjoins the mesh and is not in it. The margin that agents keep from
/// walls does not count, nor does an area that is not `walkable`.
struct LeftOutGround {
  LossCause cause = LossCause::narrow;
  float size = 0;
  Vec3 place{};
  /// The centres of its cells.
  std::vector<Vec3> cells{};
};

/// Both lists have the largest first.
struct MeshReview {
  /// Of the mesh's largest piece.
  float joined_size = 0;
  float cell = 0;
  std::vector<CutOffGround> cut_off{};
  std::vector<LeftOutGround> left_out{};
  /// The share of the level in which causes and ground that is left out were sought. It is below 1
  /// for a vast level, in which the tiles round the largest pieces that are cut off come first.
  float examined = 1;
};

/// Compares a mesh with the level and the settings that it was built from.
[[nodiscard]] MeshReview review_navmesh(const MeshData& mesh, const Level& level,
                                        const MeshSettings& settings = {});

/// With no level, it finds only the pieces that are cut off, and takes each to be `apart`.
[[nodiscard]] MeshReview review_navmesh(const MeshData& mesh);

/// Of a baked file, against its level if that is there and is as it was when it was baked.
[[nodiscard]] MeshReview review_baked_file(const std::filesystem::path& file);

/// Of a world that was loaded with a navmesh, against its level if that is at hand. Nothing in a
/// build without Recast, or for a mesh that is streamed.
[[nodiscard]] std::optional<MeshReview> review_scene_mesh(const Settings& world);

}  // namespace veld
