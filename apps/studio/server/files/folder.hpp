#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace veld::studio {

/// The only place where the studio reads and writes a scene's files.
class Folder {
 public:
  /// The one that holds this file, once links are followed. Throws `Error` if there is no such
  /// file, and no studio left unsaved edits of it.
  static Folder holding(const std::filesystem::path& file);
  /// The same for a file that may be yet to be made, in a folder that exists.
  static Folder for_new_or_old(const std::filesystem::path& file);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// Where a file truly is. One that is not absolute starts from the folder.
  /// Throws `Error` if that is outside, or is something other than a file.
  [[nodiscard]] std::filesystem::path find(const std::filesystem::path& file) const;
  /// The same, as the page knows it.
  [[nodiscard]] std::string name_of(const std::filesystem::path& file) const;
  /// Writes another version of a file beside it, with its permissions, and returns where.
  [[nodiscard]] std::filesystem::path write_copy(const std::filesystem::path& file,
                                                 std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

}  // namespace veld::studio
