// Words and numbers in text, read and written as Veld does, in any locale. This is `veld::core`.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "veld/tile_map.hpp"

namespace veld {

/// Each points into a text that has to outlive it.
using Words = std::vector<std::string_view>;

/// The words of a text that spaces separate.
[[nodiscard]] Words split_words(std::string_view text);
/// The same, where commas separate them too.
[[nodiscard]] Words split_list(std::string_view text);
[[nodiscard]] std::string_view trimmed(std::string_view text);
/// With ASCII letters in lower case, so every offset stays as it was.
[[nodiscard]] std::string lower_case(std::string_view text);

/// The whole text as people write a number, as in " +1.5f", if it is finite and the type holds it.
/// `Number` is `float`, `double`, or an integer at least as wide as `int`.
template <class Number>
[[nodiscard]] std::optional<Number> to_number(std::string_view text);

/// The shortest text that reads back as the same number.
[[nodiscard]] std::string number_text(float number);
[[nodiscard]] std::string number_text(double number);

/// As in "3,4".
[[nodiscard]] inline std::string tile_text(Tile tile) {
  return std::to_string(tile.x) + "," + std::to_string(tile.y);
}

/// A checksum that is the same on every machine. It is no defence against forgery.
[[nodiscard]] std::uint64_t text_digest(std::string_view text);

/// The text in double quotes, cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// The end of a message: `; did you mean "charge"?`, or else a short list of what is known.
[[nodiscard]] std::string did_you_mean(std::string_view wrong, const Words& known);

/// Throws `Error`: no `what` of that name, in `species` if one is given, with a suggestion.
[[noreturn]] void throw_unknown(std::string_view what, std::string_view name, const Words& known,
                                std::string_view species = {});

}  // namespace veld
