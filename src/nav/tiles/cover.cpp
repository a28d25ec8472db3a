#include "nav/tiles/cover.hpp"

#include "space/tiles.hpp"

namespace veld::nav {
namespace {

TileRange tiles_near(const Cells& cells, const Piece& piece, float radius) {
  const Point reach = piece.extent() + Point{{radius + 1, radius + 1, 0}};
  const Tile size{cells.map.width(), cells.map.height()};
  const Tile beyond = cells.wraps ? size : Tile{};
  const Tile low = tile_at(to_vec3(piece.centre - reach));
  const Tile high = tile_at(to_vec3(piece.centre + reach));
  return {{std::max(low.x, -beyond.x), std::max(low.y, -beyond.y)},
          {std::min(high.x, size.x - 1 + beyond.x), std::min(high.y, size.y - 1 + beyond.y)}};
}

}  // namespace

void Cover::find(const Cells& cells, const Piece& piece, float radius) {
  tiles_.clear();
  near_ = tiles_near(cells, piece, radius);
  if (near_.width() <= 0 || near_.height() <= 0) return;
  bits_.clear_all(near_.count());
  const auto ball_at = [&](Tile tile) {
    return ball_beside(piece, Vec<float, 2>{{centre_of(tile).x, centre_of(tile).y}}, radius);
  };
  const auto share_from = [&](Tile from, Tile way) {
    return cast(piece, ball_at(from),
                Vec<float, 2>{{static_cast<float>(way.x), static_cast<float>(way.y)}})
        .share;
  };

  near_.for_each([&](Tile tile) {
    const Ball<float, 2> ball = ball_at(tile);
    if (from_core(piece, ball.offset).length < ball.reach) add(tile);
  });
  // To close a diagonal costs a whole tile, which may be a door. Only a body that goes from tile to
  // tile, and so has no radius here, could not step round what lies on one.
  constexpr std::array<Tile, 4> moves{{{1, 0}, {0, 1}, {1, 1}, {-1, 1}}};
  for (const Tile move : std::span(moves).first(radius > 0 ? 2 : 4)) {
    near_.for_each([&](Tile tile) {
      if (blocked(tile) || !is_clear_move(*this, tile, move)) return;
      const float out = share_from(tile, move);
      const float back = share_from(tile + move, Tile{} - move);
      if (min(out, back) < infinity) add(out <= back ? tile : tile + move);
    });
  }
}

void Cover::add(Tile tile) {
  range_ = tiles_.empty() ? TileRange{tile, tile} : range_.joined({tile, tile});
  tiles_.push_back(tile);
  bits_.set(static_cast<std::uint32_t>(near_.place_of(tile)), true);
}

}  // namespace veld::nav
