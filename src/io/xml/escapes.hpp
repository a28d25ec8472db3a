// Between a text and the way it is written in an XML attribute.
#pragma once

#include <string>
#include <string_view>

#include "veld/tools/xml.hpp"

namespace veld {

/// It comes with text that is pasted from a web page, and is read as a plain space.
inline constexpr std::string_view no_break_space = "\xC2\xA0";

/// Resolves references, and turns each kind of space into a plain one. Any other `&` is itself.
[[nodiscard]] std::string unescaped(std::string_view written);

/// True if it can name an attribute, with no namespace.
[[nodiscard]] bool is_xml_name(std::string_view name);

}  // namespace veld
