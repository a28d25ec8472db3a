#include "io/files/temporary_file.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cerrno>
#include <random>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

#include "io/files/reading.hpp"

namespace veld {

/// A signal handler can take no lock, so slots are used again and never freed.
struct TemporaryFile::Slot {
  enum class State { free, taken, named };

  bool change(State from, State to) { return state.compare_exchange_strong(from, to); }

  std::atomic<State> state = State::taken;
  std::filesystem::path path;
  Slot* next = nullptr;

  static inline std::atomic<Slot*> first = nullptr;
};

namespace {

void remove_at_once(const std::filesystem::path& path) {
#ifdef _WIN32
  DeleteFileW(path.c_str());
#else
  unlink(path.c_str());
#endif
}

}  // namespace

TemporaryFile::TemporaryFile(const std::filesystem::path& folder) : slot_(Slot::first) {
  std::random_device random;
  std::filesystem::path name = folder / fmt::format(".veld-{:08x}{:08x}.tmp", random(), random());
  while (slot_ != nullptr && !slot_->change(Slot::State::free, Slot::State::taken)) {
    slot_ = slot_->next;
  }
  if (slot_ == nullptr) {
    slot_ = new Slot;
    while (!Slot::first.compare_exchange_weak(slot_->next, slot_)) {
    }
  }
  slot_->path = std::move(name);
  slot_->state = Slot::State::named;
}

TemporaryFile::~TemporaryFile() {
  remove_at_once(slot_->path);
  slot_->change(Slot::State::named, Slot::State::free);
}

const std::filesystem::path& TemporaryFile::path() const { return slot_->path; }

std::FILE* TemporaryFile::create() const {
#ifdef _WIN32
  // The C library opens no file that can be removed while it is open.
  const HANDLE file =
      CreateFileW(path().c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                  CREATE_NEW, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) {
    const DWORD cause = GetLastError();
    errno = cause == ERROR_PATH_NOT_FOUND ? ENOENT : cause == ERROR_DISK_FULL ? ENOSPC : EACCES;
    return nullptr;
  }
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(file), _O_WRONLY);
  if (descriptor < 0) {
    CloseHandle(file);
    return nullptr;
  }
  std::FILE* stream = _fdopen(descriptor, "wb");
  if (stream == nullptr) _close(descriptor);
  return stream;
#else
  return open_stream(path(), "wbx");
#endif
}

void remove_temporary_files() noexcept {
  using Slot = TemporaryFile::Slot;
  for (Slot* slot = Slot::first; slot != nullptr; slot = slot->next) {
    if (slot->change(Slot::State::named, Slot::State::taken)) remove_at_once(slot->path);
  }
}

}  // namespace veld
