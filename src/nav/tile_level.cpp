#include "nav/tile_level.hpp"

#include "nav/stored.hpp"
#include "nav/tiles/cover.hpp"
#include "space/obstacles/occlusion.hpp"
#include "space/tiles.hpp"

namespace veld::nav {

std::optional<Point> entry_to(const Grid& grid, Point point, const Sightlines& lines,
                              const FlowView* field) {
  const Cells& cells = grid.cells();
  const Tile own = cells.cell_at(to_vec3(point));
  const std::int64_t side = 2 * (2 + cells.side / 2) + 1;
  std::optional<Point> best;
  float least = infinity;
  for (std::int64_t turn = 0; turn < side * side; ++turn) {
    const Tile cell = cells.wrapped(own + spiral(turn));
    if (!cells.map.contains(cell) || cells.blocked(cell)) continue;
    const Point place = to_point(cells.nearest_image(cells.position(cell), to_vec3(point)));
    const float cost =
        length(place - point) + (field != nullptr ? field->flows[cells.node(cell)].cost : 0);
    if (cost >= least || !lines.level.sees(place, point)) continue;
    // Both ways, as the edge of a polygon stops nothing from behind.
    if (lines.has_obstacles() &&
        !(lines.clear_of_obstacles(place, point) && lines.clear_of_obstacles(point, place)))
      continue;
    if (turn == 0 && field == nullptr) return place;
    best = place;
    least = cost;
  }
  return best;
}

TileLevel::TileLevel(LevelBasis basis, std::shared_ptr<const TileMap> map, bool has_ways)
    : Level(std::move(basis)), map_(std::move(map)), terrain_(space(), map_.get()) {
  if (has_ways) grid_ = std::make_shared<Grid>(*map_, body().radius, space().edges);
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
  if (!grid_) return false;
  const Cells& cells = grid_->cells();
  // The grid itself makes room for a body that is larger than a tile.
  const Bits covered =
      covered_tiles(cells, still, body().on_tiles ? 0 : min(body().radius, 0.5F) * 0.98F);
  covered_.words.resize(covered.words.size());
  for (std::size_t word = 0; word < covered.words.size(); ++word) {
    for (std::uint64_t changed = covered.words[word] ^ covered_.words[word]; changed != 0;
         changed &= changed - 1) {
      const auto node = static_cast<Node>(64 * word + std::countr_zero(changed));
      grid_->set_cost(cells.cell(node),
                      covered.has(node) ? TileMap::wall : map_->cost(cells.cell(node)));
      covered_.set(node, covered.has(node));
    }
  }
  return false;
}

void TileLevel::make_room_for_tile() {
  if (grid_) grid_->cells().make_room_for_change();
}

void TileLevel::set_tile(Tile tile, float cost) {
  if (grid_ && !covered_.has(grid_->cells().node(tile))) grid_->set_cost(tile, cost);
}

bool TileLevel::is_cut_off(const Follower& self) const {
  if (!grid_) return false;
  const std::optional<Point> start = entry_to(*grid_, self.position, self.rules.lines);
  const std::optional<Point> end = entry_to(*grid_, self.goal, self.rules.lines);
  return start && (!end || !grid_->connected(to_vec3(*start), to_vec3(*end)));
}

void TileLevel::begin_search(WaySearch& search, Vec3 start, Point goal,
                             const Sightlines& lines) const {
  const Cells& cells = grid_->cells();
  // Where the body's own cell serves, the way runs from the very start, or to the very goal.
  const auto on_grid = [&](Vec3 point, std::optional<Point> entry) {
    return !entry || cells.cell_at(to_vec3(*entry)) == cells.cell_at(point)
               ? point
               : to_vec3(keep_wrapped(*entry, space()));
  };

  const std::optional<Point> last = entry_to(*grid_, goal, lines);
  const Vec3 from = on_grid(start, entry_to(*grid_, to_point(start), lines));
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
  while (way.status == Status::searching) search.searcher.run(grid_->cells(), whole_search);
  finder.corners.assign(1, to_vec3(self.position));
  if (way.status == Status::no_way) return false;
  for (const Vec3 corner : way.smoothed) finder.add_corner(to_point(corner));
  const bool reaches = way.status == Status::found && search.goal_in_sight;
  if (reaches)
    finder.add_corner(nearest_image(search.end, to_point(finder.corners.back()), space()));
  return reaches;
}

bool TileLevel::reaches(const Follower& self, WayFinder& finder) const {
  const bool is_on_grid = grid_ && entry_to(*grid_, self.position, self.rules.lines);
  return is_on_grid ? !is_cut_off(self) : find_way(self, finder);
}

std::int64_t TileLevel::start_search(WaySearch& search, const Plan& plan, const Sightlines& lines) {
  begin_search(search, plan.from.position, to_point(plan.to.position), lines);
  return 0;
}

std::int64_t TileLevel::run_search(WaySearch& search, std::int64_t budget) {
  return search.searcher.run(grid_->cells(), budget);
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
  const Point end = nearest_image(search.end, last, space());
  if (plan.reaches && length(end - last) > 1e-3F) plan.add_corner(to_vec3(end));
}

WayLeg TileLevel::follow(const Follower& self, Plan& plan) const {
  return follow_corners(self, grid_.get(), plan);
}

std::unique_ptr<GoalField> TileLevel::make_field(std::optional<float> away) const {
  return make_tile_field(grid_, away);
}

void TileLevel::transfer_version(Archive& archive) {
  if (grid_) archive(grid_->cells().version);
}

void TileLevel::transfer_way(Archive& archive, Plan& plan) const {
  Level::transfer_way(archive, plan);
  if (grid_ && archive.validates())
    archive.require(is_near_map(plan.from.position), "a plan's start");
}

void TileLevel::transfer_search(Archive& archive, WaySearch& search) {
  archive(search.version, search.goal_in_sight, search.enters, search.end);
  archive.require(is_sound(to_vec3(search.end)), "a search's ends");
  transfer(archive, search.searcher, grid_->cells(), WaySearch::rules);
}

}  // namespace veld::nav
