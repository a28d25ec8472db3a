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

  void add(LevelChange change, float before) { add_run(change, {&before, 1}); }

  /// The same change to several places in a row, each of which had one of `before`.
  void add_run(LevelChange first, std::span<const float> before) {
    if (std::ranges::all_of(before, [&](float value) { return value == first.value; })) return;
    const auto count = static_cast<std::ptrdiff_t>(before.size());
    const std::ptrdiff_t start =
        std::ranges::lower_bound(list_, first, lies_before) - list_.begin();
    // The list gets a gap, and those of the run that it had are moved back into that.
    list_.insert(list_.begin() + start, before.size(), {});
    originals_.insert(originals_.begin() + start, before.size(), 0);
    auto written = static_cast<std::size_t>(start);
    auto read = static_cast<std::size_t>(start + count);
    for (float original : before) {
      if (read < list_.size() && !lies_before(first, list_[read])) original = originals_[read++];
      if (first.value != original) {
        list_[written] = first;
        originals_[written++] = original;
      }
      ++first.inner;
    }
    const auto from = static_cast<std::ptrdiff_t>(written);
    const auto to = static_cast<std::ptrdiff_t>(read);
    list_.erase(list_.begin() + from, list_.begin() + to);
    originals_.erase(originals_.begin() + from, originals_.begin() + to);
  }

  /// Drops changes without undoing them, as what they were of is gone.
  template <class IsGone>
  void forget(const IsGone& is_gone) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < list_.size(); ++i) {
      if (is_gone(list_[i])) continue;
      originals_[kept] = originals_[i];
      list_[kept++] = list_[i];
    }
    list_.resize(kept);
    originals_.resize(kept);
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
