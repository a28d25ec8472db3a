// Finds the comments of a file before it is decoded.
#pragma once

#include <cstddef>
#include <string_view>

namespace veld {

enum class Comments { none, xml, obj };

/// Offsets in a file.
struct CommentSpan {
  std::size_t start = 0;
  std::size_t end = 0;
};

/// The next comment. `from` is the start of the file, or the end of a comment. If there is none,
/// both offsets are the file's size.
[[nodiscard]] CommentSpan next_comment(std::string_view bytes, std::size_t from, Comments comments);

}  // namespace veld
