#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/array.hpp"

namespace veld {

/// One value for each agent, then padding up to a whole vector.
template <class T>
using Column = Array<T>;

/// A column for each axis. In 2D the last is empty.
using VecColumn = std::array<Column<float>, 3>;

/// Some of the agents in a set of columns: those alive that have all the `role_bits`.
struct Members {
  static constexpr std::uint32_t dead = 0xFFFFFFFF;

  const VecColumn* position = nullptr;
  const VecColumn* velocity = nullptr;
  const std::uint32_t* index = nullptr;  // of each agent's id, or `dead`
  const std::uint32_t* roles = nullptr;
  std::uint32_t role_bits = 0;
  std::size_t rows = 0;
  // Their `Traits`. The columns are null for agents that never avoid others.
  float radius = 0;
  const float* give = nullptr;
  const float* rest = nullptr;

  [[nodiscard]] bool has(std::size_t row) const {
    return index[row] != dead && (roles[row] & role_bits) == role_bits;
  }
};

}  // namespace veld
