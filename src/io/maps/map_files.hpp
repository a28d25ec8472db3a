#pragma once

#include <cstddef>
#include <filesystem>
#include <string_view>
#include <vector>

#include "scene/values/report.hpp"
#include "veld/error.hpp"
#include "veld/scene.hpp"

namespace veld::maps {

/// Opens the files of one map, and holds them together to the limits.
class MapFiles {
 public:
  explicit MapFiles(Report& report) : report_(report) {}

  /// A file's whole text. Throws `Error`, placed at `asked_at`, if it cannot be read.
  [[nodiscard]] Place open(const std::filesystem::path& file, const Place& asked_at = {});
  /// The same for a file that another one names, relative to itself.
  [[nodiscard]] Place open_named(const Value& name);

  /// The files with that extension, in order, in the first file's folder or else in the nearest
  /// above it that has any. Only names are looked at, and on the disk, so `open` may refuse them.
  [[nodiscard]] std::vector<std::filesystem::path> nearest_with(std::string_view extension) const;

  [[nodiscard]] const std::vector<std::filesystem::path>& opened() const { return opened_; }

 private:
  Report& report_;
  std::vector<std::filesystem::path> opened_;
  std::size_t bytes_ = 0;
};

}  // namespace veld::maps
