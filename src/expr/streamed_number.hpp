// For standard libraries whose `std::to_chars` writes no floats.
#pragma once

#include <algorithm>
#include <cmath>
#include <ios>
#include <limits>
#include <locale>
#include <sstream>
#include <string>

#include "expr/number.hpp"

namespace veld {

/// With the fewest digits that read back as the number. Unless `fixed`, in the shorter notation.
template <class Number>
std::string streamed_number(Number number, bool fixed) {
  std::ostringstream stream;
  stream.imbue(std::locale::classic());
  const auto written = [&](std::ios::fmtflags notation, int decimals) {
    stream.str({});
    stream.setf(notation, std::ios::floatfield);
    stream.precision(decimals);
    stream << number;
    return stream.str();
  };
  int decimals = 0;
  std::string scientific = written(std::ios::scientific, decimals);
  if (!std::isfinite(number)) return scientific;
  while (to_number<Number>(scientific) != number &&
         decimals + 1 < std::numeric_limits<Number>::max_digits10) {
    scientific = written(std::ios::scientific, ++decimals);
  }
  const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
  const std::string plain = written(std::ios::fixed, std::max(decimals - exponent, 0));
  return fixed || plain.size() <= scientific.size() ? plain : scientific;
}

}  // namespace veld
