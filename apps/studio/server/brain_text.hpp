// The brain editor's changes to a scene's text. Each gives the whole text of the element's source,
// and changes only the bytes that it must.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "veld/tools/xml.hpp"

namespace veld::studio {

[[nodiscard]] XmlElement root_of(const std::string& file, std::string text);

/// An element, with the comments that belong to it: those on the lines right above it, and one
/// that ends its last line.
struct Passage {
  std::size_t from = 0;
  std::size_t to = 0;
};
[[nodiscard]] Passage passage_of(const XmlElement& element, std::size_t earliest);

/// No value removes the attribute.
[[nodiscard]] std::string with_attribute_set(const XmlElement& element, std::string_view name,
                                             const std::optional<std::string>& value);

/// Also removes the line, if nothing else is on it.
[[nodiscard]] std::string without_passage(std::string_view text, Passage passage);

/// The passage's lines, without the indent of its first.
[[nodiscard]] std::string unindented(std::string_view text, Passage passage);

/// Makes `markup` the child at `index`, and indents each of its lines to suit.
[[nodiscard]] std::string with_child_at(const XmlElement& parent, std::size_t index,
                                        std::string_view markup);

/// Where the text that may belong to the child at `index` begins.
[[nodiscard]] inline std::size_t end_before(const XmlElement& parent, std::size_t index) {
  return index == 0 ? parent.content_start : parent.children[index - 1].end;
}

}  // namespace veld::studio
