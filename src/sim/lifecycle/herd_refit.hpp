#pragma once

#include <vector>

#include "sim/state/herd.hpp"

namespace veld {

using CachedReadings = std::vector<std::vector<Column<float>>>;

[[nodiscard]] CachedReadings empty_caches(const CompiledSpecies& species, const Herd& herd);

/// Makes a living herd's columns suit its species once that has been compiled again. Making one is
/// all that can fail.
class HerdRefit {
 public:
  HerdRefit(const CompiledSpecies& was, const CompiledSpecies& now, const Herd& herd);
  void apply(const CompiledSpecies& now, Herd& herd, std::uint64_t step) noexcept;

 private:
  /// Those that the herd has already are left empty, to be moved in.
  template <class Item>
  struct Columns {
    std::vector<Column<Item>> all;
    std::vector<std::optional<std::size_t>> origins;

    Columns(const std::vector<NamedColumn>& was, const std::vector<NamedColumn>& now,
            std::size_t rows);
    void replace(std::vector<Column<Item>>& old) noexcept;
  };

  Columns<float> blackboard_;
  Columns<std::uint32_t> timestamps_;
  std::optional<CachedReadings> caches_;  // if its senses have changed
};

}  // namespace veld
