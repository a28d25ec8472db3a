// JSON as a tree that knows where each of its parts is written, which nlohmann::json does not.
#pragma once

#include <memory>

#include "veld/error.hpp"
#include "veld/tools/xml.hpp"

namespace veld {

/// An object or an array is an element, under its member's name or none. A member of any other
/// kind is an attribute. An array's one text is all that stands between its brackets.
/// Throws `Error` for malformed text, and past the limits that XML has.
[[nodiscard]] XmlElement parse_json_tree(const std::shared_ptr<const Source>& source);

}  // namespace veld
