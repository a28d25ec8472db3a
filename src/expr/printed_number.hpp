// For standard libraries whose `std::to_chars` writes no floats.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <limits>
#include <string>

#include "expr/number.hpp"

namespace veld {

/// By `snprintf`, since a stream would add all of `<locale>` to the WebAssembly.
inline std::string with_decimals(double number, bool fixed, int decimals) {
  std::array<char, 400> buffer{};  // the largest double has 309 digits, and the least 324 decimals
  std::snprintf(buffer.data(), buffer.size(), fixed ? "%.*f" : "%.*e", decimals, number);
  std::string text = buffer.data();
  if (decimals == 0) return text;
  const std::size_t point = text.find_first_not_of("-0123456789");  // as the game's locale has it
  return text.replace(point, text.find_first_of("0123456789", point) - point, ".");
}

/// With the fewest digits that read back as the number. Unless `fixed`, in the shorter notation.
template <class Number>
std::string printed_number(Number number, bool fixed) {
  int decimals = 0;
  std::string scientific = with_decimals(number, false, decimals);
  if (!std::isfinite(number)) return scientific;
  while (to_number<Number>(scientific) != number &&
         decimals + 1 < std::numeric_limits<Number>::max_digits10) {
    scientific = with_decimals(number, false, ++decimals);
  }
  const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
  const std::string plain = with_decimals(number, true, std::max(decimals - exponent, 0));
  return fixed || plain.size() <= scientific.size() ? plain : scientific;
}

}  // namespace veld
