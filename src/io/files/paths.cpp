// Where paths lead, through links and other spellings.
#include "io/files/reading.hpp"

#include <algorithm>

#include "expr/spelling.hpp"

namespace veld {
namespace {

namespace fs = std::filesystem;

/// Empty if that cannot be told.
fs::path real_path(const fs::path& path) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

/// Where a write to the path would land.
std::string destination(const fs::path& path) {
#if defined(_WIN32) || defined(__APPLE__)
  return lower_case(path_text(real_path(follow_links(path))));  // as their disks usually ignore it
#else
  return path_text(real_path(follow_links(path)));
#endif
}

fs::path real_folder_of(const fs::path& writer) {
  std::error_code ignored;
  const bool stream =
      names_descriptor(follow_links(writer)) || fs::is_other(fs::status(writer, ignored));
  return real_path(stream || !writer.has_parent_path() ? "." : writer.parent_path());
}

}  // namespace

bool names_descriptor([[maybe_unused]] const fs::path& path) {
#ifdef _WIN32
  return false;
#else
  std::error_code ignored;
  return fs::equivalent(path.parent_path(), "/dev/fd", ignored);
#endif
}

fs::path follow_links(fs::path path) {
  constexpr int most_links = 40;
  for (int i = 0; i < most_links && !names_descriptor(path); ++i) {
    std::error_code not_a_link;
    const fs::path next = fs::read_symlink(path, not_a_link);
    if (not_a_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::is_character_file(a, error)) return false;  // such as /dev/null, which all can share
  if (fs::equivalent(a, b, error)) return true;
  const std::string landing = destination(a);
  return !landing.empty() && landing == destination(b);
}

fs::path path_from_file(const fs::path& writer, const fs::path& target) {
  const fs::path folder = real_folder_of(writer);
  std::error_code error;
  const fs::path whole = fs::absolute(target, error);
  if (error) return target;
  // A linked folder on the way may lead out of the project or into it. So the links are followed
  // up to each folder in turn, and the way that climbs least is taken.
  const auto climb = [](const fs::path& way) { return std::count(way.begin(), way.end(), ".."); };
  fs::path best;
  fs::path rest = whole.filename();
  for (fs::path head = whole.parent_path();; head = head.parent_path()) {
    const fs::path way = (real_path(head) / rest).lexically_relative(folder);
    if (!way.empty() && (best.empty() || climb(way) <= climb(best))) best = way;
    if (!head.has_relative_path() || head.filename() == "..") break;
    if (head.filename() != ".") rest = head.filename() / rest;
  }
  return best.empty() ? whole : best;
}

}  // namespace veld
