#pragma once

#include <bit>
#include <cstdint>

#include "base/array.hpp"

namespace veld::nav {

/// A row of bits that is searched 64 at a time. A search must have a set bit to find.
struct Bits {
  static constexpr std::uint32_t none = ~std::uint32_t{0};

  Array<std::uint64_t> words;

  void set_all(std::size_t count) { words.assign(count / 64 + 1, ~std::uint64_t{0}); }

  void clear_all(std::size_t count) { words.assign(count / 64 + 1, 0); }
  [[nodiscard]] bool has(std::uint32_t at) const {
    return at / 64 < words.size() && (words[at / 64] >> (at % 64) & 1U) != 0;
  }

  void set(std::uint32_t at, bool value) {
    const std::uint64_t bit = std::uint64_t{1} << (at % 64);
    words[at / 64] = value ? words[at / 64] | bit : words[at / 64] & ~bit;
  }

  [[nodiscard]] std::size_t count() const {
    std::size_t sum = 0;
    for (const std::uint64_t word : words) sum += static_cast<std::size_t>(std::popcount(word));
    return sum;
  }

  /// The first set bit from there on, or `none`. This search needs none to find.
  [[nodiscard]] std::uint32_t next(std::uint32_t from) const {
    for (; from / 64 < words.size(); from = (from | 63U) + 1) {
      if (const std::uint64_t rest = words[from / 64] >> (from % 64))
        return from + static_cast<std::uint32_t>(std::countr_zero(rest));
    }
    return none;
  }

  /// How far it is to the next set bit.
  [[nodiscard]] int ahead(std::uint32_t from) const {
    const std::uint32_t first = from + 1;
    const std::uint64_t* word = &words[first / 64];
    if (const std::uint64_t rest = *word >> (first % 64)) return 1 + std::countr_zero(rest);
    int far = 65 - static_cast<int>(first % 64);
    for (++word; *word == 0; ++word) far += 64;
    return far + std::countr_zero(*word);
  }

  /// How far it is to the one before.
  [[nodiscard]] int behind(std::uint32_t from) const {
    const std::uint32_t first = from - 1;
    const std::uint64_t* word = &words[first / 64];
    if (const std::uint64_t rest = *word << (63 - first % 64)) return 1 + std::countl_zero(rest);
    int far = 2 + static_cast<int>(first % 64);
    for (--word; *word == 0; --word) far += 64;
    return far + std::countl_zero(*word);
  }
};

}  // namespace veld::nav
