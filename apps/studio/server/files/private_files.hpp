// Files that no other user of the machine can read.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

namespace veld::studio {

inline constexpr std::filesystem::perms owner_only =
    std::filesystem::perms::owner_read | std::filesystem::perms::owner_write;

/// Empty if the environment names none.
[[nodiscard]] std::filesystem::path home_folder();
/// Where programs keep things between their runs. Throws `Error` if the environment names none.
[[nodiscard]] std::filesystem::path state_folder();

/// Makes the folder, and any above it that are missing, for the user alone. Throws `Error`.
void make_private_folder(const std::filesystem::path& folder);

/// Writes a whole file, as `write_file` does, that is never open to more than `access`.
void write_with_access(const std::filesystem::path& file, std::string_view bytes,
                       std::filesystem::perms access = owner_only);

/// The system lets go of it when the process ends, however it ends.
class FileLock {
 public:
  /// Makes the file if need be. Null if it is locked already, or cannot be had.
  [[nodiscard]] static std::unique_ptr<FileLock> take(const std::filesystem::path& file);

  explicit FileLock(int descriptor) : descriptor_(descriptor) {}
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

}  // namespace veld::studio
