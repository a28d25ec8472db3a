// A file's bytes as UTF-8 text, and that text as the same bytes again. This is `veld::io`, and
// docs/files.md has the rules.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "veld/error.hpp"
#include "veld/tools/text.hpp"

namespace veld {

/// An encoding that the system converts to UTF-8 and back, such as UTF-16 or GBK.
struct CodePage;

/// By any of its names, in any letter case. Null if it is unknown.
[[nodiscard]] const CodePage* find_code_page(std::string_view name);
/// The usual name of each.
[[nodiscard]] Words code_page_names();

struct Encoding {
  const CodePage* code_page = nullptr;  ///< Null for UTF-8.
  bool byte_order_mark = false;
  /// Its comments have bytes that are no text. Each is a character for private use in the source.
  bool raw_comments = false;
};

struct Decoded {
  std::shared_ptr<const Source> source{};  ///< Line ends are as they were.
  Encoding encoding{};
};

/// By the byte-order mark or the XML declaration, and else as UTF-8. Throws `Error` for bytes that
/// are not that, unless they are only in comments. Messages call the file `name`.
[[nodiscard]] Decoded decode(std::string_view bytes, std::string name,
                             std::vector<Diagnostic>* warnings = nullptr);

/// The inverse of `decode`. A character that the code page lacks becomes an XML reference.
[[nodiscard]] std::string encode(std::string_view text, Encoding encoding);

/// A file that was saved in `page`, as UTF-8 and with a declaration, if it has one, that says so.
/// A byte-order mark overrules `page`, and what is UTF-8 already is not converted a second time,
/// unless it `insists` and the file does not say so. Throws `Error` if the bytes do not fit.
[[nodiscard]] std::string as_utf8(std::string_view bytes, const std::string& name,
                                  const CodePage& page, bool insists = false);

/// Removes the first character of a text that is not empty. If it is not UTF-8, removes one byte
/// and returns nothing.
std::optional<char32_t> take_character(std::string_view& text);
void append_utf8(std::string& text, char32_t character);

}  // namespace veld
