#include "files/folder.hpp"

#include <fmt/format.h>

#include "files/private_files.hpp"
#include "files/recovery.hpp"
#include "veld/tools/files.hpp"

namespace veld::studio {

namespace fs = std::filesystem;

Folder Folder::holding(const fs::path& file) {
  std::error_code told_by_the_read;
  const fs::path real =
      fs::weakly_canonical(fs::absolute(file, told_by_the_read), told_by_the_read);
  // This says best what is wrong with the name.
  if (!Recovery::bytes_of_deleted(real)) static_cast<void>(read_file(file));
  Folder folder;
  folder.path_ = real.parent_path();
  return folder;
}

Folder Folder::for_new_or_old(const fs::path& file) {
  std::error_code error;
  if (fs::symlink_status(file, error).type() != fs::file_type::not_found) return holding(file);
  Folder folder;
  folder.path_ = fs::canonical(file.parent_path(), error);
  return !error && fs::is_directory(folder.path_, error) ? folder : holding(file);
}

fs::path Folder::find(const fs::path& file) const {
  const auto refusal = [&](std::string_view why) {
    return Error(fmt::format("the studio cannot use \"{}\": {}", path_text(file), why));
  };
  if (file.native().find(fs::path::value_type{}) != fs::path::string_type::npos) {
    throw Error("the name of a file cannot hold a zero byte");
  }
  const std::optional<fs::path> found = real_path_within(path_, file);
  if (!found) throw refusal("it is outside the scene's folder; move it there");
  const fs::path& real = *found;
  std::error_code error;
  // A link that is left leads nowhere yet, and a write would follow it.
  const fs::file_status status = fs::symlink_status(real, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) throw refusal("it is not a file");
  return real;
}

std::string Folder::name_of(const fs::path& file) const {
  const std::u8string name = find(file).lexically_relative(path_).generic_u8string();
  return {name.begin(), name.end()};
}

fs::path Folder::write_copy(const fs::path& file, std::string_view bytes) const {
  const fs::path original = find(file);
  std::error_code ignored;
  fs::path copy;
  for (int number = 1; copy.empty() || fs::exists(fs::symlink_status(copy, ignored)); ++number) {
    copy = fs::path(original) += fmt::format(".conflict-{}", number);
  }
  const fs::file_status status = fs::status(original, ignored);
  const fs::perms shared = fs::exists(status) ? status.permissions() : fs::perms::none;
  write_with_access(copy, bytes, shared | owner_only);
  return copy;
}

}  // namespace veld::studio
