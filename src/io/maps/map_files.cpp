#include "io/maps/map_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/files/reading.hpp"
#include "io/text/encoding.hpp"
#include "veld/map_file.hpp"

namespace veld::maps {
namespace {

namespace fs = std::filesystem;

/// A folder that cannot be listed has none. "._" starts the notes that macOS puts by a file.
std::vector<fs::path> files_with(std::string_view extension, const fs::path& folder) {
  std::vector<fs::path> found;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path& file = entry->path();
    const std::string name = path_text(file.filename());
    std::error_code ignored;
    if (name.ends_with(extension) && !name.starts_with("._") && entry->is_regular_file(ignored)) {
      found.push_back(file.lexically_normal());
    }
  }
  std::sort(found.begin(), found.end());
  return found;
}

/// A guard is asked only if no older one, such as a game's own reader, has given the bytes.
bool comes_from_disk(const fs::path& file) {
  bool asked = false;
  const ReadGuard last([&](const fs::path& /*path*/, SizeLimit /*limit*/) {
    asked = true;
    return std::optional<std::string>();
  });
  return is_readable(file, {max_map_bytes, "a map"}) && asked;
}

}  // namespace

Place MapFiles::open(const std::filesystem::path& file, const Place& asked_at) {
  if (bytes_ > max_map_bytes || opened_.size() == max_scene_files) {
    throw_at(asked_at, fmt::format("cannot read \"{}\": a map has at most {} MiB in {} files",
                                   path_text(file), max_map_bytes >> 20, max_scene_files));
  }
  const std::string bytes = read_file(file, asked_at, {max_map_bytes, "a map"});
  bytes_ += bytes.size();
  opened_.push_back(file);
  const auto source = decode(bytes, path_text(file), report_).source;
  return {source, 0, source->text.size()};
}

Place MapFiles::open_named(const Value& name) {
  const ReadGuard plain_files_only(guard_for({}, {}));
  return open(file_named(name), name.place);
}

std::vector<fs::path> MapFiles::nearest_with(std::string_view extension) const {
  if (!comes_from_disk(opened_.front())) return {};
  std::error_code error;
  fs::path folder = fs::weakly_canonical(fs::absolute(opened_.front(), error).parent_path(), error);
  for (; !error; folder = folder.parent_path()) {
    const bool relative = opened_.front().is_relative();
    std::vector<fs::path> found =
        files_with(extension, relative ? fs::proximate(folder, error) : folder);
    if (!found.empty() || !folder.has_relative_path()) return found;
  }
  return {};
}

}  // namespace veld::maps
