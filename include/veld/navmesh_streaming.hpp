// Where the tiles for `World::add_mesh_tile` come from: a baked file, or new triangles. This is
// `veld::io`; docs/navmesh.md is its manual.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "veld/navmesh_build.hpp"
#include "veld/navmesh_tile.hpp"

namespace veld {

struct Scene;

/// A baked file, from which tiles are read one at a time. Any threads may use it at once.
class TileFile {
 public:
  /// Reads only its table of tiles, and keeps the file open. Throws `Error` for one that is cut
  /// off, damaged, of a newer release or not in tiles.
  explicit TileFile(const std::filesystem::path& file);
  /// The same for a file's bytes, which are not copied and must outlive it. `name` is for messages.
  TileFile(std::span<const std::byte> bytes, const std::string& name);
  TileFile(TileFile&& other) noexcept;
  TileFile& operator=(TileFile&& other) noexcept;
  ~TileFile();

  /// All but the tiles, as `without_tiles` gives it.
  [[nodiscard]] const MeshData& mesh() const;
  /// Those that it was baked with. Throws `Error` if it came from `save_navmesh`.
  [[nodiscard]] MeshSettings settings() const;
  /// The column and the row of each tile, row by row.
  [[nodiscard]] std::span<const std::array<std::int32_t, 2>> tiles() const;
  [[nodiscard]] bool has(std::int32_t column, std::int32_t row) const;
  /// Where the file has no tile, the one that it gives is empty. Throws `Error`, with the names of
  /// the tile and the file, for one that is damaged. The others can still be read.
  [[nodiscard]] MeshTile read(std::int32_t column, std::int32_t row) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Two opposite corners of a box. Its height does not count.
using MeshRegion = std::array<Vec3, 2>;

/// The most tiles that one rebuild gives.
inline constexpr std::size_t max_rebuilt_tiles = 1 << 16;

/// Those that the navmesh of a loaded scene was built or baked with. Throws `Error` if that is not
/// known.
[[nodiscard]] MeshSettings navmesh_settings(const Scene& scene);

/// What `build_tiles` reads of the level when a region has changed. It needs every triangle that
/// reaches into this, old or new, and ignores the others.
[[nodiscard]] MeshRegion region_to_supply(const MeshSettings& settings, Up up,
                                          const MeshRegion& changed);

/// Builds each tile that a change within a region can affect, as `build_navmesh` would, row by row.
/// A tile with nothing left in it is given too, to replace the old one. It touches no world, so any
/// thread may call it. Throws `Error` for a setting, a vertex or a region that makes no sense.
[[nodiscard]] std::vector<MeshTile> build_tiles(const Level& level, const MeshSettings& settings,
                                                const MeshRegion& changed,
                                                const BuildOptions& options = {});

/// Runs `build_tiles` off the step, as one task.
class TileBuild {
 public:
  /// Hands a task to the game's job system, which must run it once, on any thread and at any time.
  using Launch = std::function<void(std::function<void()> task)>;

  /// With no `launch` it starts a thread, or builds at once where there are no threads.
  TileBuild(Level level, MeshSettings settings, const MeshRegion& changed,
            const Launch& launch = {});
  TileBuild(TileBuild&& other) noexcept;
  TileBuild& operator=(TileBuild&& other) noexcept;
  /// Cancels it. If the thread is its own, it waits for the tile under way.
  ~TileBuild();

  /// Whether `take` would not wait.
  [[nodiscard]] bool done() const;
  /// From 0 to 1.
  [[nodiscard]] float progress() const;
  /// Any thread may call it. The build stops after the tile under way, and `take` throws
  /// `BuildCancelled`.
  void cancel();
  /// Waits for the tiles, or builds them here if the task has not begun. Throws what the build
  /// threw, and `Error` if they were taken before.
  [[nodiscard]] std::vector<MeshTile> take();

 private:
  struct Task;
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace veld
