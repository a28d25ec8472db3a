// What the readers need of files beyond the public header.
#pragma once

#include "veld/tools/files.hpp"

namespace veld {

/// With "/" on every system.
[[nodiscard]] std::string portable_text(const std::filesystem::path& path);

/// `fopen`, for a path of any characters.
[[nodiscard]] std::FILE* open_stream(const std::filesystem::path& path, const char* mode);

/// Whether `read_file` would find a plain file, and no guard refuses that.
[[nodiscard]] bool is_readable(const std::filesystem::path& path, SizeLimit limit);

/// Whether a path is in the source's folder. Throws `Error` if that cannot be told.
[[nodiscard]] bool is_within(const FileSource& source, const std::filesystem::path& path);

/// A path as `FileSource::read` gets it.
[[nodiscard]] std::string name_for_game(const std::filesystem::path& path);

/// What holds the reading of a scene to its source. Only the `top` file may be a pipe or the like.
[[nodiscard]] ReadGuard::Ask guard_for(FileSource source, std::filesystem::path top);

}  // namespace veld
