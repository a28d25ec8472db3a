// From a level's triangles to a navmesh, by Recast, and to a baked file. This is `veld::io`;
// docs/navmesh.md is its manual.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "veld/build_options.hpp"
#include "veld/error.hpp"
#include "veld/navmesh.hpp"
#include "veld/space.hpp"
#include "veld/vec3.hpp"

namespace veld {

/// The most bytes in a level's files, and the most triangles in it.
inline constexpr std::size_t max_level_bytes = std::size_t{512} << 20;
inline constexpr std::size_t max_level_triangles = 10'000'000;
/// The most cells under a level's triangles, summed, and the most areas besides plain ground.
inline constexpr std::size_t max_mesh_cells = std::size_t{1} << 31;
inline constexpr std::size_t max_mesh_areas = 62;

struct LevelTriangle {
  /// Anticlockwise, as seen from outside.
  std::array<Vec3, 3> corners{};
  /// An index into `Level::parts`. Any other number means that it has no names.
  std::uint32_t part = no_index;
  /// It is ground whichever of its sides is on top.
  bool double_sided = false;
};

struct Level {
  std::string name = "the level";  ///< For messages.
  Up up = Up::y;
  std::vector<LevelTriangle> triangles{};
  /// The names of each part: its material first, then its groups, object, mesh or nodes.
  std::vector<std::vector<std::string>> parts{};
  /// What its reader had to leave out or guess. `build_navmesh` passes them on.
  std::vector<Diagnostic> warnings{};
};

struct LevelOptions {
  /// The axis that is up in the file.
  Up up = Up::y;
  /// The axis that is up in the game. If it is the other one, the level is turned about x.
  std::optional<Up> turn_to{};
  float scale = 1;
};

/// Reads OBJ, glTF or GLB, as told from the content. Throws `Error` for a mistake in the file.
[[nodiscard]] Level load_level(const std::filesystem::path& file, const LevelOptions& options = {});

/// Makes an area of the parts that have this name, in any letter case, and of the ground in a box.
struct AreaRule {
  std::string name{};
  float cost = 1;
  bool open = true;
  /// If not, it is left out of the mesh, and agents keep their radius from it.
  bool walkable = true;
  /// Two opposite corners.
  std::optional<std::array<Vec3, 2>> box{};
};

/// The defaults are for a person, in metres.
struct MeshSettings {
  float radius = 0.4F;
  float height = 1.8F;
  /// The highest step. If absent, a quarter of the height.
  std::optional<float> climb{};
  /// The steepest ground, in degrees.
  float slope = 45;
  /// The level is sampled in cells this wide. If absent, half the radius, or down to a quarter
  /// if the slope needs it.
  std::optional<float> cell{};
  std::vector<AreaRule> areas{};
  std::vector<MeshLink> links{};
  /// The side of a tile, which is rounded to a whole number of cells from 16 to 1024. If absent,
  /// 256 cells.
  std::optional<float> tile{};
  /// The highest ledge to drop from, and the widest gap to jump. Links named "drop" and "jump" are
  /// generated for them.
  float drop = 0;
  float jump = 0;
};

/// Throws `Error`, with the likely cause, if there is no ground or far too much of it.
/// Warnings go to `warnings`, if given.
[[nodiscard]] MeshData build_navmesh(const Level& level, const MeshSettings& settings = {},
                                     std::vector<Diagnostic>* warnings = nullptr,
                                     const BuildOptions& options = {});

/// Builds the navmesh of a scene file and saves it as `out`, whose name must end in ".navmesh". If
/// the scene names a baked file, the mesh is built from the level that that was made of, and `out`
/// may be empty, to replace it. Returns the file that it wrote.
std::filesystem::path bake_navmesh(const std::filesystem::path& scene,
                                   const std::filesystem::path& out = {},
                                   std::vector<Diagnostic>* warnings = nullptr,
                                   const BuildOptions& options = {});

/// Whether a file is named as a baked mesh is, and so is for `load_navmesh` and not `load_level`.
[[nodiscard]] bool is_baked_name(const std::filesystem::path& file);

/// Saves any mesh as a baked file, which knows of no level. If it throws, the old file is whole.
void save_navmesh(const MeshData& mesh, const std::filesystem::path& file);

/// Gives the same bits on every machine. Throws `Error` for a file that is cut off, damaged or of
/// a newer release, and warns if the level that it was baked from has changed.
[[nodiscard]] MeshData load_navmesh(const std::filesystem::path& file,
                                    std::vector<Diagnostic>* warnings = nullptr);

}  // namespace veld
