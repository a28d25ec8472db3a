#include "nav/tiles/cover.hpp"

#include "space/tiles.hpp"

namespace veld::nav {
namespace {

class Cover {
 public:
  Cover(const Cells& cells, float radius) : cells_(cells), map_(cells.map), radius_(radius) {
    bits.clear_all(cells.costs.size());
  }

  Bits bits;

  /// Walls do not count, since they may change while the obstacles stay.
  [[nodiscard]] bool blocked(Tile tile) const {
    tile = cells_.wrapped(tile);
    return !map_.contains(tile) || bits.has(cells_.node(tile));
  }

  template <class Visit>
  void for_each_tile_near(const Piece& piece, const Visit& visit) const {
    const Point reach = piece.extent() + Point{{radius_ + 1, radius_ + 1, 0}};
    const Tile size{map_.width(), map_.height()};
    const Tile beyond = cells_.wraps ? size : Tile{};
    const Tile low = tile_at(to_vec3(piece.centre - reach));
    const Tile high = tile_at(to_vec3(piece.centre + reach));
    for (int y = std::max(low.y, -beyond.y); y <= std::min(high.y, size.y - 1 + beyond.y); ++y) {
      for (int x = std::max(low.x, -beyond.x); x <= std::min(high.x, size.x - 1 + beyond.x); ++x)
        visit(Tile{x, y});
    }
  }

  void cover_if_under(const Piece& piece, Tile tile) {
    const Ball<float, 2> ball = ball_at(piece, tile);
    if (from_core(piece, ball.offset).length < ball.reach) cover(tile);
  }

  void cover_if_between(const Piece& piece, Tile tile, Tile move) {
    if (blocked(tile) || !is_clear_move(*this, tile, move)) return;
    const auto share_from = [&](Tile from, Tile way) {
      return cast(piece, ball_at(piece, from),
                  Vec<float, 2>{{static_cast<float>(way.x), static_cast<float>(way.y)}})
          .share;
    };
    const float out = share_from(tile, move);
    const float back = share_from(tile + move, Tile{} - move);
    if (min(out, back) < infinity) cover(out <= back ? tile : tile + move);
  }

 private:
  [[nodiscard]] Ball<float, 2> ball_at(const Piece& piece, Tile tile) const {
    return ball_beside(piece, Vec<float, 2>{{centre_of(tile).x, centre_of(tile).y}}, radius_);
  }
  void cover(Tile tile) { bits.set(cells_.node(cells_.wrapped(tile)), true); }

  const Cells& cells_;
  const TileMap& map_;
  float radius_;
};

}  // namespace

Bits covered_tiles(const Cells& cells, std::span<const Piece> pieces, float radius) {
  Cover cover(cells, radius);
  for (const Piece& piece : pieces)
    cover.for_each_tile_near(piece, [&](Tile tile) { cover.cover_if_under(piece, tile); });
  // The diagonals come last, since most of them are closed by then.
  for (const Tile move : {Tile{1, 0}, Tile{0, 1}, Tile{1, 1}, Tile{-1, 1}}) {
    for (const Piece& piece : pieces)
      cover.for_each_tile_near(piece,
                               [&](Tile tile) { cover.cover_if_between(piece, tile, move); });
  }
  return std::move(cover.bits);
}

}  // namespace veld::nav
