// What the readers and writers need of files beyond the public header.
#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "veld/tools/files.hpp"

namespace veld {

/// With "/" on every system.
[[nodiscard]] std::string portable_text(const std::filesystem::path& path);

/// `fopen`, for a path of any characters.
[[nodiscard]] std::FILE* open_stream(const std::filesystem::path& path, const char* mode);

/// Whether `read_file` would find a plain file, and no guard refuses that.
[[nodiscard]] bool is_readable(const std::filesystem::path& path, SizeLimit limit);

/// Whether a path is in the source's folder. Throws `Error` if that cannot be told.
[[nodiscard]] bool is_within(const FileSource& source, const std::filesystem::path& path);

/// A path as `FileSource::read` gets it.
[[nodiscard]] std::string name_for_game(const std::filesystem::path& path);

/// What holds the reading of a scene to its source. Only the `top` file may be a pipe or the like.
[[nodiscard]] ReadGuard::Ask guard_for(FileSource source, std::filesystem::path top);

/// A file of which only parts are read, by any threads.
class FileParts {
 public:
  /// As `read_file`. The limit holds for what has to be read whole, such as a pipe.
  FileParts(const std::filesystem::path& path, SizeLimit limit);
  /// They are not copied.
  explicit FileParts(std::span<const std::byte> bytes) : memory_(bytes), size_(bytes.size()) {}
  FileParts(const FileParts&) = delete;
  FileParts& operator=(const FileParts&) = delete;
  ~FileParts();

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Fewer bytes, if no more are there.
  [[nodiscard]] std::vector<std::byte> read(std::uint64_t offset, std::uint64_t count) const;

 private:
  std::string whole_;
  std::span<const std::byte> memory_;
  std::FILE* stream_ = nullptr;
  std::uint64_t size_ = 0;
  mutable std::mutex mutex_;
};

/// While one lives, it lists the files that its thread reads, whichever reader does.
class ReadLog {
 public:
  ReadLog();
  ReadLog(const ReadLog&) = delete;
  ReadLog& operator=(const ReadLog&) = delete;
  ~ReadLog();

  /// Each tells all the logs of the thread.
  static void note_sought(const std::filesystem::path& file);
  static void note_read(const std::filesystem::path& file);

  /// An entry for each time that a file was read or looked for, even in vain.
  std::vector<std::filesystem::path> sought;
  /// Those that were read, each once.
  std::vector<std::filesystem::path> read;

 private:
  ReadLog* outer_;
};

// Where paths lead, through links and other spellings.
/// True for /dev/fd/1, where /dev/stdout leads. The file behind it is the shell's to manage.
[[nodiscard]] bool names_descriptor(const std::filesystem::path& path);

/// Unlike `canonical`, this also follows a link to a file that does not exist yet.
[[nodiscard]] std::filesystem::path follow_links(std::filesystem::path path);

/// How the file `writer` names `target`, so that the two can be moved together. For a pipe or the
/// like, that is from the current folder. On another drive it is the full path.
[[nodiscard]] std::filesystem::path path_from_file(const std::filesystem::path& writer,
                                                   const std::filesystem::path& target);

}  // namespace veld
