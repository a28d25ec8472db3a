// The encodings that the system converts to UTF-8 and back, such as UTF-16 and GBK.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "veld/tools/encoding.hpp"

namespace veld {

/// Each gives nothing unless all of it converts exactly.
[[nodiscard]] std::optional<std::string> from_code_page(const CodePage& page,
                                                        std::string_view bytes);
[[nodiscard]] std::optional<std::string> to_code_page(const CodePage& page, std::string_view text);

}  // namespace veld
