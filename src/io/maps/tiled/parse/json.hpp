// Tiled's JSON format says what its XML format does, so it is turned into the same tree.
#pragma once

#include <memory>

#include "veld/error.hpp"
#include "veld/tools/xml.hpp"

namespace veld::maps::tiled {

/// The root of a map, a tileset or a template. Data in base64 is its element's attribute "data".
/// Throws `Error` for malformed JSON, and past a limit.
[[nodiscard]] XmlElement parse_json(const std::shared_ptr<const Source>& source);

}  // namespace veld::maps::tiled
