#include "nav/tile_search/tile_search.hpp"

#include "nav/tile_search/jumps.hpp"
#include "nav/tile_search/steps.hpp"
#include "space/tiles.hpp"

namespace veld::nav {
namespace {

constexpr int corridor_margin = 8;

Tile move_toward(Tile way) { return {sign(way.x), sign(way.y)}; }

/// A point in line with the last two takes the place of the last.
void add_turn(Array<Tile>& turns, Tile next) {
  const std::size_t count = turns.size();
  if (next == turns.back()) return;
  if (count > 1 &&
      move_toward(next - turns.back()) == move_toward(turns.back() - turns[count - 2])) {
    turns.pop_back();
  }
  turns.push_back(next);
}

}  // namespace

void TileSearch::start(const Cells& cells, AStar& search, FoundWay& way) {
  way.reset();
  version = cells.version;
  first = covering_cell(cells, from);
  if (first != no_node) return place_goal(cells, search, way);
  if (!rules.nearest) way.status = Status::no_way;
  nearest = {.point = from};
  stage = Stage::placing_start;
}

void TileSearch::place_goal(const Cells& cells, AStar& search, FoundWay& way) {
  last = covering_cell(cells, to, first);
  falls_short = last == no_node;
  if (!falls_short) return begin(cells, search);
  if (!rules.nearest) way.status = Status::no_way;
  nearest = {.point = to, .reached_from = first};
  stage = Stage::placing_goal;
}

void TileSearch::begin(const Cells& cells, AStar& search) {
  const bool is_mostly_even = cells.uneven_count <= cells.map.costs().size() / 2;
  jumping = rules.jump_points && rules.diagonals && is_mostly_even && !cells.wraps;
  // A corridor takes about 70 nodes for each tile of a long way, and does not pay for a short one.
  const double length = open_length(cells.shortest(cells.cell(last) - cells.cell(first)), 1);
  patience = 2048 + 4 * static_cast<std::int64_t>(length);
  corridor.make_whole();
  search.start(first);
  stage = Stage::searching;
}

void TileSearch::begin_routing(const Cells& cells, AStar& search) {
  const TileRange goal{cells.cell(last), cells.cell(last)};
  corridor.make_empty(cells);
  corridor.add(cells, goal.widened(corridor_margin));
  routing.targets.make_empty(cells);
  routing.targets.add(cells, goal);
  routing.start(cells, search);
  stage = Stage::routing;
}

void TileSearch::route(const Cells& cells, const Hierarchy& hierarchy, AStar& search,
                       std::int64_t& budget) {
  if (!routing.run({cells, hierarchy, {&first, 1}, corridor_margin, search, corridor}, budget))
    return;
  jumping = false;
  search.start(first);
  stage = Stage::searching;
}

void TileSearch::run(const Cells& cells, const Hierarchy* hierarchy, AStar& search, FoundWay& way,
                     std::int64_t& budget) {
  while (way.status == Status::searching && budget > 0) {
    if (stage == Stage::searching) {
      explore(cells, hierarchy != nullptr && corridor.is_whole(), search, way, budget);
    } else if (stage == Stage::routing && hierarchy != nullptr) {
      route(cells, *hierarchy, search, budget);
    } else if (stage == Stage::smoothing) {
      smooth(cells, search, way, budget);
    } else {
      place(cells, search, way, budget);
    }
  }
}

void TileSearch::place(const Cells& cells, AStar& search, FoundWay& way, std::int64_t& budget) {
  if (!nearest.run(cells, budget)) return;
  if (nearest.best == no_node) {
    if (version != cells.version) return start(cells, search, way);
    way.status = Status::no_way;
  } else if (stage == Stage::placing_start) {
    first = nearest.best;
    place_goal(cells, search, way);
  } else {
    last = nearest.best;
    begin(cells, search);
  }
}

AStar::Progress TileSearch::expand(const Cells& cells, AStar& search, std::int64_t& budget) {
  if (!jumping) {
    const std::int64_t before = budget;
    const AStar::Progress progress =
        search.run(last, budget, Steps(cells, search, last, rules.diagonals, corridor));
    patience -= before - budget;
    return progress;
  }
  Jumps jumps(cells, search, last);
  return search.run(last, budget, [&](Node node) {
    if (cells.uneven.has(node)) --patience;
    return jumps(node);
  });
}

void TileSearch::explore(const Cells& cells, bool may_route, AStar& search, FoundWay& way,
                         std::int64_t& budget) {
  // The regions tell at once if a change has cut the goal off.
  const Array<Regions::Label>& labels = cells.regions.labels;
  if (!cells.open(first) || labels[first] != labels[last]) return start(cells, search, way);

  if (may_route && patience <= 0) return begin_routing(cells, search);

  // Its patience runs out at the same node, whatever the budgets.
  const std::int64_t share = may_route ? std::min(budget, patience) : budget;
  std::int64_t left = share;
  const AStar::Progress progress = expand(cells, search, left);
  budget -= share - left;
  if (progress == AStar::Progress::paused) return;
  if (progress == AStar::Progress::exhausted) return start(cells, search, way);
  trace(cells, search);
  if (!measure(cells, way)) return start(cells, search, way);
  budget -= 1 + static_cast<std::int64_t>(way.length) / 16;
  if (!rules.smooth) {
    way.status = falls_short ? Status::nearest : Status::found;
    return;
  }

  Array<Vec3>& line = smoothing.slack;
  line.assign(way.points.begin(), way.points.end());
  const Vec3 start = cells.nearest_image(from, line.front());
  const Vec3 end = cells.nearest_image(to, line.back());
  if (!falls_short && end != line.back() && has_room_along(cells, line.back(), end))
    line.push_back(end);
  if (start != line.front()) line.insert(line.begin(), start);
  smoothing.start();
  version = cells.version;
  stage = Stage::smoothing;
}

void TileSearch::smooth(const Cells& cells, AStar& search, FoundWay& way, std::int64_t& budget) {
  if (!smoothing.run(cells, budget)) return;
  const Array<Vec3>& line = smoothing.slack;
  if (version != cells.version) {
    if (!measure(cells, way)) return start(cells, search, way);
    // The start itself may be too near a wall.
    for (std::size_t i = has_room_along(cells, from, from) ? 1 : 2; i < line.size(); ++i) {
      if (!has_room_along(cells, line[i - 1], line[i])) return start(cells, search, way);
    }
  }
  way.smoothed.assign(line.begin(), line.end());
  way.status = falls_short ? Status::nearest : Status::found;
}

void TileSearch::trace(const Cells& cells, const AStar& search) {
  turns.assign(1, cells.cell(last));
  for (Node node = last; node != first; node = search.parents[node]) {
    // A jump goes diagonally first, and then straight.
    const Tile jump = cells.shortest(cells.cell(node) - cells.cell(search.parents[node]));
    const Tile parent = turns.back() - jump;
    const int slant = std::min(std::abs(jump.x), std::abs(jump.y));
    add_turn(turns, parent + Tile{sign(jump.x) * slant, sign(jump.y) * slant});
    add_turn(turns, parent);
  }
  std::reverse(turns.begin(), turns.end());
  // Across a wrapped edge, it is the end that lies beyond the map.
  const Tile shift = cells.cell(first) - turns.front();
  for (Tile& turn : turns) turn = turn + shift;
}

/// Whether the turns are a way on the map as it is now.
bool TileSearch::measure(const Cells& cells, FoundWay& way) const {
  way.reset();
  way.points.push_back(cells.position(turns.front()));
  for (std::size_t i = 1; i < turns.size(); ++i) {
    const Tile move = move_toward(turns[i] - turns[i - 1]);
    int moves = 0;
    double costs = 0;
    for (Tile at = turns[i - 1]; at != turns[i]; at = at + move, ++moves) {
      if (version != cells.version && !is_clear_move(cells, at, move)) return false;
      costs += cells.costs[cells.node(cells.wrapped(at + move))];
    }
    const double length = move.x != 0 && move.y != 0 ? std::numbers::sqrt2 : 1;
    way.length += moves * length;
    way.cost += costs * length;
    way.points.push_back(cells.position(turns[i]));
  }
  return cells.open(first);
}

}  // namespace veld::nav
