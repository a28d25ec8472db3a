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

inline constexpr std::size_t file_header_bytes = 8 + 4 + 8;

struct FileHeader {
  std::uint32_t version = 0;
  std::uint64_t file_bytes = 0;  // with the header and the checksum
};

/// What a file's first bytes claim, unchecked. All 0 if they are too few, or of another kind.
[[nodiscard]] FileHeader peek_header(const FileFormat& kind, std::span<const std::byte> start);

[[nodiscard]] Bytes wrap_file(const FileFormat& kind, std::span<const std::byte> content);

/// Throws `Error` for bytes that are of another kind, cut off, damaged or of a newer release. Its
/// message speaks of "it", for the caller to say what that is.
[[nodiscard]] FileContent unwrap_file(const FileFormat& kind, std::span<const std::byte> bytes);

}  // namespace veld
