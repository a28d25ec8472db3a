#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>

#include "sim/state/block.hpp"

namespace veld {

/// 1 for each agent of a block that is selected. Bytes let the compiler vectorise the loops.
struct Selection {
  std::array<std::uint8_t, block_size> has{};

  [[nodiscard]] static Selection of_first(std::size_t count) {
    Selection who;
    std::fill_n(who.has.begin(), count, 1);
    return who;
  }
  [[nodiscard]] static Selection of_one(std::size_t at) {
    Selection who;
    who.has[at] = 1;
    return who;
  }

  [[nodiscard]] bool empty() const { return std::memchr(has.data(), 1, has.size()) == nullptr; }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (std::size_t at = 0; at < block_size; ++at) {
      const void* next = std::memchr(&has[at], 1, block_size - at);
      if (next == nullptr) return;
      at = static_cast<const std::uint8_t*>(next) - has.data();
      visit(at);
    }
  }

  /// Keeps those who pass. The test is put to each of the first `count`, selected or not.
  template <class Test>
  void narrow(std::size_t count, const Test& passes) {
    Selection passing;
    for (std::size_t at = 0; at < count; ++at) passing.has[at] = passes(at) ? 1 : 0;
    for (std::size_t at = 0; at < block_size; ++at) has[at] &= passing.has[at];
  }

  /// The same, for a test that only the selected can take.
  template <class Test>
  void sift(const Test& passes) {
    for_each([&](std::size_t at) { has[at] = passes(at) ? 1 : 0; });
  }
};

}  // namespace veld
