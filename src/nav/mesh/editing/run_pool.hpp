#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <utility>

namespace veld::navmesh {

using Index = std::uint32_t;

struct Run {
  Index first = 0;
  Index count = 0;
};

/// Gives out runs of a table's rows, by best fit. Which it gives follows from the rows in use
/// alone, and not from the order in which they were taken.
class RunPool {
 public:
  [[nodiscard]] Run take(Index count);
  void give_back(Run run);
  /// Takes that very run. It must not begin before the `end`.
  void append(Run run);
  /// No row from here on is in use.
  [[nodiscard]] Index end() const { return end_; }

 private:
  void add_gap(Run gap);
  void remove_gap(Run gap);

  Index end_ = 0;
  std::map<Index, Index> counts_;               // of the gaps, by their first rows
  std::set<std::pair<Index, Index>> by_count_;  // the same, turned round
};

}  // namespace veld::navmesh
