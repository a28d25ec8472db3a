// Telling which known word a mistyped one stands for.
#pragma once

#include <cstddef>
#include <string_view>

#include "veld/tools/text.hpp"

namespace veld {

/// How many letters were added, dropped, changed or swapped. Letter case does not count.
[[nodiscard]] std::size_t typing_distance(std::string_view a, std::string_view b);

/// The known word that `wrong` most likely stands for; empty if none is close.
[[nodiscard]] std::string_view closest_word(std::string_view wrong, const Words& known);

/// The same, but stricter, for places where a new word is no mistake.
[[nodiscard]] inline std::string_view typo_for(std::string_view word, const Words& known) {
  const std::string_view closest = closest_word(word, known);
  return typing_distance(word, closest) <= 2 ? closest : std::string_view();
}

}  // namespace veld
