// Hot reload from files. This is `veld::io`.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "veld/error.hpp"
#include "veld/io.hpp"
#include "veld/world.hpp"

namespace veld {

enum class Reload { unchanged, applied, refused };

/// Notices when a scene file changes, or any file that it names.
class SceneWatcher {
 public:
  /// The files as they now stand count as seen. It keeps to the `FileSource` that the polled
  /// world's scene was loaded from.
  explicit SceneWatcher(std::filesystem::path file);
  /// It keeps to `files`, whatever the world. One that was made from a snapshot's bytes has none.
  SceneWatcher(std::filesystem::path file, FileSource files);

  /// Reloads the world if a file has changed since the last call. It costs a look at each file's
  /// size and time, or a reading of each file that the game gives. A broken scene is refused once,
  /// and the old rules go on.
  Reload poll(World& world);
  /// The errors and warnings of the last change. The world's log gets the errors too.
  [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  struct Seen {
    std::filesystem::path file{};
    std::filesystem::file_time_type time{};
    std::uintmax_t content = 0;  // its size, or a digest if the game gives it

    friend bool operator==(const Seen&, const Seen&) = default;
  };

  static Seen look_at(const std::filesystem::path& file, const FileSource& source);
  void watch(const std::vector<std::filesystem::path>& files, const FileSource& source);
  /// Completes the list of files, once the first poll has shown where they come from.
  void settle(const SceneOrigin& origin, std::filesystem::file_time_type since);
  Reload reload(World& world, const FileSource& source);

  std::filesystem::path file_;
  std::optional<FileSource> own_source_;
  std::optional<std::filesystem::file_time_type> unsettled_since_;
  bool changed_ = false;
  std::vector<Seen> seen_;
  std::vector<Diagnostic> diagnostics_;
};

}  // namespace veld
