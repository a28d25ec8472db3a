#include "io/maps/tiled/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include "veld/tools/files.hpp"

namespace veld::maps::tiled {
namespace {

/// The first tile of a row or column whose centre is at or past a coordinate.
int first_centre_from(double coordinate) { return static_cast<int>(std::ceil(coordinate - 0.5)); }

Tile tile_holding(Pair point) {
  return {static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))};
}

/// Where the polygon's sides cross the line at `y`, from left to right.
std::vector<double> crossings(const std::vector<Pair>& corners, double y) {
  std::vector<double> found;
  Pair a = corners.back();
  for (const Pair b : corners) {
    if ((a.y <= y) != (b.y <= y)) found.push_back(a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x));
    a = b;
  }
  std::sort(found.begin(), found.end());
  return found;
}

void warn_of_gap(Tile tile, const Place& place, Report& report) {
  report.warn(place, fmt::format("a wall reaches into the tile {},{}, which is left open for this "
                                 "start or goal; move it to another tile",
                                 tile.x, tile.y));
}

}  // namespace

void Canvas::paint(Tile tile, Cost cost) {
  if (map_.blocked(tile)) return;
  if (!cost.kind.empty()) map_.set_kind(tile, cost.kind);
  if (cost.value == Cost::unchanged) return;
  if (!cost.is_wall() || !cost.yields) {
    map_.set_cost(tile, cost.value);
    return;
  }
  const auto width = static_cast<std::size_t>(map_.width());
  yielding_.resize(width * map_.height());
  yielding_[width * tile.y + tile.x] = true;
}

void Canvas::paint(Tile first, Tile last, Cost cost, const Place& place) {
  first = {std::max(first.x, 0), std::max(first.y, 0)};
  last = {std::min(last.x, map_.width() - 1), std::min(last.y, map_.height() - 1)};
  for (int y = first.y; y <= last.y && first.x <= last.x; ++y) {
    spend(last.x - first.x + 1, place);
    for (int x = first.x; x <= last.x; ++x) paint({x, y}, cost);
  }
}

void Canvas::draw(const Shape& shape, Tile shift, Cost cost, bool is_obstacle, const Place& place) {
  std::vector<Pair> corners = shape.corners;
  spend(static_cast<double>(corners.size()), place);
  for (Pair& corner : corners) corner = corner + to_pair(shift);
  if (shape.is_line) {
    stroke(corners, cost, place);
    return;
  }
  const bool meets_a_row = scan(corners, false, cost, is_obstacle, place);
  if (!cost.is_wall()) return;
  for (Pair& corner : corners) std::swap(corner.x, corner.y);
  const bool meets_a_column = scan(corners, true, cost, is_obstacle, place);
  if (!meets_a_row && !meets_a_column) {
    add({.tile = tile_holding(shape.centre) + shift, .is_obstacle = is_obstacle}, place);
  }
}

/// Follows the lines through the centres of the rows, or of the columns if x and y are swapped.
/// Gives whether the polygon meets any, on the map or off it.
bool Canvas::scan(const std::vector<Pair>& corners, bool by_columns, Cost cost, bool is_obstacle,
                  const Place& place) {
  const auto unswapped = [&](int x, int y) { return by_columns ? Tile{y, x} : Tile{x, y}; };
  const auto [top, bottom] =
      std::minmax_element(corners.begin(), corners.end(), [](Pair a, Pair b) { return a.y < b.y; });
  const int first_line = first_centre_from(top->y);
  const int end_line = first_centre_from(bottom->y);
  const int lines = by_columns ? map_.width() : map_.height();
  for (int y = std::max(first_line, 0); y < std::min(end_line, lines); ++y) {
    spend(static_cast<double>(corners.size()), place);
    const std::vector<double> ends = crossings(corners, y + 0.5);
    for (std::size_t i = 0; i + 1 < ends.size(); i += 2) {
      const int first = first_centre_from(ends[i]);
      const int end = first_centre_from(ends[i + 1]);
      if (!by_columns) paint({first, y}, {end - 1, y}, cost, place);
      if (first < end || !cost.is_wall()) continue;
      const double middle = (ends[i] + ends[i + 1]) / 2;
      const int x = static_cast<int>(std::floor(middle));
      add({.tile = unswapped(x, y),
           .step = unswapped(x < first ? 1 : -1, 0),
           .distance = static_cast<float>(std::abs(middle - (x + 0.5))),
           .is_obstacle = is_obstacle,
           .before = static_cast<float>(y + 0.5 - top->y),
           .after = static_cast<float>(bottom->y - (y + 0.5))},
          place);
    }
  }
  return first_line < end_line;
}

void Canvas::stroke(const std::vector<Pair>& points, Cost cost, const Place& place) {
  constexpr double samples_per_tile = 4;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Pair along = points[i] - points[i - 1];
    const double samples =
        std::ceil(std::max(std::abs(along.x), std::abs(along.y)) * samples_per_tile);
    spend(samples, place);
    // Between the samples' ends, so that a line that stops on a tile's edge stays out of it.
    for (int sample = 0; sample < samples; ++sample) {
      paint(tile_holding(points[i - 1] + along * ((sample + 0.5) / samples)), cost);
    }
  }
}

void Canvas::add(ThinWall wall, const Place& place) {
  if (map_.blocked(wall.tile)) return;
  spend(work_of_a_shape, place);
  thin_walls_.push_back(wall);
}

void Canvas::keep_open(const StartOrGoal& point) {
  const Tile tile = tile_at(point.at);
  const Pair offset = Pair{point.at.x - 0.5, point.at.y - 0.5} - to_pair(tile);
  Kept& kept = kept_.try_emplace({tile.x, tile.y}, Kept{offset, offset, point.place}).first->second;
  kept.least = {std::min(kept.least.x, offset.x), std::min(kept.least.y, offset.y)};
  kept.most = {std::max(kept.most.x, offset.x), std::max(kept.most.y, offset.y)};
}

const Canvas::Kept* Canvas::kept_at(Tile tile) const {
  const auto found = kept_.find({tile.x, tile.y});
  return found != kept_.end() ? &found->second : nullptr;
}

void Canvas::finish(Report& report) {
  const auto width = static_cast<std::size_t>(map_.width());
  for (std::size_t i = 0; i < yielding_.size(); ++i) {
    const Tile tile{static_cast<int>(i % width), static_cast<int>(i / width)};
    if (!yielding_[i] || map_.blocked(tile)) continue;
    if (const Kept* kept = kept_at(tile)) {
      warn_of_gap(tile, kept->place, report);
    } else {
      map_.set_cost(tile, TileMap::wall);
    }
  }
  open_doors();
  // All are judged before any is put in, so that their order does not count.
  std::erase_if(thin_walls_, [&](const ThinWall& wall) {
    const bool is_closed = map_.blocked(wall.tile + wall.step);
    return map_.blocked(wall.tile) || (is_closed && (wall.is_obstacle || kept_at(wall.tile)));
  });
  for (const ThinWall& wall : thin_walls_) close(wall, report);
}

/// A door of half a tile or more may lie between two lines of centres. The nearer one is left open.
void Canvas::open_doors() {
  using Key = std::tuple<int, int, bool>;
  const auto key_of = [](const ThinWall& wall, int onward) {
    const bool upright = wall.step.x != 0;
    return Key{wall.tile.x + (upright ? 0 : onward), wall.tile.y + (upright ? onward : 0), upright};
  };
  std::map<Key, std::pair<float, float>> extents;
  for (const ThinWall& wall : thin_walls_) {
    auto& [before, after] = extents[key_of(wall, 0)];
    before = std::max(before, wall.before);
    after = std::max(after, wall.after);
  }
  std::set<Key> doors;
  for (const ThinWall& wall : thin_walls_) {
    const auto next = extents.find(key_of(wall, 1));
    if (next == extents.end()) continue;
    const float after = extents[key_of(wall, 0)].second;
    const float before = next->second.first;
    if (after + before <= 0.5F) doors.insert(after < before ? key_of(wall, 0) : next->first);
  }
  std::erase_if(thin_walls_, [&](const ThinWall& wall) { return doors.contains(key_of(wall, 0)); });
}

void Canvas::close(const ThinWall& wall, Report& report) {
  Tile tile = wall.tile;
  if (const Kept* kept = kept_at(tile)) {
    // The other tile will do, unless that would shut in a point that is past the wall.
    const Pair farthest = (wall.step.x + wall.step.y > 0 ? kept->most : kept->least);
    const Pair ahead = farthest * to_pair(wall.step);
    tile = tile + wall.step;
    if (kept_at(tile) != nullptr || ahead.x + ahead.y > wall.distance) {
      warn_of_gap(wall.tile, kept->place, report);
      return;
    }
  }
  map_.set_cost(tile, TileMap::wall);
}

void Canvas::spend(double work, const Place& place) {
  constexpr std::size_t most = 2 * max_map_tiles;
  spent_ += work;
  if (spent_ <= most) return;
  throw_at(place, fmt::format("the shapes cover more than {} tiles in all, the limit", most));
}

}  // namespace veld::maps::tiled
