#include "chase/walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "veld/tools/text.hpp"

namespace veld {
namespace {

int longer_side(Tile way) { return std::max(std::abs(way.x), std::abs(way.y)); }

std::uint64_t step_limit(const WalkRules& rules) {
  if (rules.evade) return *rules.evade;
  return rules.steps.value_or(rules.target_moves == Tile{} ? most_chase_steps : 200);
}

/// The chaser moves first, and then the target.
Ending take_steps(Walk& walk, const WalkRules& rules, const TileMap* map) {
  const auto open = [&](Tile from, Tile move) {
    return map == nullptr || map->can_move(from, move);
  };
  const auto met = [&] { return walk.tiles.back() == walk.target.back(); };
  const auto next = rules.evade ? chase::next_tile_away : chase::next_tile;
  const Ending meeting = rules.evade ? Ending::caught : Ending::reached;
  if (met() && !rules.evade) return meeting;

  chase::Line line;
  while (walk.steps() < step_limit(rules)) {
    const Tile from = walk.tiles.back();
    const Tile target = walk.target.back();
    const Tile to = next(from, target, line, {walk.method, rules.diagonals});
    if (!open(from, to - from)) return Ending::blocked;
    walk.tiles.push_back(to);
    if (!met() && rules.target_moves != Tile{} && walk.steps() % rules.target_every == 0 &&
        open(target, rules.target_moves)) {
      walk.target.push_back(target + rules.target_moves);
    }
    if (met()) return meeting;
  }
  return rules.evade ? Ending::fled : Ending::out_of_steps;
}

double farthest_from(const std::vector<Tile>& tiles, Tile way) {
  double most = 0;
  for (const Tile tile : tiles) {
    const Tile gone = tile - tiles.front();
    const double cross = static_cast<double>(gone.x) * way.y - static_cast<double>(gone.y) * way.x;
    most = std::max(most, way == Tile{} ? longer_side(gone) : std::abs(cross) / longer_side(way));
  }
  return most;
}

/// The `count` tiles after the start, on the straight line that leads that way.
void add_line_tiles(Walk& walk, Tile way, int count) {
  const int times = count / std::max(longer_side(way), 1) + 1;
  const Tile beyond = walk.tiles.front() + Tile{way.x * times, way.y * times};
  chase::Line line;
  for (Tile at = walk.tiles.front(); count > 0; --count) {
    at = chase::next_tile(at, beyond, line);
    walk.line_tiles.push_back(at);
  }
}

void add_true_line(Walk& walk, bool evading) {
  const Tile start = walk.tiles.front();
  const Tile other = evading ? walk.target.front() : walk.target.back();
  Tile way = other - start;
  add_line_tiles(walk, way, longer_side(way));
  walk.line = {centre_of(other), centre_of(start)};
  if (evading) {
    way = start == other ? Tile{1, 0} : start - other;
    const int reach = longer_side(walk.tiles.back() - start);
    add_line_tiles(walk, way, reach);
    const float share = static_cast<float>(reach) / static_cast<float>(longer_side(way));
    walk.line[1] = walk.line[1] + (centre_of(way) - centre_of({})) * share;
  }
  walk.off_line = farthest_from(walk.tiles, way);
}

}  // namespace

Walk walk(const WalkRules& rules, chase::Method method, const TileMap* map) {
  Walk result{.method = method, .tiles = {rules.from}, .target = {rules.to}};
  result.ending = take_steps(result, rules, map);
  add_true_line(result, rules.evade.has_value());
  return result;
}

std::string_view name_of(chase::Method method) {
  return method_names.at(static_cast<std::size_t>(method));
}

std::string_view name_of(Ending ending) {
  constexpr auto names =
      std::to_array<std::string_view>({"reached", "blocked", "out of steps", "fled", "caught"});
  return names.at(static_cast<std::size_t>(ending));
}

std::string ending_text(const Walk& walk) {
  std::string_view joint = " at";
  if (walk.ending == Ending::reached) joint = "";
  if (walk.ending == Ending::fled) joint = " to";
  return fmt::format("{}{} {}", name_of(walk.ending), joint, tile_text(walk.tiles.back()));
}

Window window_on(const std::vector<Walk>& walks, const TileMap* map) {
  constexpr int small_side = 31;
  if (map != nullptr && std::max(map->width(), map->height()) <= small_side) {
    return {{}, {map->width(), map->height()}};
  }
  Tile low = walks.front().tiles.front();
  Tile high = low;
  const auto include = [&](const std::vector<Tile>& tiles) {
    for (const Tile tile : tiles) {
      low = {std::min(low.x, tile.x), std::min(low.y, tile.y)};
      high = {std::max(high.x, tile.x), std::max(high.y, tile.y)};
    }
  };
  for (const Walk& walk : walks) {
    include(walk.tiles);
    include(walk.target);
    include(walk.line_tiles);
  }
  if (map != nullptr) {  // with the walls beside the way
    low = {std::max(low.x - 2, 0), std::max(low.y - 2, 0)};
    high = {std::min(high.x + 2, map->width() - 1), std::min(high.y + 2, map->height() - 1)};
  }
  return {low, high - low + Tile{1, 1}};
}

}  // namespace veld
