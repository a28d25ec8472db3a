// Paths and streams, the same on every system.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "veld/error.hpp"
#include "veld/io.hpp"

namespace veld {

/// Both convert with UTF-8, whatever the system's code page.
[[nodiscard]] std::string path_text(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path path_from(std::string_view text);
/// With "/" on every system.
[[nodiscard]] std::string portable_text(const std::filesystem::path& path);

/// `fopen`, for a path of any characters.
[[nodiscard]] std::FILE* open_stream(const std::filesystem::path& path, const char* mode);

/// `errno`, as an error code.
[[nodiscard]] std::error_code last_error();

/// The file that a value names, relative to the file where it is written. Either slash will do.
[[nodiscard]] std::filesystem::path file_named(const Value& name);

struct SizeLimit {
  std::size_t bytes = max_scene_bytes;
  std::string_view subject = "a scene";
  std::string_view start{};  // of a file that starts otherwise, only a little is read
};

/// The bytes of a file. Throws `Error`, placed at `asked_at`, if it cannot be read or is too large.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, const Place& asked_at = {},
                                    SizeLimit limit = {});

/// Whether `read_file` would find nothing there. Throws `Error` as it does if a guard refuses.
[[nodiscard]] bool is_missing(const std::filesystem::path& path, const Place& asked_at,
                              SizeLimit limit);
/// Whether it would find a plain file, and no guard refuses that.
[[nodiscard]] bool is_readable(const std::filesystem::path& path, SizeLimit limit);

/// The path with all links followed, or nothing if that is outside the folder, which is given so.
/// Throws `Error` if that cannot be told.
[[nodiscard]] std::optional<std::filesystem::path> real_path_within(
    const std::filesystem::path& folder, const std::filesystem::path& path);

/// Whether a path is in the source's folder. Throws `Error` if that cannot be told.
[[nodiscard]] bool is_within(const FileSource& source, const std::filesystem::path& path);
/// A path as `FileSource::read` gets it.
[[nodiscard]] std::string name_for_game(const std::filesystem::path& path);

/// While one lives, each `read_file` of its thread asks it first, whichever reader calls. It may
/// refuse with an `Error`, or give bytes in place of the file's. The oldest is asked first.
class ReadGuard {
 public:
  using Ask = std::function<std::optional<std::string>(const std::filesystem::path&, SizeLimit)>;

  explicit ReadGuard(Ask ask);
  ReadGuard(const ReadGuard&) = delete;
  ReadGuard& operator=(const ReadGuard&) = delete;
  ~ReadGuard();

  /// Whether the thread has one.
  [[nodiscard]] static bool active();

  [[nodiscard]] std::optional<std::string> ask(const std::filesystem::path& path,
                                               SizeLimit limit) const;

 private:
  Ask ask_;  // an empty one sets all the older aside
  const ReadGuard* outer_;
};

/// What holds the reading of a scene to its source. Only the `top` file may be a pipe or the like.
[[nodiscard]] ReadGuard::Ask guard_for(FileSource source, std::filesystem::path top);

/// Throws `Error` with one message.
[[noreturn]] void throw_at(Place place, std::string message);

}  // namespace veld
