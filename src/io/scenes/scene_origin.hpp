#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "base/digest.hpp"
#include "veld/io.hpp"

namespace veld {

/// What a later load needs, to be held to the same files as the first.
struct SceneOrigin {
  FileSource files{};
  /// The digest of each file that `files.read` gave, since those have no time.
  std::map<std::filesystem::path, std::uint64_t> digests{};
};

[[nodiscard]] inline std::uint64_t digest_of_given(const std::optional<std::string>& bytes) {
  return bytes ? Digest(std::string_view(*bytes)).value() : 0;
}

}  // namespace veld
