#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>

#include "io/temporary_file.hpp"

namespace veld {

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

  std::filesystem::path path_;              // as the caller named it
  std::filesystem::path target_;            // with links followed
  std::optional<TemporaryFile> temporary_;  // empty when writing directly
  std::FILE* stream_ = nullptr;
};

/// Writes a whole file through an `AtomicFile`.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace veld
