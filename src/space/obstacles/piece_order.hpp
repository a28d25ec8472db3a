// An order of pieces by their shapes, for finding those in which two lists differ.
#pragma once

#include <span>
#include <tuple>

#include "space/obstacles/piece.hpp"

namespace veld {

/// Pieces that come neither before nor after each other cover the same place.
inline bool comes_before(const Piece& a, const Piece& b) {
  const auto key = [](const Piece& piece) {
    return std::tie(piece.centre.parts, piece.half.parts, piece.axes[0].parts, piece.axes[1].parts,
                    piece.axes[2].parts, piece.radius, piece.form);
  };
  return key(a) < key(b);
}

/// Visits each of `pieces` that `others` lacks. Both are in order.
template <class Visit>
void for_each_not_in(std::span<const Piece> pieces, std::span<const Piece> others,
                     const Visit& visit) {
  auto other = others.begin();
  for (const Piece& piece : pieces) {
    while (other != others.end() && comes_before(*other, piece)) ++other;
    if (other == others.end() || comes_before(piece, *other)) {
      visit(piece);
    } else {
      ++other;
    }
  }
}

inline bool has_same_shape(const Piece& a, const Piece& b) {
  return !comes_before(a, b) && !comes_before(b, a);
}

}  // namespace veld
