#include "nav/tile_level.hpp"

#include "nav/stored.hpp"
#include "nav/tile_search/cut_off.hpp"
#include "space/obstacles/occlusion.hpp"
#include "space/tiles.hpp"

namespace veld::nav {
namespace {

/// `beyond(cell, place)` is what it costs to go on from one.
template <class Beyond>
std::optional<Point> nearest_entry(const Cells& cells, Point point, const Sightlines& lines,
                                   const Beyond& beyond) {
  const Tile own = cells.cell_at(to_vec3(point));
  const std::int64_t side = 2 * cells.entry_reach() + 1;
  std::optional<Point> best;
  float least = infinity;
  for (std::int64_t turn = 0; turn < side * side; ++turn) {
    const Tile cell = cells.wrapped(own + spiral(turn));
    if (!cells.map.contains(cell) || cells.blocked(cell)) continue;
    const Point place = to_point(cells.nearest_image(cells.position(cell), to_vec3(point)));
    const float rest = beyond(cell, place);
    const float cost = length(place - point) + rest;
    if (cost >= least || !lines.level.sees(place, point)) continue;
    // Both ways, as the edge of a polygon stops nothing from behind.
    if (lines.has_obstacles() &&
        !(lines.clear_of_obstacles(place, point) && lines.clear_of_obstacles(point, place)))
      continue;
    if (turn == 0 && rest == 0) return place;
    best = place;
    least = cost;
  }
  return best;
}

}  // namespace

std::optional<Point> entry_to(const Grid& grid, Point point, const Sightlines& lines,
                              const PagedFlows* field) {
  return nearest_entry(grid.cells(), point, lines, [&](Tile cell, Point /*place*/) {
    return field != nullptr ? field->at(grid.cells().position(cell)).cost : 0;
  });
}

TileLevel::TileLevel(LevelBasis basis, std::shared_ptr<const TileMap> map, bool has_ways)
    : Level(std::move(basis)), map_(std::move(map)), terrain_(space(), map_.get()) {
  if (!has_ways) return;
  ground_ = std::make_shared<TileGround>(map_, TileGround::radius_for(body().radius), space().edges,
                                         body().on_tiles);
}

std::shared_ptr<Level> TileLevel::share_ways(const BodyFit& other, const TileMap& map) const {
  BodyFit own = body();
  own.radius = other.radius;
  if (!ground_ || &map != map_.get() || own != other ||
      TileGround::radius_for(other.radius) != grid().radius()) {
    return nullptr;
  }
  auto level =
      std::make_shared<TileLevel>(LevelBasis{space(), other, nullptr, nullptr, &map}, map_);
  level->ground_ = ground_;
  return level;
}

/// It looks no farther than the tiles round its own.
std::optional<Point> TileLevel::nearest_open(Point point) const {
  point = keep_inside(point, space());
  if (!terrain_.blocked(tile_at(point))) return point;
  std::optional<Point> best;
  for (int turn = 1; turn <= 8; ++turn) {
    const Tile tile = tile_at(point) + spiral(turn);
    if (terrain_.blocked(tile)) continue;
    Point on_it{};
    for (int axis = 0; axis < 2; ++axis) {
      const float middle = to_point(centre_of(tile))[axis];
      on_it[axis] = clamp(point[axis], middle - 0.49F, middle + 0.49F);
    }
    if (!best || length(on_it - point) < length(*best - point)) best = on_it;
  }
  return best;
}

Point TileLevel::off_walls(Point point) const { return disc().pushed_clear(point).value_or(point); }

Walk TileLevel::cast(const MeshSpot& from, Point way) const {
  const float share = disc().share_of(to_point(from.position), way);
  return {{from.position + to_vec3(way * share)}, share < 1};
}

Level::Move TileLevel::move(const MeshSpot& from, Point way) const {
  const auto [end, walls] = disc().slide(to_point(from.position), way);
  // Wrapping can round a point at the very edge of the world onto the far side's first tile.
  const Point inside = keep_inside(end, space());
  return {terrain_.blocked(tile_at(inside)) ? from : MeshSpot{to_vec3(inside)}, walls};
}

void TileLevel::add_walls(const Bounds& box, float radius, Array<Piece>& pieces) const {
  // A body that is wider than the map would otherwise go through millions of tiles.
  const float slack = max(radius - 1, 0);
  const float room = max(body().radius - 0.1F, 0.4F);
  const Tile low = tile_at(box.low + Point{{slack, slack, 0}});
  const Tile high = tile_at(box.high - Point{{slack, slack, 0}});
  for (Tile tile = low; tile.y <= high.y; tile = {low.x, tile.y + 1}) {
    for (; tile.x <= high.x; ++tile.x) {
      const auto is_open = [&](Tile side) { return !terrain_.blocked(tile + side); };
      if (is_open({}) ||
          !(is_open({1, 0}) || is_open({-1, 0}) || is_open({0, 1}) || is_open({0, -1})))
        continue;
      pieces.push_back({.centre = to_point(centre_of(tile)),
                        .half = {{0.5F, 0.5F, 0}},
                        .radius = min(room - radius, 0),
                        .owner = no_index});
    }
  }
}

bool TileLevel::sees(Point eye, Point other) const { return is_clear_ray(terrain_, eye, other); }

bool TileLevel::hides_all(Point eye, const Bounds& box, std::uint32_t count) const {
  return is_behind_a_wall(terrain_, eye, box, count);
}

bool TileLevel::hides_none(const Bounds& box, std::uint32_t count) const {
  return has_no_walls(terrain_, box, count);
}

bool TileLevel::carve(std::span<const Piece> still) {
  if (ground_) ground_->carve(still);
  return false;
}

void TileLevel::make_room_for_tiles(TileRange tiles) {
  if (ground_) ground_->make_room(tiles);
}

void TileLevel::take_tiles(TileRange tiles) {
  if (ground_) ground_->take_tiles(tiles);
}

bool TileLevel::is_cut_off(const Follower& self) const {
  if (!ground_) return false;
  const std::optional<Point> start = entry_to(grid(), self.position, self.rules.lines);
  const std::optional<Point> end = entry_to(grid(), self.goal, self.rules.lines);
  return start && (!end || !grid().connected(to_vec3(*start), to_vec3(*end)));
}

void TileLevel::begin_search(WaySearch& search, Vec3 start, Point goal,
                             const Sightlines& lines) const {
  const Cells& cells = grid().cells();
  // Where the body's own cell serves, the way runs from the very start, or to the very goal.
  const auto on_grid = [&](Vec3 point, std::optional<Point> entry) {
    return !entry || cells.cell_at(to_vec3(*entry)) == cells.cell_at(point)
               ? point
               : to_vec3(keep_wrapped(*entry, space()));
  };

  const std::optional<Point> last = entry_to(grid(), goal, lines);
  const Vec3 from = on_grid(start, entry_to(grid(), to_point(start), lines));
  search.enters = from != start;
  search.goal_in_sight = last.has_value();
  search.end =
      last ? to_point(lines.walk({to_vec3(*last)}, lines.fitted(goal) - *last).end.position) : goal;
  if (last && length(lines.fitted(goal) - search.end) < body().radius)
    search.end = lines.fitted(goal);
  search.searcher.start(cells, from, on_grid(to_vec3(goal), last), WaySearch::rules);
}

bool TileLevel::find_way(const Follower& self, WayFinder& finder) const {
  WaySearch& search = finder.search;
  begin_search(search, to_vec3(self.position), keep_wrapped(self.goal, space()), self.rules.lines);
  const FoundWay& way = search.searcher.way;
  while (way.status == Status::searching) search.searcher.run(grid().cells(), whole_search);
  finder.corners.assign(1, to_vec3(self.position));
  if (way.status == Status::no_way) return false;
  for (const Vec3 corner : way.smoothed) finder.add_corner(to_point(corner));
  const bool reaches = way.status == Status::found && search.goal_in_sight;
  if (reaches)
    finder.add_corner(nearest_image(search.end, to_point(finder.corners.back()), space()));
  return reaches;
}

bool TileLevel::reaches(const Follower& self, WayFinder& finder) const {
  const bool is_on_grid = ground_ && entry_to(grid(), self.position, self.rules.lines);
  return is_on_grid ? !is_cut_off(self) : find_way(self, finder);
}

bool TileLevel::would_cut_off(const Follower& self, std::span<const Piece> pieces,
                              WayFinder& /*finder*/) const {
  if (!ground_) return false;
  const Cells& cells = grid().cells();
  Array<Tile> walls;
  Cover cover;
  for (const Piece& piece : pieces) {
    cover.find(cells, piece, ground_->cover_radius());
    walls.insert(walls.end(), cover.tiles().begin(), cover.tiles().end());
  }
  const auto is_closed = [&](Tile cell) {
    return std::ranges::any_of(walls, [&](Tile wall) {
      return TileRange{{}, {cells.side - 1, cells.side - 1}}.contains(cells.wrapped(wall - cell));
    });
  };
  // A point beside the new walls may lose its own cell, and still have a way by another.
  const auto entry_node = [&](Point point) {
    const auto is_hidden = [&](Point place) {
      return std::ranges::any_of(pieces, [&](const Piece& piece) {
        return veld::cast(piece, ball_beside(piece, place, 0.0F), point - place).share < infinity;
      });
    };
    const std::optional<Point> entry = nearest_entry(
        cells, point, self.rules.lines,
        [&](Tile cell, Point place) { return is_closed(cell) || is_hidden(place) ? infinity : 0; });
    return entry ? cells.node(cells.cell_at(to_vec3(*entry))) : no_node;
  };
  const Node start = entry_node(self.position);
  const Node end = entry_node(self.goal);
  return start == no_node || end == no_node || are_parted_by(cells, walls, start, end);
}

std::int64_t TileLevel::start_search(WaySearch& search, const Plan& plan, const Sightlines& lines) {
  begin_search(search, plan.from.position, to_point(plan.to.position), lines);
  return 0;
}

std::int64_t TileLevel::run_search(WaySearch& search, std::int64_t budget) {
  return search.searcher.run(grid().cells(), budget, ground_->hierarchy());
}

void TileLevel::write_way(const WaySearch& search, Plan& plan) const {
  const FoundWay& way = search.searcher.way;
  plan.reaches = way.status == Status::found && search.goal_in_sight;
  if (way.status == Status::no_way) return;
  // In a wrapped world, a corner is taken for the nearest that it stands for.
  const float longest =
      space().edges == Edges::wrap ? min(space().size.x, space().size.y) / 4 : infinity;
  Point last = to_point(way.smoothed[0]);
  if (search.enters || way.smoothed.size() == 1) plan.add_corner(way.smoothed[0]);
  for (const Vec3 corner : std::span(way.smoothed).subspan(1)) {
    while (length(to_point(corner) - last) > 1.5F * longest && !plan.partial) {
      last = last + limit(to_point(corner) - last, longest);
      plan.add_corner(to_vec3(last));
    }
    plan.add_corner(corner);
    last = to_point(corner);
  }
  plan.cost_beyond = 0;
  for (std::size_t i = way.smoothed.size() - 1; plan.partial && i > 0; --i) {
    plan.cost_beyond +=
        static_cast<float>(cost_along(grid().cells(), way.smoothed[i - 1], way.smoothed[i]));
    if (way.smoothed[i - 1] == to_vec3(plan.corners.back())) break;
  }
  const Point end = nearest_image(search.end, last, space());
  if (plan.reaches && length(end - last) > 1e-3F) plan.add_corner(to_vec3(end));
}

WayLeg TileLevel::follow(const Follower& self, Plan& plan) const {
  return follow_corners(self, ground_.get(), plan);
}

std::unique_ptr<GoalField> TileLevel::make_field(std::optional<float> away) const {
  return make_tile_field(ground_, away);
}

void TileLevel::transfer_version(Archive& archive) {
  if (ground_) ground_->transfer(archive);
}

void TileLevel::transfer_way(Archive& archive, Plan& plan) const {
  Level::transfer_way(archive, plan);
  const auto is_near = [](Point corner) { return is_near_map(to_vec3(corner)); };
  if (ground_ && archive.validates())
    archive.require(std::ranges::all_of(plan.corners, is_near), "a corner");
  if (ground_ && plan.partial) archive(plan.cost_beyond);
  if (ground_ && archive.validates())
    archive.require(is_near_map(plan.from.position), "a plan's start");
}

void TileLevel::transfer_search(Archive& archive, WaySearch& search) {
  archive(search.version, search.goal_in_sight, search.enters, search.end);
  archive.require(is_sound(to_vec3(search.end)), "a search's ends");
  transfer(archive, search.searcher, grid().cells(), WaySearch::rules);
}

}  // namespace veld::nav
