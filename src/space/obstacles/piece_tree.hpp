#pragma once

#include <cstddef>
#include <cstdint>

#include "base/array.hpp"
#include "space/obstacles/piece.hpp"

namespace veld {

struct Bounds {
  Point low{};
  Point high{};

  [[nodiscard]] bool meets(const Bounds& other) const {
    float gap = -infinity;
    for (int i = 0; i < 3; ++i) gap = max(gap, max(low[i] - other.high[i], other.low[i] - high[i]));
    return gap <= 0;
  }
  [[nodiscard]] bool holds(const Bounds& other) const {
    float out = -infinity;
    for (int i = 0; i < 3; ++i) out = max(out, max(low[i] - other.low[i], other.high[i] - high[i]));
    return out <= 0;
  }
  /// Zero inside it.
  [[nodiscard]] float distance_to(Point point) const {
    for (int i = 0; i < 3; ++i) point[i] -= clamp(point[i], low[i], high[i]);
    return length(point);
  }
  void include(const Bounds& other) {
    for (int i = 0; i < 3; ++i) {
      low[i] = min(low[i], other.low[i]);
      high[i] = max(high[i], other.high[i]);
    }
  }
};

/// All that a piece covers during this step.
[[nodiscard]] Bounds bounds_of(const Piece& piece);

/// A tree of boxes that finds the pieces in a box.
class PieceTree {
 public:
  void clear() { pieces_.clear(); }
  void add(const Piece& piece) { pieces_.push_back(piece); }
  /// Call it after the last `add` and before the first `find`.
  void build();

  [[nodiscard]] std::size_t size() const { return pieces_.size(); }
  [[nodiscard]] const Bounds& bounds() const { return nodes_[0].bounds; }
  [[nodiscard]] bool meets(const Bounds& box) const {
    return !nodes_.empty() && bounds().meets(box);
  }

  /// Calls `visit` with each piece whose bounds meet the box.
  template <class Visit>
  void find(const Bounds& box, const Visit& visit) const {
    for (std::size_t at = 0; at < nodes_.size();) {
      const Node& node = nodes_[at];
      const bool meets = node.bounds.meets(box);
      if (meets && node.next == at + 1) visit(pieces_[node.piece]);
      at = meets ? at + 1 : node.next;
    }
  }

 private:
  /// A node is followed by its descendants, and those by `next`. A leaf is one piece.
  struct Node {
    Bounds bounds{};
    std::uint32_t next = 0;
    std::uint32_t piece = 0;
  };

  void build(std::size_t first, std::size_t end);

  Array<Piece> pieces_;
  Array<Piece> spare_;
  Array<Node> leaves_;
  Array<Node> nodes_;
};

}  // namespace veld
