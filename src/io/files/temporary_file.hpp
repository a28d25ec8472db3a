#pragma once

#include <cstdio>
#include <filesystem>

namespace veld {

/// The name of a hidden file, which is removed with this object unless it was renamed first.
class TemporaryFile {
 public:
  explicit TemporaryFile(const std::filesystem::path& folder);
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;
  ~TemporaryFile();

  [[nodiscard]] const std::filesystem::path& path() const;
  /// Makes the file, and opens it for writing. If that fails it gives null and sets `errno`.
  [[nodiscard]] std::FILE* create() const;

 private:
  friend void remove_temporary_files() noexcept;
  struct Slot;

  Slot* slot_ = nullptr;
};

}  // namespace veld
