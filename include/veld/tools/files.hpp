// Reading and writing files as Veld does, the same on every system. This is `veld::io`.
#pragma once

#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

#include "veld/error.hpp"
#include "veld/io.hpp"

namespace veld {

class ReadLog;
class TemporaryFile;

/// Both convert with UTF-8, whatever the system's code page.
[[nodiscard]] std::string path_text(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path path_from(std::string_view text);

/// The file that a value names, relative to the file where it is written. Either slash will do.
[[nodiscard]] std::filesystem::path file_named(const Value& name);

/// Whether writing to one would change the other. Neither has to exist.
[[nodiscard]] bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// The path with all links followed, or nothing if that is outside the folder, which is given so.
/// Throws `Error` if that cannot be told.
[[nodiscard]] std::optional<std::filesystem::path> real_path_within(
    const std::filesystem::path& folder, const std::filesystem::path& path);

/// `errno`, as an error code.
[[nodiscard]] std::error_code last_error();

/// Throws `Error` with one message about a place in a file.
[[noreturn]] void throw_at(Place place, std::string message);

struct SizeLimit {
  std::size_t bytes = max_scene_bytes;
  std::string_view subject = "a scene";  ///< What the file is to be, for the message.
  std::string_view start{};  ///< Of a file that starts otherwise, only a little is read.
};

/// The bytes of a file. Throws `Error`, placed at `asked_at`, if it cannot be read or is too large.
[[nodiscard]] std::string read_file(const std::filesystem::path& path, const Place& asked_at = {},
                                    SizeLimit limit = {});

/// Whether `read_file` would find nothing there. Throws `Error` as it does if a guard refuses.
[[nodiscard]] bool is_missing(const std::filesystem::path& path, const Place& asked_at,
                              SizeLimit limit);

/// While one lives, each `read_file` of its thread asks it first, and so does every reader of
/// Veld's. It may refuse with an `Error`, or give bytes in place of the file's, such as an editor's
/// unsaved text. The oldest is asked first.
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

/// Writes a file all or not at all. The bytes go to a temporary file beside it, which `commit`
/// renames; the file keeps its permissions, and a symbolic link stays a link. What cannot be
/// replaced, such as a pipe or /dev/stdout, is written directly. Every failure throws `Error`,
/// and so does a file that an `OverwriteGuard` protects.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  AtomicFile(AtomicFile&&) = delete;
  AtomicFile& operator=(AtomicFile&&) = delete;
  /// Discards what was written, unless it was committed.
  ~AtomicFile();

  /// Buffered, so small pieces are cheap.
  void write(std::string_view bytes);
  /// Flushes to disk and puts the file in place. Nothing can be written afterwards.
  void commit();

 private:
  void open_temporary();
  void require_open() const;
  void discard() noexcept;
  [[noreturn]] void fail(std::error_code cause);

  std::filesystem::path path_;                // as the caller named it
  std::filesystem::path target_;              // with links followed
  std::unique_ptr<TemporaryFile> temporary_;  // null when writing directly
  std::FILE* stream_ = nullptr;
};

/// Writes a whole file through an `AtomicFile`.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Removes the temporary files of all threads' `AtomicFile`s, for a program that is about to end
/// without unwinding. A signal handler may call it.
void remove_temporary_files() noexcept;

class WouldOverwrite : public Error {
 public:
  using Error::Error;
};

/// While one lives, no `AtomicFile` of its thread replaces a file that the thread has read or
/// looked for, by any name. So a command keeps its inputs without listing them.
class OverwriteGuard {
 public:
  OverwriteGuard();
  OverwriteGuard(const OverwriteGuard&) = delete;
  OverwriteGuard& operator=(const OverwriteGuard&) = delete;
  ~OverwriteGuard();

  /// The rest are about the thread's guard, and do nothing if it has none.
  [[nodiscard]] static bool active();
  /// Throws `WouldOverwrite` if the output is an input.
  static void check(const std::filesystem::path& output);
  /// Takes back one reading of a file that is meant to be written anew, by the name that it was
  /// read by. Any other reading still protects it. False if there was none.
  static bool release(const std::filesystem::path& input);

 private:
  std::unique_ptr<ReadLog> log_;
  OverwriteGuard* outer_;
};

}  // namespace veld
