// Where paths lead, through links and other spellings.
#pragma once

#include <filesystem>

namespace veld {

/// True for /dev/fd/1, where /dev/stdout leads. The file behind it is the shell's to manage.
[[nodiscard]] bool names_descriptor(const std::filesystem::path& path);

/// Unlike `canonical`, this also follows a link to a file that does not exist yet.
[[nodiscard]] std::filesystem::path follow_links(std::filesystem::path path);

/// How the file `writer` names `target`, so that the two can be moved together. For a pipe or the
/// like, that is from the current folder. On another drive it is the full path.
[[nodiscard]] std::filesystem::path path_from_file(const std::filesystem::path& writer,
                                                   const std::filesystem::path& target);

}  // namespace veld
