#include "veld/tile_chase.hpp"

#include <algorithm>

#include "space/tiles.hpp"

namespace veld::chase {
namespace {

/// Any way across tiles is made of two kinds of move.
struct Mix {
  Tile common_move;
  int common;
  Tile rare_move;
  int rare;

  [[nodiscard]] int length() const { return common + rare; }
  /// A line that goes on for ever repeats, so its last run is its first.
  [[nodiscard]] int runs(bool endless) const { return endless ? std::max(rare, 1) : rare + 1; }
};

Mix mix_of(Tile way, bool diagonals) {
  Mix mix{{sign(way.x), 0}, std::abs(way.x), {0, sign(way.y)}, std::abs(way.y)};
  const auto put_commoner_first = [&mix] {
    if (mix.common < mix.rare) mix = {mix.rare_move, mix.rare, mix.common_move, mix.common};
  };
  put_commoner_first();
  if (!diagonals) return mix;
  mix = {mix.common_move, mix.common - mix.rare, mix.common_move + mix.rare_move, mix.rare};
  put_commoner_first();
  return mix;
}

Tile basic_move(Tile from, Tile way, bool diagonals) {
  const Tile move{sign(way.x), sign(way.y)};
  if (diagonals || move.x == 0 || move.y == 0) return move;
  return (from.x + from.y) % 2 == 0 ? Tile{move.x, 0} : Tile{0, move.y};
}

bool bresenham_says_rare(const Mix& mix, Line& line) {
  line.error += mix.rare;
  if (2 * line.error <= mix.length()) return false;
  line.error -= mix.length();
  return true;
}

/// The rare moves part the common ones into runs. Each is as long as the quotient, and one longer
/// whenever the remainders add up to a whole.
bool divmod_says_rare(const Mix& mix, bool endless, Line& line) {
  if (mix.rare == 0) return false;
  const int runs = mix.runs(endless);
  const int owed = line.error + mix.common % runs;
  if (line.run < mix.common / runs + owed / runs) {
    ++line.run;
    return false;
  }
  line.run = 0;
  line.error = owed % runs;
  return true;
}

int rescaled(int part, int old_whole, int new_whole) {
  const std::int64_t whole = std::max(old_whole, 1);
  return static_cast<int>((std::int64_t{part} * new_whole + sign(part) * whole / 2) / whole);
}

/// A new line that owes what the old one did. Starting afresh would repeat a line's first move for
/// as long as the target keeps moving, which is the basic chase again.
Line bend(const Line& old, Tile way, TileRules rules, bool endless) {
  const Mix was = mix_of(old.way, rules.diagonals);
  const Mix now = mix_of(way, rules.diagonals);
  const bool same = was.common_move == now.common_move && was.rare_move == now.rare_move;
  const bool swapped = was.common_move == now.rare_move && was.rare_move == now.common_move;
  Line line{.way = way, .left = way};
  if (rules.method == Method::bresenham && (same || swapped)) {
    const int error = rescaled(same ? old.error : -old.error, was.length(), now.length());
    line.error = std::clamp(error, -(now.length() - 1) / 2, now.length() / 2);
  } else if (rules.method == Method::divmod && same && now.rare > 0) {
    line.error = std::clamp(rescaled(old.error, was.runs(endless), now.runs(endless)), 0,
                            now.runs(endless) - 1);
    line.run = std::clamp(old.run, 0, farthest_tile);
    if (!endless) line.way = way + Tile{now.common_move.x * line.run, now.common_move.y * line.run};
  }
  return line;
}

/// The next move of the line, and the other kind of move that it has.
std::pair<Tile, Tile> moves_along(Tile way, Line& line, TileRules rules, bool endless) {
  if (way != line.left) line = bend(line, way, rules, endless);
  const Mix mix = mix_of(line.way, rules.diagonals);
  const bool rare = rules.method == Method::bresenham ? bresenham_says_rare(mix, line)
                                                      : divmod_says_rare(mix, endless, line);
  return rare ? std::pair(mix.rare_move, mix.common_move)
              : std::pair(mix.common_move, mix.rare_move);
}

}  // namespace

Tile next_tile(Tile from, Tile target, Line& line, TileRules rules) {
  const Tile way = target - from;
  if (way == Tile{} || rules.method == Method::basic)
    return from + basic_move(from, way, rules.diagonals);
  const auto [next, other] = moves_along(way, line, rules, false);
  // What a bent line owes can use up one kind of move early.
  const bool nearer =
      mix_of(way - next, rules.diagonals).length() < mix_of(way, rules.diagonals).length();
  const Tile move = nearer ? next : other;
  line.left = way - move;
  return from + move;
}

Tile next_tile_away(Tile from, Tile threat, Line& line, TileRules rules) {
  const Tile way = from == threat ? Tile{1, 0} : from - threat;
  if (rules.method == Method::basic) return from + basic_move(from, way, rules.diagonals);
  const Tile move = moves_along(way, line, rules, true).first;
  line.left = way + move;
  return from + move;
}

}  // namespace veld::chase
