#include "sim/bodies/tile.hpp"

#include "space/tiles.hpp"

namespace veld {
namespace {

/// The straight ones first.
constexpr std::array<Tile, 8> all_moves = {
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

Point as_vector(Tile move) { return {{static_cast<float>(move.x), static_cast<float>(move.y), 0}}; }

/// Of the open moves that go forward at all, the nearest to `aim`. None if there is none.
Tile best_move(const Block& block, const Surroundings& around, const Terrain& terrain, Tile from,
               Point course, Point aim) {
  const CompiledBody& body = block.body;
  Tile best{};
  float least_miss = infinity;
  for (const Tile move : std::span(all_moves).first(body.diagonals ? 8 : 4)) {
    const Point miss = aim - as_vector(move);
    if (dot(course, as_vector(move)) < 0.01F || dot(miss, miss) >= least_miss) continue;
    if (!TileBody::is_open_move(block, around, terrain, from, move)) continue;
    if (body.solid && around.taken.contains(terrain.wrapped(from + move))) continue;
    best = move;
    least_miss = dot(miss, miss);
  }
  return best;
}

/// What the moves so far have missed of the course is carried over, so that any course is kept.
Tile choose_move(const Block& block, const Surroundings& around, const Terrain& terrain, Tile from,
                 Point velocity, std::size_t row) {
  Herd& herd = block.herd;
  const Point course = velocity * (1 / TileBody::in_moves(velocity, block.body.diagonals));
  const Point aim = course + herd.get(herd.body_vectors[TileBody::missed], row);
  const Tile move = best_move(block, around, terrain, from, course, aim);
  const Point missed = aim - as_vector(move);
  const bool on_course = TileBody::in_moves(missed, true) < 0.501F;
  herd.set(herd.body_vectors[TileBody::missed], row, on_course ? missed * 0.999F : Point{});
  return move;
}

}  // namespace

void TileBody::compile(const BodyCompiler& compiler) {
  CompiledBody& body = compiler.body;
  const Body& written = compiler.written;
  const Space& space = compiler.world.space;
  Scope& scope = compiler.scope;
  if (space.dimensions != 2) {
    scope.error(written.kind.place, "a tile body needs a 2D world; use kind=\"point\" in 3D");
  } else if (space.edges == Edges::wrap &&
             space.size != Vec3{floor(space.size.x), floor(space.size.y)}) {
    scope.error(written.kind.place,
                "tiles do not fit this wrapped world; make its size whole numbers");
  } else if (max(space.size.x, space.size.y) >= farthest_tile ||
             min(space.size.x, space.size.y) < 1) {
    scope.error(written.kind.place, "a world of tiles is from 1 to " +
                                        std::to_string(farthest_tile - 1) + " along each side");
  }
  if (body.speed > compiler.world.rate) {
    scope.error(written.speed.empty() ? written.kind.place : written.speed.place,
                "a tile body moves at most one tile a step; raise the world's \"rate\" to " +
                    number_text(body.speed));
  }
  if (body.physics) {
    scope.error(written.physics.place,
                R"(a tile body moves by whole tiles, which no physics does; use kind="point")");
  }
  body.diagonals = compiler.choice(&Body::neighbours) == 0;
  body.solid = compiler.choice(&Body::solid) != 0;
  body.gain = body.wall_margin = 1;
  body.force = largest_number;
}

bool TileBody::is_open_move(const Block& block, const Surroundings& around, const Terrain& terrain,
                            Tile from, Tile move) {
  if (!is_clear_move(terrain, from, move)) return false;
  if (!around.has_obstacles_for(block.body)) return true;
  const Point start = to_point(centre_of(from));
  Bounds box{start, start};
  box.include({start + as_vector(move), start + as_vector(move)});
  around.obstacles.find(box, around.found);
  const Array<Piece>& pieces = around.found.pieces;
  return std::none_of(pieces.begin(), pieces.end(), [&](const Piece& piece) {
    return cast(piece, ball_beside(piece, start, 0.0F), as_vector(move)).share < infinity;
  });
}

void TileBody::take_move(Herd& herd, std::size_t row, Tile to, Tile move) {
  herd.set(herd.position, row, to_point(centre_of(to)));
  herd.set(herd.body_vectors[last_move], row, as_vector(move));
  herd.body_numbers[remaining][row] += 1;
}

void TileBody::start_moves(const Block& block, const Surroundings& around, std::size_t first,
                           std::size_t end, Array<TileClaim>& claims) {
  Herd& herd = block.herd;
  const Terrain terrain = around.level.terrain();
  for (std::size_t row = first; row < end; ++row) {
    if (!is_due(herd, row)) continue;
    const Point velocity = herd.get(herd.velocity, row);
    const Tile from = tile_of(herd, row);
    const Tile move = dot(velocity, velocity) > 0
                          ? choose_move(block, around, terrain, from, velocity, row)
                          : Tile{};
    if (move == Tile{}) {
      herd.set(herd.velocity, row, {});
      herd.body_numbers[remaining][row] = herd.body_numbers[inverse_cost][row] = 0;
      continue;
    }
    const Tile to = terrain.wrapped(from + move);
    herd.body_numbers[inverse_cost][row] = 1 / max(block.settings.terrain().cost(to), tiny);
    if (block.body.solid) {
      claims.push_back(
          {herd.index[row], block.herd_number, static_cast<std::uint32_t>(row), to, move});
    } else {
      take_move(herd, row, to, move);
    }
  }
}

Point TileBody::glide_back(const Herd& herd, std::size_t row, float delay, float dt) {
  return herd.get(herd.body_vectors[last_move], row) *
         clamp(herd.body_numbers[remaining][row] + herd.body_numbers[progress][row] * (delay / dt),
               0.0F, 1.0F);
}

}  // namespace veld
