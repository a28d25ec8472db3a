#include "veld/saved_file.hpp"

#include <algorithm>

#include "veld/tools/files.hpp"

namespace veld {
namespace {

constexpr auto most_saved_bytes = static_cast<std::size_t>(
    std::min<std::uint64_t>(std::uint64_t{16} << 30U, std::numeric_limits<std::size_t>::max() / 2));

template <class Saved>
void save_as(const Saved& saved, const std::filesystem::path& file) {
  const std::vector<std::byte> bytes = saved.to_bytes();
  write_file(file, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

template <class Saved>
Saved load_as(const std::filesystem::path& file, std::string_view subject) {
  const std::string bytes = read_file(file, {}, {most_saved_bytes, subject, "VELD"});
  return Saved::from_bytes(std::as_bytes(std::span(bytes)), path_text(file));
}

}  // namespace

void save_snapshot(const Snapshot& snapshot, const std::filesystem::path& file) {
  save_as(snapshot, file);
}

void save_recording(const Recording& recording, const std::filesystem::path& file) {
  save_as(recording, file);
}

Snapshot load_snapshot(const std::filesystem::path& file) {
  return load_as<Snapshot>(file, "a snapshot");
}

Recording load_recording(const std::filesystem::path& file) {
  return load_as<Recording>(file, "a recording");
}

}  // namespace veld
