// A sparse octree that belongs to one search, and is cut only where that search comes. So nothing
// is built beforehand or kept up to date, and no result depends on an earlier search.
//
// A way runs between the corners of leaves. A point that is outside one convex solid sees a corner
// of its cell, so a leaf may be large and hold a solid. It is cut only where several solids could
// have a passage between them, or where it is large for the length of the way.
#pragma once

#include <array>
#include <cstdint>

#include "base/archive.hpp"
#include "nav/volume/airspace/airspace.hpp"

namespace veld::nav {

/// A corner of the smallest cells, counted from the root's lowest.
using LatticePoint = std::array<std::int32_t, 3>;

/// What each piece of work takes of the budget, whose nodes are about as dear as a tile's.
namespace effort {
inline constexpr std::int64_t line = 6;
inline constexpr std::int64_t fit = 4;
inline constexpr std::int64_t cell = 6;
inline constexpr std::int64_t solid = 3;
inline constexpr std::int64_t vertex = 12;
}  // namespace effort

class Octree {
 public:
  /// The length of a way through a point is about its distance from both of these together.
  struct Ends {
    Bounds first{};
    Bounds second{};
    float least_length = 0;
  };

  struct Leaf {
    LatticePoint low{};
    std::int32_t size = 0;
    bool is_open = false;  // any line in it is clear

    [[nodiscard]] LatticePoint corner(unsigned which) const {
      return {low[0] + ((which & 1U) != 0 ? size : 0), low[1] + ((which & 2U) != 0 ? size : 0),
              low[2] + ((which & 4U) != 0 ? size : 0)};
    }
    [[nodiscard]] bool touches(const std::array<LatticePoint, 2>& box) const;
  };

  /// Forgets all cells, and keeps their memory.
  void reset(const Airspace& air, const Bounds& bounds, const Ends& ends);

  [[nodiscard]] float unit() const { return unit_; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// Within the bounds.
  [[nodiscard]] Point position(LatticePoint point) const;
  /// The lowest and highest corners of the smallest cells round a point.
  [[nodiscard]] std::array<LatticePoint, 2> box_round(Point point) const;

  /// Cuts the cells that touch a box as far as they need. Returns the effort.
  std::int64_t refine(const Airspace& air, const std::array<LatticePoint, 2>& box);
  /// Calls `visit` with each leaf so far that touches a box and is not wholly outside the limits.
  template <class Visit>
  void for_each_leaf(const std::array<LatticePoint, 2>& box, const Visit& visit) const {
    descend(0, {{}, side_}, box, [&](std::uint32_t cell, Leaf leaf) {
      leaf.is_open = cells_[cell] == open;
      if (leaf.is_open || cells_[cell] == mixed) visit(leaf);
    });
  }

  void transfer(Archive& archive);

 private:
  /// A branch holds the place of the first of its eight children instead.
  enum Kind : std::uint32_t { unknown = 0xFFFFFFF0, outside, open, mixed };

  /// `visit` may make a leaf a branch, whose children are then visited.
  template <class Visit>
  void descend(std::uint32_t cell, Leaf at, const std::array<LatticePoint, 2>& box,
               const Visit& visit) const {
    if (cells_[cell] >= unknown) visit(cell, at);
    const std::uint32_t first = cells_[cell];
    if (first >= unknown) return;
    at.size /= 2;
    unsigned children = 0xFF;
    constexpr std::array<unsigned, 3> upper_halves{0xAA, 0xCC, 0xF0};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      if (box[0][axis] > at.low[axis] + at.size) children &= upper_halves[axis];
      if (box[1][axis] < at.low[axis] + at.size) children &= ~upper_halves[axis];
    }
    for (; children != 0; children &= children - 1) {
      const auto child = static_cast<unsigned>(std::countr_zero(children));
      descend(first + child, {at.corner(child), at.size}, box, visit);
    }
  }

  /// Nothing if it has to be cut.
  [[nodiscard]] std::optional<Kind> classify(const Airspace& air, const Leaf& leaf,
                                             std::int64_t& spent);

  Bounds bounds_;
  Ends ends_;
  float unit_ = 1;         // the side of the smallest cells
  std::int32_t side_ = 1;  // of the root, in those
  Array<std::uint32_t> cells_;
  Array<Solid> found_;  // memory to work in
};

}  // namespace veld::nav
