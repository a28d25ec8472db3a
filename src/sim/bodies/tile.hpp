#pragma once

#include <cstddef>

#include "sim/bodies/body.hpp"
#include "sim/level/surroundings.hpp"
#include "sim/state/outbox.hpp"

namespace veld {

/// It stands on the centre of a tile, and moves a whole tile at a time. It takes its new tile at
/// once, and then waits for as long as the move takes at its speed.
struct TileBody {
  enum Vector {
    last_move,
    missed,  // how far its moves have strayed from its course
  };
  enum Number {
    remaining,     // the share of its last move that it has yet to wait for
    inverse_cost,  // of that move, or 0 while it stands
    progress,      // the share that passed in the last step
  };

  static constexpr std::string_view name = "tile";
  static constexpr BodyTraits traits{
      .on_tiles = true, .vectors = missed + 1, .numbers = progress + 1};
  static constexpr std::array attributes{&Body::neighbours, &Body::solid};
  /// It is due to move once less than this is `remaining`.
  static constexpr float finished = 1e-4F;

  static void compile(const BodyCompiler& compiler);

  /// How many moves long a vector is.
  template <class Real, int N>
  static VELD_INLINE Real in_moves(Vec<Real, N> v, bool diagonals) {
    return diagonals ? max(abs(v[0]), abs(v[1])) : abs(v[0]) + abs(v[1]);
  }

  /// The velocity that it is to have. Its length in moves is its tiles a second.
  template <class Real>
  static VELD_INLINE Vec<Real, 2> velocity_for(rule::Demand<Real, 2> demand, Vec<Real, 2> current,
                                               Real speed, bool diagonals) {
    const Vec<Real, 2> velocity = demand.velocity(current);
    const Real moves = in_moves(velocity, diagonals);
    const Real pace = min(select(demand.weight > 0.0F, length(velocity), moves), speed);
    // A faint request is not worth a whole tile, which would only be walked back.
    const Real least = max(select_or_zero(demand.weight > 0.0F, speed * 0.25F), 1e-3F);
    return select(pace > least, velocity * (pace / max(moves, tiny)), zero<Real, 2>());
  }

  static bool is_due(const Herd& herd, std::size_t row) {
    return herd.body_numbers[remaining][row] < finished;
  }
  /// Whether the line between the tiles' centres is clear of walls and obstacles.
  static bool is_open_move(const Block& block, const Surroundings& around, const Terrain& terrain,
                           Tile from, Tile move);
  /// Moves each agent of some rows that is due to the open neighbour nearest its velocity, or stops
  /// it. A solid one only claims the tile.
  static void start_moves(const Block& block, const Surroundings& around, std::size_t first,
                          std::size_t end, Array<TileClaim>& claims);
  static void take_move(Herd& herd, std::size_t row, Tile to, Tile move);
  /// From where it stands back to where it is drawn, `delay` seconds before the last step's end.
  static Point glide_back(const Herd& herd, std::size_t row, float delay, float dt);
};

inline Tile tile_of(const Herd& herd, std::size_t row) {
  return tile_at(herd.get(herd.position, row));
}

}  // namespace veld
