// What the parts of a `Rewriter` share.
#pragma once

#include <string>
#include <string_view>

#include "veld/tools/xml.hpp"

namespace veld::studio {

[[nodiscard]] XmlElement parse_text(const std::string& name, std::string text);

/// At any depth. An empty name stands for any.
[[nodiscard]] const XmlElement* find_element(const XmlElement& parent, std::string_view key,
                                             std::string_view name = {});

/// The whole text, with an attribute changed or added.
[[nodiscard]] std::string with_setting(const XmlElement& element, std::string_view name,
                                       std::string_view value);

/// The whole text without the element, and without its lines if they hold nothing else.
[[nodiscard]] std::string without_element(const XmlElement& element);

}  // namespace veld::studio
