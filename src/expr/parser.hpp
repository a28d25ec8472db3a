#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "expr/program.hpp"
#include "expr/spelling.hpp"

namespace veld {

/// How the parser reaches the scene round an expression. Each text is a part of that expression.
struct ParserContext {
  /// The instruction that pushes a name's value, or nothing once the name has been complained of.
  std::function<std::optional<Instruction>(std::string_view name)> resolve;
  /// The same for a new random stream: `Op::chance` for `chance`, and `Op::share` for `random`.
  std::function<std::optional<Instruction>(Op op, std::string_view where)> roll;
  std::function<void(std::string_view where, std::string message)> complain;
  /// The same as `resolve` for the call of a function of two targets. Null if there are none.
  std::function<std::optional<Instruction>(Op op, std::string_view call, std::string_view first,
                                           std::string_view second)>
      relate{};
  /// Whether dividing by a constant zero is a mistake. Otherwise it gives infinity or 0.
  bool refuse_division_by_zero = false;
  /// Whether `and`, `or` and `not` work on degrees of truth from 0 to 1.
  bool fuzzy = false;
};

/// Compiles an expression and folds its constants. Gives nothing if it was complained of.
[[nodiscard]] std::optional<Program> parse_expression(std::string_view text,
                                                      const ParserContext& context);

/// The words that nothing can be named. A function is known by its bracket, so is not among them.
[[nodiscard]] Words keywords();

[[nodiscard]] Words function_names();

/// How a function is written; empty if there is none of that name.
[[nodiscard]] std::string_view usage_of(std::string_view function);

}  // namespace veld
