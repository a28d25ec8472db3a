#pragma once

#include <httplib.h>

#include <cstddef>
#include <optional>
#include <string>

#include "http/message.hpp"

namespace veld::studio {

inline constexpr std::size_t max_request_bytes = std::size_t{8} << 20U;

/// Why a request is not served, if it is not. It is judged by its headers, before its body is read.
[[nodiscard]] std::optional<Reply> guard(const httplib::Request& request, int port,
                                         const std::string& token);

}  // namespace veld::studio
