#pragma once

#include <string_view>

#include "http/message.hpp"

namespace veld::studio {

/// An empty name is the page itself.
[[nodiscard]] Reply page_reply(std::string_view name, std::string_view nonce);

/// The build writes this one.
[[nodiscard]] std::string_view bundled_studio_file(std::string_view name);

}  // namespace veld::studio
