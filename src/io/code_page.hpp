// The encodings that the system converts to UTF-8 and back, such as UTF-16 and GBK.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "expr/spelling.hpp"

namespace veld {

struct CodePage;

/// By any of its names, in any letter case. Null if it is unknown.
[[nodiscard]] const CodePage* find_code_page(std::string_view name);
/// The usual name of each.
[[nodiscard]] Words code_page_names();

/// Each gives nothing unless all of it converts exactly.
[[nodiscard]] std::optional<std::string> from_code_page(const CodePage& page,
                                                        std::string_view bytes);
[[nodiscard]] std::optional<std::string> to_code_page(const CodePage& page, std::string_view text);

}  // namespace veld
