#include "io/files/reading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "expr/spelling.hpp"

namespace veld {
namespace {

namespace fs = std::filesystem;

thread_local const ReadGuard* guard_of_thread = nullptr;
thread_local ReadLog* log_of_thread = nullptr;
thread_local OverwriteGuard* overwrite_guard = nullptr;

/// The guard may read files itself.
std::optional<std::string> ask_guard(const fs::path& path, const Place& asked_at, SizeLimit limit) {
  ReadLog::note_sought(path);
  const ReadGuard* guard = guard_of_thread;
  if (guard == nullptr) return std::nullopt;
  const ReadGuard suspended(nullptr);
  try {
    return guard->ask(path, limit);
  } catch (const Error& error) {
    if (error.diagnostics().front().place.source) throw;
    throw_at(asked_at, error.diagnostics().front().message);
  }
}

[[noreturn]] void refuse_to_read(const fs::path& path, const Place& asked_at,
                                 std::string_view cause) {
  throw_at(asked_at, fmt::format("cannot read \"{}\": {}", path_text(path), cause));
}

void require_within(SizeLimit limit, std::uintmax_t bytes, const fs::path& path,
                    const Place& asked_at) {
  if (bytes <= limit.bytes) return;
  refuse_to_read(
      path, asked_at,
      fmt::format("it is larger than {} MiB, the limit for {}", limit.bytes >> 20, limit.subject));
}

bool starts_with_folder(const fs::path& path, const fs::path& folder) {
  const fs::path rest = path.lexically_relative(folder);
  return !rest.empty() && *rest.begin() != "..";
}

struct CloseStream {
  void operator()(std::FILE* stream) const { static_cast<void>(std::fclose(stream)); }
};

/// The end of a message, if the folder holds a file of much the same name.
std::string similar_file(const fs::path& missing) {
  constexpr std::size_t most_compared = 1000;
  std::vector<std::string> names;
  std::error_code error;
  fs::directory_iterator entry(missing.has_parent_path() ? missing.parent_path() : ".", error);
  for (; !error && entry != fs::directory_iterator() && names.size() < most_compared;
       entry.increment(error)) {
    names.push_back(path_text(entry->path().filename()));
  }
  const std::string name = path_text(missing.filename());
  const std::string_view closest = typo_for(name, Words(names.begin(), names.end()));
  return closest.empty() || closest == name ? "" : did_you_mean(name, {closest});
}

std::string read_from_disk(const fs::path& path, const Place& asked_at, SizeLimit limit) {
  const auto refuse = [&](const std::string& cause) { refuse_to_read(path, asked_at, cause); };
  const std::unique_ptr<std::FILE, CloseStream> stream(open_stream(path, "rb"));
  if (!stream) {
    const std::error_code cause = last_error();
    const bool missing = cause == std::errc::no_such_file_or_directory;
    refuse(cause.message() + (missing ? similar_file(path) : ""));
  }
  std::string bytes;
  std::error_code unsized;  // as a pipe is
  std::uintmax_t size = fs::file_size(path, unsized);
  if (unsized) size = 0;
  require_within(limit, size, path, asked_at);
  std::array<char, 16384> block{};
  while (std::feof(stream.get()) == 0) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), stream.get());
    if (std::ferror(stream.get()) != 0) refuse(last_error().message());
    bytes.append(block.data(), count);
    if (!bytes.starts_with(limit.start)) break;
    require_within(limit, bytes.size(), path, asked_at);
    if (size > bytes.capacity()) bytes.reserve(static_cast<std::size_t>(size));
  }
  return bytes;
}

}  // namespace

std::string path_text(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string portable_text(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

fs::path path_from(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::FILE* open_stream(const fs::path& path, const char* mode) {
#ifdef _WIN32
  return _wfopen(path.c_str(), std::wstring(mode, mode + std::strlen(mode)).c_str());
#else
  return std::fopen(path.c_str(), mode);
#endif
}

std::error_code last_error() { return {errno, std::generic_category()}; }

fs::path file_named(const Value& name) {
  std::string text = name.text;
  std::replace(text.begin(), text.end(), '\\', '/');
  if (!name.place.source) return path_from(text);
  return path_from(name.place.source->name).parent_path() / path_from(text);
}

ReadLog::ReadLog() : outer_(std::exchange(log_of_thread, this)) {}
ReadLog::~ReadLog() { log_of_thread = outer_; }

void ReadLog::note_sought(const std::filesystem::path& file) {
  for (ReadLog* log = log_of_thread; log != nullptr; log = log->outer_) log->sought.push_back(file);
}

void ReadLog::note_read(const std::filesystem::path& file) {
  const auto is_it = [&](const auto& other) { return other.native() == file.native(); };
  for (ReadLog* log = log_of_thread; log != nullptr; log = log->outer_) {
    if (std::none_of(log->read.begin(), log->read.end(), is_it)) log->read.push_back(file);
  }
}

ReadGuard::ReadGuard(Ask ask)
    : ask_(std::move(ask)), outer_(std::exchange(guard_of_thread, this)) {}
ReadGuard::~ReadGuard() { guard_of_thread = outer_; }

bool ReadGuard::active() { return guard_of_thread != nullptr; }

std::optional<std::string> ReadGuard::ask(const fs::path& path, SizeLimit limit) const {
  if (!ask_) return std::nullopt;
  std::optional<std::string> given = outer_ != nullptr ? outer_->ask(path, limit) : std::nullopt;
  return given ? given : ask_(path, limit);
}

OverwriteGuard::OverwriteGuard()
    : log_(std::make_unique<ReadLog>()), outer_(std::exchange(overwrite_guard, this)) {}
OverwriteGuard::~OverwriteGuard() { overwrite_guard = outer_; }

bool OverwriteGuard::active() { return overwrite_guard != nullptr; }

void OverwriteGuard::check(const fs::path& output) {
  if (!active()) return;
  for (const fs::path& input : overwrite_guard->log_->sought) {
    if (!same_file(output, input)) continue;
    throw WouldOverwrite(
        fmt::format(R"(writing "{}" would overwrite the input "{}"; name another file)",
                    path_text(output), path_text(input)));
  }
}

bool OverwriteGuard::release(const fs::path& input) {
  if (!active()) return false;
  std::vector<fs::path>& inputs = overwrite_guard->log_->sought;
  const auto found = std::find_if(inputs.begin(), inputs.end(), [&](const auto& other) {
    return other.lexically_normal() == input.lexically_normal();
  });
  if (found == inputs.end()) return false;
  inputs.erase(found);
  return true;
}

std::optional<fs::path> real_path_within(const fs::path& folder, const fs::path& path) {
  // Twice, since the first pass follows no link after a part that is missing, as in "gone/../link".
  std::error_code error;
  fs::path real = fs::weakly_canonical(folder / path, error);
  if (!error) real = fs::weakly_canonical(real, error);
  if (error) refuse_to_read(path, {}, error.message());
  return starts_with_folder(real, folder) ? std::optional(real) : std::nullopt;
}

bool is_within(const FileSource& source, const fs::path& path) {
  if (source.read)
    return starts_with_folder(path.lexically_normal(), source.folder.lexically_normal());
  std::error_code error;
  const fs::path folder = fs::canonical(source.folder, error);
  if (error) refuse_to_read(source.folder, {}, error.message());
  const fs::path whole = fs::absolute(path, error);
  return !error && real_path_within(folder, whole).has_value();
}

std::string name_for_game(const fs::path& path) { return portable_text(path.lexically_normal()); }

ReadGuard::Ask guard_for(FileSource source, fs::path top) {
  return [source = std::move(source), top = std::move(top)](
             const fs::path& path, SizeLimit limit) -> std::optional<std::string> {
    if (!source.folder.empty() && !is_within(source, path)) {
      refuse_to_read(
          path, {},
          fmt::format("it is outside the folder \"{}\"; move it there", path_text(source.folder)));
    }
    if (source.read) {
      std::optional<std::string> bytes = source.read(name_for_game(path));
      if (!bytes) refuse_to_read(path, {}, "there is no such file");
      require_within(limit, bytes->size(), path, {});
      return bytes;
    }
    std::error_code ignored;
    if (path != top && fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)) {
      refuse_to_read(path, {}, "it is not a file");
    }
    return std::nullopt;
  };
}

std::string read_file(const fs::path& path, const Place& asked_at, SizeLimit limit) {
  std::optional<std::string> bytes = ask_guard(path, asked_at, limit);
  if (!bytes) bytes = read_from_disk(path, asked_at, limit);
  ReadLog::note_read(path);
  return std::move(*bytes);
}

FileParts::FileParts(const fs::path& path, SizeLimit limit) {
  std::optional<std::string> given = ask_guard(path, {}, limit);
  std::error_code unsized;
  size_ = fs::file_size(path, unsized);
  std::unique_ptr<std::FILE, CloseStream> stream(given || unsized ? nullptr
                                                                  : open_stream(path, "rb"));
  if (!stream) {
    whole_ = given ? std::move(*given) : read_from_disk(path, {}, limit);
    memory_ = std::as_bytes(std::span(whole_));
    size_ = whole_.size();
  }
  ReadLog::note_read(path);
  stream_ = stream.release();
}

FileParts::~FileParts() {
  if (stream_ != nullptr) CloseStream{}(stream_);
}

std::vector<std::byte> FileParts::read(std::uint64_t offset, std::uint64_t count) const {
  if (offset >= size_) return {};
  std::vector<std::byte> bytes(static_cast<std::size_t>(std::min(count, size_ - offset)));
  if (stream_ == nullptr) {
    std::copy_n(memory_.data() + offset, bytes.size(), bytes.data());
    return bytes;
  }
  const std::lock_guard lock(mutex_);
#ifdef _WIN32
  const bool found = _fseeki64(stream_, static_cast<std::int64_t>(offset), SEEK_SET) == 0;
#else
  const bool found = fseeko(stream_, static_cast<off_t>(offset), SEEK_SET) == 0;
#endif
  bytes.resize(found && !bytes.empty() ? std::fread(bytes.data(), 1, bytes.size(), stream_) : 0);
  return bytes;
}

bool is_missing(const fs::path& path, const Place& asked_at, SizeLimit limit) {
  std::error_code error;
  return !ask_guard(path, asked_at, limit) && !fs::exists(path, error) && !error;
}

bool is_readable(const fs::path& path, SizeLimit limit) {
  try {
    std::error_code ignored;
    return ask_guard(path, {}, limit) || fs::is_regular_file(path, ignored);
  } catch (const Error&) {
    return false;
  }
}

void throw_at(Place place, std::string message) {
  throw Error(std::vector{Diagnostic{.place = std::move(place), .message = std::move(message)}});
}

}  // namespace veld
