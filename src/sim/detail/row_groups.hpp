#pragma once

#include <cstdint>
#include <span>

#include "sim/state/id_pool.hpp"

namespace veld {

/// Brings the rows of each group together, in the order of the groups' numbers. Only those that
/// are outside their group's stretch move, so it costs little when little has changed.
class RowGroups {
 public:
  struct Stretch {
    std::uint32_t group = 0;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  void clear() { pieces_.clear(); }
  /// Rows are added in their order. Those that are left out are dropped.
  void add(std::uint32_t group, std::uint32_t first, std::uint32_t end) {
    if (!pieces_.empty() && pieces_.back().group == group && pieces_.back().end == first) {
      pieces_.back().end = end;
    } else {
      pieces_.push_back({group, first, end});
    }
  }
  [[nodiscard]] bool all_are_in(std::uint32_t group) const;
  /// Makes room, so that nothing after it can fail.
  void reserve(std::size_t rows);

  /// Moves the rows, and tells where each group now is.
  std::span<const Stretch> arrange(Herd& herd, IdPool& ids);

 private:
  void find_moves(std::span<const Stretch> pieces, const Stretch& whole);

  Array<Stretch> pieces_;
  Array<Stretch> wholes_;
  Array<std::uint32_t> from_;
  Array<std::uint32_t> to_;
  Array<std::uint32_t> spare_words_;
};

}  // namespace veld
