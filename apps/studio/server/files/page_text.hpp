// The page's editor ends each line with \n, and counts in UTF-16. A file does as it likes.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace veld::studio {

[[nodiscard]] std::string for_page(std::string_view text);
/// The file's text once the page's is `edited`. The lines round the change keep their own ends.
[[nodiscard]] std::string from_page(std::string_view text, std::string_view edited);

/// From an offset in a file's text to the page's.
[[nodiscard]] std::size_t page_offset(std::string_view text, std::size_t offset);
/// The way back, for a text that came from the page.
[[nodiscard]] std::size_t byte_offset(std::string_view text, std::size_t units);

}  // namespace veld::studio
