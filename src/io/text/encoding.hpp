// The one place where a file's bytes become text, and text becomes those bytes again.
#pragma once

#include "scene/values/report.hpp"
#include "veld/tools/encoding.hpp"

namespace veld {

// The comments of a file are found before it is decoded.
enum class Comments { none, xml, obj };

/// Offsets in a file.
struct CommentSpan {
  std::size_t start = 0;
  std::size_t end = 0;
};

/// The next comment. `from` is the start of the file, or the end of a comment. If there is none,
/// both offsets are the file's size.
[[nodiscard]] CommentSpan next_comment(std::string_view bytes, std::size_t from, Comments comments);
/// The offset after the next `mark`, or the end.
[[nodiscard]] std::size_t offset_after(std::string_view bytes, std::string_view mark,
                                       std::size_t from);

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
