#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <charconv>

#include "io/files/temporary_file.hpp"

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "io/files/reading.hpp"

namespace veld {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32

std::FILE* open_directly(const fs::path& path) { return open_stream(path, "wb"); }
bool is_writable(const fs::path& path) { return _waccess(path.c_str(), 2) == 0; }
bool flush_to_disk(std::FILE* stream) { return _commit(_fileno(stream)) == 0; }
void flush_folder(const fs::path& /*folder*/) {}
void copy_access(const fs::path& /*from*/, std::FILE* /*to*/) {}

#else

std::FILE* open_directly(const fs::path& path) {
  if (!names_descriptor(path)) return open_stream(path, "wb");
  // A duplicate shares its position with the program's other output; a fresh open would not.
  const std::string number = path.filename().string();
  int descriptor = -1;
  std::from_chars(number.data(), number.data() + number.size(), descriptor);
  const int duplicate = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  if (duplicate < 0) return nullptr;
  std::FILE* stream = fdopen(duplicate, "wb");
  if (stream == nullptr) close(duplicate);
  return stream;
}

bool is_writable(const fs::path& path) { return access(path.c_str(), W_OK) == 0; }

bool flush_to_disk(std::FILE* stream) {
  return fsync(fileno(stream)) == 0 || last_error() == std::errc::invalid_argument;
}

/// Makes a rename last through a power cut, where the file system can.
void flush_folder(const fs::path& folder) {
  const int descriptor = open(folder.empty() ? "." : folder.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

/// As far as it can: only root may give a file away, and some file systems have no modes.
void copy_access(const fs::path& from, std::FILE* to) {
  struct stat old {};
  if (stat(from.c_str(), &old) != 0) return;
  if (fchown(fileno(to), old.st_uid, old.st_gid) != 0) {
    [[maybe_unused]] const int ignored = fchown(fileno(to), geteuid(), old.st_gid);
  }
  fchmod(fileno(to), old.st_mode & 07777U);
}

#endif

}  // namespace

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)), target_(follow_links(path_)) {
  if (path_.empty()) throw Error("cannot write a file with an empty name");
  OverwriteGuard::check(path_);
  std::error_code error;
  const fs::file_status status = fs::status(target_, error);
  if (!fs::status_known(status)) fail(error);
  if (names_descriptor(target_) || (fs::exists(status) && !fs::is_regular_file(status))) {
    stream_ = open_directly(target_);
    if (stream_ == nullptr) fail(last_error());
    return;
  }
  // A rename would replace even a file that is marked read-only.
  if (fs::exists(status) && !is_writable(target_)) fail(last_error());
  open_temporary();
}

AtomicFile::~AtomicFile() { discard(); }

void AtomicFile::write(std::string_view bytes) {
  require_open();
  if (bytes.empty()) return;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream_) != bytes.size()) fail(last_error());
}

void AtomicFile::commit() {
  require_open();
  if (std::fflush(stream_) != 0) fail(last_error());
  if (temporary_ && !flush_to_disk(stream_)) fail(last_error());
  if (std::fclose(std::exchange(stream_, nullptr)) != 0) fail(last_error());
  if (!temporary_) return;
  std::error_code error;
  fs::rename(temporary_->path(), target_, error);
  if (error) fail(error);
  temporary_.reset();
  flush_folder(target_.parent_path());
}

void AtomicFile::open_temporary() {
  temporary_ = std::make_unique<TemporaryFile>(target_.parent_path());
  stream_ = temporary_->create();
  if (stream_ == nullptr) fail(last_error());
  copy_access(target_, stream_);
}

void AtomicFile::require_open() const {
  if (stream_ != nullptr) return;
  throw Error(fmt::format("cannot write \"{}\": it is already closed", path_text(path_)));
}

void AtomicFile::discard() noexcept {
  if (stream_ != nullptr) static_cast<void>(std::fclose(std::exchange(stream_, nullptr)));
  temporary_.reset();
}

void AtomicFile::fail(std::error_code cause) {
  discard();
  const bool no_folder = cause == std::errc::no_such_file_or_directory;
  throw Error(fmt::format("cannot write \"{}\": {}", path_text(path_),
                          no_folder ? "its folder does not exist" : cause.message()));
}

void write_file(const fs::path& path, std::string_view bytes) {
  AtomicFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace veld
