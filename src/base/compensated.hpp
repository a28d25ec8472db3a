// Compensated summation: a float with a second that holds what rounding has left out of it.
#pragma once

#include "base/real.hpp"

namespace veld {

/// Rounding can change a step that is this share of its sum by up to 0.8%, and a smaller by more.
inline constexpr float small_share = 0x1p-17F;

inline bool is_small_beside(float step, float sum) {
  return step != 0 && abs(step) < abs(sum) * small_share;
}

struct Compensated {
  float value = 0;
  float remainder = 0;
};

/// Knuth's two-sum. As in an expression, what has no value is 0.
inline Compensated operator+(Compensated sum, float step) {
  const float owed = step + sum.remainder;
  const float value = sum.value + owed;
  const float added = value - sum.value;
  const float lost = (sum.value - (value - added)) + (owed - added);
  const float plain = abs(sum.value + step);  // taking all that there is leaves exactly nothing
  return {select(plain > 0, value, 0), select(plain > 0, select(abs(lost) < infinity, lost, 0), 0)};
}

/// Setting a sum to what it reads already keeps its remainder.
inline Compensated set_to(Compensated sum, float value) {
  return {value, select(value == sum.value, sum.remainder, 0)};
}

}  // namespace veld
