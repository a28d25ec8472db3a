// What all of Veld's binary files share: 8 bytes that tell the kind, a 32-bit version, a 64-bit
// length, the content, and a 64-bit checksum of all that.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/archive.hpp"

namespace veld {

struct FileFormat {
  std::string_view magic{};  // 8 letters, of which the first are "VELD"
  std::string_view noun{};
  std::uint32_t version = 1;  // the newest
};

struct FileContent {
  std::span<const std::byte> content{};
  std::uint32_t version = 0;
};

[[nodiscard]] Bytes wrap_file(const FileFormat& kind, std::span<const std::byte> content);

/// Throws `Error` for bytes that are of another kind, cut off, damaged or of a newer release. Its
/// message speaks of "it", for the caller to say what that is.
[[nodiscard]] FileContent unwrap_file(const FileFormat& kind, std::span<const std::byte> bytes);

}  // namespace veld
