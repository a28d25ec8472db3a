// The one place where a file's bytes become text, and text becomes those bytes again.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/code_page.hpp"
#include "io/comments.hpp"
#include "io/utf8.hpp"
#include "scene/report.hpp"
#include "veld/error.hpp"

namespace veld {

struct Encoding {
  const CodePage* code_page = nullptr;  // null for UTF-8
  bool byte_order_mark = false;
  /// Its comments have bytes that are no text. Each is a character for private use in the source.
  bool raw_comments = false;
};

struct Decoded {
  std::shared_ptr<const Source> source{};  // line ends are as they were
  Encoding encoding{};
};

/// By the byte-order mark or the XML declaration, and else as UTF-8. Throws `Error` for bytes that
/// are not that, unless they are only in comments. `plain` is the kind of comment that the file
/// has if it is neither XML nor JSON.
[[nodiscard]] Decoded decode(std::string_view bytes, std::string name, Report& report,
                             Comments plain = Comments::none);

/// The inverse of `decode`. A character that the code page lacks becomes an XML reference.
[[nodiscard]] std::string encode(std::string_view text, Encoding encoding);

/// A file that was saved in `page`, as UTF-8 and with a declaration, if it has one, that says so.
/// A byte-order mark overrules `page`, and what is UTF-8 already is not converted a second time,
/// unless it `insists` and the file does not say so. Throws `Error` if the bytes do not fit.
[[nodiscard]] std::string as_utf8(std::string_view bytes, const std::string& name,
                                  const CodePage& page, bool insists = false);

/// As XML writes a character by its number.
[[nodiscard]] std::string reference_for(char32_t character);

}  // namespace veld
