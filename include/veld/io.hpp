// Scene files. This, scene_file.hpp and map_file.hpp are `veld::io`; the rest are `veld::core`.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "veld/build_options.hpp"
#include "veld/error.hpp"
#include "veld/scene.hpp"

namespace veld {

/// The most bytes in a scene, with all that it includes.
inline constexpr std::size_t max_scene_bytes = std::size_t{16} << 20;
/// The most elements and attributes in one file.
inline constexpr std::size_t max_file_items = 500'000;
/// How deep elements may nest, and includes too.
inline constexpr std::size_t max_nesting = 32;
/// The most files in a scene.
inline constexpr std::size_t max_scene_files = 1000;

/// Reads a scene file of either dialect, with all that it includes and its map.
/// Throws `Error` with every mistake in them. Warnings go to `warnings`, if given, and the name of
/// every file that was read to `files`, even if it then throws.
[[nodiscard]] Scene load_scene(const std::filesystem::path& file,
                               std::vector<Diagnostic>* warnings = nullptr,
                               std::vector<std::filesystem::path>* files = nullptr);

/// The same for a file's bytes in memory. Messages call it `name`, and what it includes is read
/// from disk, relative to that name.
[[nodiscard]] Scene parse_scene(std::string_view text, const std::filesystem::path& name = "scene",
                                std::vector<Diagnostic>* warnings = nullptr);

/// The same two, for a scene that may name behaviours of the game's own. It keeps a copy of them.
[[nodiscard]] Scene load_scene(const std::filesystem::path& file,
                               std::span<const CustomBehaviour> customs,
                               std::vector<Diagnostic>* warnings = nullptr);
[[nodiscard]] Scene parse_scene(std::string_view text, std::span<const CustomBehaviour> customs,
                                const std::filesystem::path& name = "scene",
                                std::vector<Diagnostic>* warnings = nullptr);

/// Where a scene's files come from: by default, anywhere on disk.
struct FileSource {
  /// No file outside it is read, whether by "..", by a full path or by a link.
  std::filesystem::path folder{};
  /// Stands in for the disk, and gives nothing if there is no such file. A path comes with "/" and
  /// with no needless "." or "..", and may be asked for twice. The scene keeps a copy, which a
  /// `SceneWatcher` calls at each poll.
  std::function<std::optional<std::string>(const std::string& path)> read{};
};

struct LoadOptions {
  std::span<const CustomBehaviour> customs{};
  bool untrained = false;  ///< No network's file is read, so all have random weights.
  bool unbaked = false;    ///< A baked navmesh is built anew from the level that it was made of.
  FileSource files{};
  BuildOptions building{};  ///< For a navmesh that is built from a level.
};

[[nodiscard]] Scene load_scene(const std::filesystem::path& file, const LoadOptions& options,
                               std::vector<Diagnostic>* warnings = nullptr,
                               std::vector<std::filesystem::path>* files = nullptr);
[[nodiscard]] Scene parse_scene(std::string_view text, const LoadOptions& options,
                                const std::filesystem::path& name = "scene",
                                std::vector<Diagnostic>* warnings = nullptr);

/// Every error and warning of a scene file, in file order.
[[nodiscard]] std::vector<Diagnostic> check_file(const std::filesystem::path& file);

/// The scene as the text of one file, in Veld's own dialect, with its tiles drawn in it. It names
/// its navmesh and networks relative to a file called `name`, or else to the current folder.
/// Throws `Error` for a name or a character that XML cannot hold, and past `max_scene_bytes`.
[[nodiscard]] std::string to_xml(const Scene& scene);
[[nodiscard]] std::string to_xml(const Scene& scene, const std::filesystem::path& name);

/// Writes `to_xml(scene, file)`. If that fails it throws `Error`, and the old file is whole.
void save_scene(const Scene& scene, const std::filesystem::path& file);

}  // namespace veld
