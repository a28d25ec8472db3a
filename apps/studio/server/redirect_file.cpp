#include "redirect_file.hpp"

#include <fmt/format.h>

#include "files/private_files.hpp"
#include "files/secret.hpp"
#include "veld/error.hpp"

namespace veld::studio {

namespace fs = std::filesystem;

namespace {

/// A browser that is a snap has a /tmp of its own, and may read nothing hidden in the user's home.
fs::path folder_that_browsers_read() {
  std::error_code error;
  if (const fs::path home = home_folder();
      !home.empty() && fs::is_directory(home / "snap", error)) {
    return home;
  }
  const fs::path temporary = fs::temp_directory_path(error);
  if (error) throw Error("there is no folder for temporary files: " + error.message());
  return fs::absolute(temporary);
}

}  // namespace

RedirectFile::RedirectFile(const std::string& address)
    : path_(folder_that_browsers_read() / ("veld-studio-" + make_secret()) / "studio.html") {
  make_private_folder(path_.parent_path());
  write_with_access(path_, fmt::format(R"(<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0; url={0}">
<title>Veld studio</title>
<a href="{0}">Open the studio</a>
)",
                                       address));
}

RedirectFile::~RedirectFile() {
  std::error_code ignored;
  fs::remove(path_, ignored);
  fs::remove(path_.parent_path(), ignored);
}

}  // namespace veld::studio
