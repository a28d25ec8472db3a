#include "files/private_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <cstdlib>

#ifdef _WIN32
#include <direct.h>
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include "veld/tools/files.hpp"

namespace veld::studio {

namespace fs = std::filesystem;

namespace {

#ifdef _WIN32

fs::path path_in_environment(const char* name) {
  const wchar_t* value = _wgetenv(fs::path(name).c_str());
  return value == nullptr ? L"" : value;
}

/// It inherits its access from the user's profile.
bool make_folder(const fs::path& folder) { return _wmkdir(folder.c_str()) == 0; }

int open_locked(const fs::path& file) {
  return _wsopen(file.c_str(), _O_RDWR | _O_CREAT | _O_NOINHERIT, _SH_DENYRW, _S_IREAD | _S_IWRITE);
}

void close_locked(int descriptor) { _close(descriptor); }

#else

fs::path path_in_environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool make_folder(const fs::path& folder) { return mkdir(folder.c_str(), S_IRWXU) == 0; }

int open_locked(const fs::path& file) {
  const int descriptor = open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
  close(descriptor);
  return -1;
}

void close_locked(int descriptor) { close(descriptor); }

#endif

}  // namespace

fs::path home_folder() { return path_in_environment("HOME"); }

fs::path state_folder() {
  for (const fs::path& folder :
       {path_in_environment("XDG_STATE_HOME"), path_in_environment("LOCALAPPDATA"),
        home_folder() / ".local" / "state"}) {
    if (folder.is_absolute()) return folder;
  }
  throw Error("neither HOME nor XDG_STATE_HOME names a folder");
}

void make_private_folder(const fs::path& folder) {
  std::error_code ignored;
  if (folder.has_relative_path() && !fs::exists(folder.parent_path(), ignored)) {
    make_private_folder(folder.parent_path());
  }
  std::error_code error = make_folder(folder) ? std::error_code() : last_error();
  if (error == std::errc::file_exists && fs::is_directory(folder, ignored)) {
    fs::permissions(folder, fs::perms::owner_all, error);
  }
  if (error) throw Error(fmt::format("cannot make \"{}\": {}", path_text(folder), error.message()));
}

void write_with_access(const fs::path& file, std::string_view bytes, fs::perms access) {
  std::error_code ignored;  // some file systems have no modes
  if (!fs::exists(file, ignored)) write_file(file, "");
  fs::permissions(file, access, ignored);
  write_file(file, bytes);
}

std::unique_ptr<FileLock> FileLock::take(const fs::path& file) {
  const int descriptor = open_locked(file);
  return descriptor < 0 ? nullptr : std::make_unique<FileLock>(descriptor);
}

FileLock::~FileLock() { close_locked(descriptor_); }

}  // namespace veld::studio
