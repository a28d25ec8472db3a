// A pure rule as a function of the API.
#pragma once

#include <optional>

#include "conversions.hpp"
#include "guard.hpp"

namespace veld::c {

/// Finite numbers can still make a rule overflow, or take the root of a negative.
template <class C>
C checked_result(const CppType<C>& value) {
  const C result = to_c<C>(value);
  if (Faults::in(result))
    throw Error("the rule has no finite result; a number may be negative, or too large");
  return result;
}

template <class C>
void give(const std::optional<CppType<C>>& value, C* result, bool* found) {
  *result = value ? checked_result<C>(*value) : C{};
  *found = value.has_value();
}

template <class Rule, class C, class... Arguments>
veld_status apply_rule(const Guard& guard, Rule rule, C* result, const Arguments&... arguments) {
  return guard.run([&] { *result = checked_result<C>(rule(from_c(arguments)...)); });
}

}  // namespace veld::c

/// Guards the arguments, calls `rule` with them, and writes what it returns to `result`.
#define VELD_RULE(rule, result, ...)                                                            \
  ::veld::c::apply_rule(                                                                        \
      ::veld::c::Guard(__func__, #__VA_ARGS__ ", " #result, __VA_ARGS__, result), rule, result, \
      __VA_ARGS__)
