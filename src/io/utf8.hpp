// Steps through the characters of text in memory, which is always UTF-8.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace veld {

/// Removes the first character of a text that is not empty. If it is not UTF-8, removes one byte
/// and returns nothing.
std::optional<char32_t> take_character(std::string_view& text);

void append_utf8(std::string& text, char32_t character);

/// How many of the first bytes are UTF-8.
[[nodiscard]] std::size_t utf8_length(std::string_view bytes);

}  // namespace veld
