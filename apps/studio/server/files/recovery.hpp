// Unsaved edits, kept in a private folder of the user's so that they outlast the process.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "files/private_files.hpp"

namespace veld::studio {

struct UnsavedEdit {
  std::string saved_bytes{};  // of the file that it was made from
  std::string text{};

  bool operator==(const UnsavedEdit&) const = default;
};

/// By the real paths of their files.
using UnsavedEdits = std::map<std::filesystem::path, UnsavedEdit>;

/// Each studio has records of its own, and locks them for as long as it runs. So two on one scene
/// leave each other's alone, and a record that is not locked is of one that has ended.
class Recovery {
 public:
  struct Record {
    std::filesystem::path path{};
    std::unique_ptr<FileLock> lock{};
    UnsavedEdit edit{};
  };

  /// What studios that have ended left of a file, the oldest first.
  [[nodiscard]] static std::vector<Record> abandoned(const std::filesystem::path& file);
  /// If a file is gone and they left a record of it, what it last held.
  [[nodiscard]] static std::optional<std::string> bytes_of_deleted(
      const std::filesystem::path& file);
  /// Its edit is now among this studio's, so the next `keep` removes it.
  void adopt(Record record);

  /// Makes these the records of this studio. Throws `Error` if one cannot be written.
  void keep(const UnsavedEdits& edits);

 private:
  std::map<std::filesystem::path, Record> own_;
  std::vector<Record> adopted_;
};

}  // namespace veld::studio
