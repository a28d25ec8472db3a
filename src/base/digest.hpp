#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "base/random.hpp"

namespace veld {

/// Tells whether two lists of things are the same. It is no defence against forgery.
class Digest {
 public:
  template <class... Things>
  explicit Digest(const Things&... things) {
    (add(things), ...);
  }

  [[nodiscard]] std::uint64_t value() const { return value_; }

  void add(std::unsigned_integral auto number) { value_ = with(value_, number); }
  void add(float number) { add(bits_of(number)); }
  void add(std::string_view text) {
    add(text.size());
    for (const char letter : text) add(static_cast<unsigned char>(letter));
  }
  /// Four words at a time, which a processor works on side by side.
  void add_bytes(std::span<const std::byte> bytes) {
    using Stripe = std::array<std::uint64_t, 4>;
    if (bytes.size() >= sizeof(Stripe)) {
      Stripe lanes{1, 2, 3, 4};
      for (; bytes.size() >= sizeof(Stripe); bytes = bytes.subspan(sizeof(Stripe))) {
        for (std::size_t i = 0; i < lanes.size(); ++i) {
          std::uint64_t word = 0;
          std::memcpy(&word, &bytes[i * sizeof word], sizeof word);
          lanes[i] = with(lanes[i], word);
        }
      }
      for (const std::uint64_t lane : lanes) add(lane);
    }
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(std::uint64_t)) {
      std::uint64_t word = 0;
      std::memcpy(&word, &bytes[at], std::min(sizeof word, bytes.size() - at));
      add(word);
    }
  }
  template <class Thing>
  void add(const std::vector<Thing>& things) {
    add(things.size());
    for (const Thing& thing : things) add(thing);
  }

 private:
  static std::uint64_t with(std::uint64_t so_far, std::uint64_t number) {
    return scramble(so_far + 0x9E3779B97F4A7C15U + number);
  }

  std::uint64_t value_ = 0;
};

}  // namespace veld
