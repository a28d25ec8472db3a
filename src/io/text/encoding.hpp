// The one place where a file's bytes become text, and text becomes those bytes again.
#pragma once

#include "io/text/comments.hpp"
#include "scene/report.hpp"
#include "veld/tools/encoding.hpp"

namespace veld {

/// `plain` is the kind of comment that the file has if it is neither XML nor JSON.
[[nodiscard]] Decoded decode(std::string_view bytes, std::string name, Report& report,
                             Comments plain = Comments::none);

/// Each gives nothing unless all of it converts exactly.
[[nodiscard]] std::optional<std::string> from_code_page(const CodePage& page,
                                                        std::string_view bytes);
[[nodiscard]] std::optional<std::string> to_code_page(const CodePage& page, std::string_view text);

/// How many of the first bytes are UTF-8.
[[nodiscard]] std::size_t utf8_length(std::string_view bytes);

/// As XML writes a character by its number.
[[nodiscard]] std::string reference_for(char32_t character);

}  // namespace veld
