// From a layer's text to its bytes.
#pragma once

#include <cstddef>
#include <string>

#include "scene/values/report.hpp"
#include "veld/scene.hpp"

namespace veld::maps::tiled {

/// Spaces do not count. Throws `Error` for any other character that base64 lacks.
[[nodiscard]] std::string from_base64(const Value& text);

/// The bytes that `method` (zlib, gzip, zstd or none) has packed. If there are more than `most`, it
/// stops and gives `most + 1` of them. Throws `Error`, at `place`, if they are damaged, and warns
/// of bytes after their end.
[[nodiscard]] std::string decompress(std::string packed, const Value& method, std::size_t most,
                                     const Place& place, Report& report);

}  // namespace veld::maps::tiled
