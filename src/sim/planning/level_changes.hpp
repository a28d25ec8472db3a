#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "base/array.hpp"
#include "veld/tile_map.hpp"

namespace veld {

/// A number of the level, and where it is.
struct LevelChange {
  std::uint32_t outer = 0;  // a row, a link's first waypoint, or an area or link of the navmesh
  std::uint32_t inner = 0;  // a column, its second waypoint, or a `MeshTerm`
  float value = 0;

  [[nodiscard]] Tile tile() const { return {static_cast<int>(inner), static_cast<int>(outer)}; }

  friend bool operator==(const LevelChange&, const LevelChange&) = default;
};

inline bool lies_before(const LevelChange& a, const LevelChange& b) {
  return std::pair(a.outer, a.inner) < std::pair(b.outer, b.inner);
}

/// Where one part of the level differs from the scene.
class ChangeList {
 public:
  /// In the order of their places.
  [[nodiscard]] std::span<const LevelChange> list() const { return list_; }

  /// Makes room for `more`, so that adding them cannot fail.
  void reserve(std::size_t more) {
    reserve_more(list_, more);
    reserve_more(originals_, more);
  }

  void add(LevelChange change, float before) {
    if (change.value == before) return;
    const auto place = std::ranges::lower_bound(list_, change, lies_before);
    const auto original = originals_.begin() + (place - list_.begin());
    if (place == list_.end() || lies_before(change, *place)) {
      list_.insert(place, change);
      originals_.insert(original, before);
    } else if (change.value == *original) {
      list_.erase(place);
      originals_.erase(original);
    } else {
      *place = change;
    }
  }

  /// Makes the list `wanted`, with no needless change. `make(change)` makes one, and adds it.
  template <class Make>
  void become(std::span<const LevelChange> wanted, const Make& make) {
    if (std::ranges::equal(list_, wanted)) return;
    for (std::size_t i = list_.size(); i-- > 0;) {
      if (std::ranges::binary_search(wanted, list_[i], lies_before)) continue;
      make(LevelChange{list_[i].outer, list_[i].inner, originals_[i]});
    }
    for (const LevelChange& change : wanted) make(change);
  }

 private:
  Array<LevelChange> list_;
  Array<float> originals_;
};

/// All that the game has done to the level.
struct LevelChanges {
  ChangeList tiles;
  ChangeList links;
  ChangeList mesh;
  Array<LevelChange> passing;  // memory to work in
};

}  // namespace veld
