#pragma once

#include <cstdint>
#include <span>

#include "sim/state/herd.hpp"

namespace veld {

/// What a grid reads of some of a herd's living rows, side by side.
class RowCopy {
 public:
  void fill(const Herd& herd, std::span<const std::uint32_t> rows);
  /// Only their places, which is enough to sort them.
  void fill_places(const Herd& herd, const RowRun& run);
  /// As `Herd::members`.
  [[nodiscard]] Members members(RoleBit role = {}) const;

 private:
  std::size_t rows_ = 0;
  float radius_ = 0;
  bool avoids_ = false;
  VecColumn position_;
  VecColumn velocity_;
  Column<std::uint32_t> index_;
  Array<Column<std::uint32_t>> roles_;
  Column<float> give_;
  Column<float> rest_;
};

}  // namespace veld
