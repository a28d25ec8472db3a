#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/array.hpp"

namespace veld {

/// Finds the items of some array by their hashes. Their numbers count from 0 as they are added.
class HashIndex {
 public:
  void clear() {
    hashes_.clear();
    slots_.clear();
  }

  template <class IsIt>
  [[nodiscard]] std::optional<std::uint32_t> find(std::uint32_t hash, const IsIt& is_it) const {
    for (std::size_t at = hash; !slots_.empty() && slots_[at & mask()] != 0; ++at) {
      const std::uint32_t number = slots_[at & mask()] - 1;
      if (hashes_[number] == hash && is_it(number)) return number;
    }
    return std::nullopt;
  }

  void add(std::uint32_t hash) {
    if (2 * (hashes_.size() + 1) > slots_.size()) {
      slots_.assign(std::max<std::size_t>(4 * slots_.size(), 256), 0);
      for (std::size_t number = 0; number < hashes_.size(); ++number) place(number);
    }
    hashes_.push_back(hash);
    place(hashes_.size() - 1);
  }

 private:
  [[nodiscard]] std::size_t mask() const { return slots_.size() - 1; }
  void place(std::size_t number) {
    std::size_t at = hashes_[number];
    while (slots_[at & mask()] != 0) ++at;
    slots_[at & mask()] = static_cast<std::uint32_t>(number + 1);
  }

  Array<std::uint32_t> hashes_;
  Array<std::uint32_t> slots_;  // 1 more than a number, or 0; as many as a power of two
};

}  // namespace veld
