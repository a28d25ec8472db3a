#pragma once

#include <filesystem>
#include <string>

namespace veld::studio {

/// A page that leads to the studio, and that only the user can read. A browser is started with it,
/// and not with the address, as every user of a machine can see a command line.
class RedirectFile {
 public:
  /// Throws `Error` if it cannot be written.
  explicit RedirectFile(const std::string& address);
  RedirectFile(const RedirectFile&) = delete;
  RedirectFile& operator=(const RedirectFile&) = delete;
  ~RedirectFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace veld::studio
