// Trees of elements, beyond the public header.
#pragma once

#include <memory>
#include <string_view>

#include "veld/error.hpp"
#include "veld/tools/xml.hpp"

namespace veld {

/// The first with that tag; null if there is none.
[[nodiscard]] const XmlElement* child_of(const XmlElement& parent, std::string_view key);

/// JSON as a tree that knows where each of its parts is written, which nlohmann::json does not.
/// An object or an array is an element, under its member's name or none. A member of any other
/// kind is an attribute. An array's one text is all that stands between its brackets.
/// Throws `Error` for malformed text, and past the limits that XML has.
[[nodiscard]] XmlElement parse_json_tree(const std::shared_ptr<const Source>& source);

}  // namespace veld
