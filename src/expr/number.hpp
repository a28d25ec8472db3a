// The one place where text becomes a number. No locale has a say in it.
#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>
#include <type_traits>

#include "expr/spelling.hpp"

#ifdef VELD_FAST_FLOAT
#include <fast_float/fast_float.h>
#endif

namespace veld {

/// `std::from_chars`, which libc++ has for floating-point numbers only from version 20 on.
template <class Number>
std::from_chars_result number_from_chars(const char* first, const char* last, Number& number) {
#ifdef VELD_FAST_FLOAT
  if constexpr (std::is_floating_point_v<Number>) {
    const auto [end, error] = fast_float::from_chars(first, last, number);
    // Its early versions read 1e999 as infinity, with no error.
    const bool overflows = error == std::errc{} && std::isinf(number) && end[-1] <= '9';
    return {end, overflows ? std::errc::result_out_of_range : error};
  } else {
    return std::from_chars(first, last, number);
  }
#else
  return std::from_chars(first, last, number);
#endif
}

/// The whole text as people write a number, as in " +1.5f", if the type holds it. "inf" and "nan"
/// count too.
template <class Number>
[[nodiscard]] std::optional<Number> to_any_number(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = number_from_chars(text.data(), text.data() + text.size(), number);
  const std::string_view rest = text.substr(end - text.data());
  const bool is_suffix = std::is_floating_point_v<Number> && (rest == "f" || rest == "F");
  return error == std::errc{} && (rest.empty() || is_suffix) ? std::optional(number) : std::nullopt;
}

}  // namespace veld
