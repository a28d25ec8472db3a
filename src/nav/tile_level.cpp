#include "nav/tile_level.hpp"

#include "nav/stored.hpp"
#include "nav/tiles/flow_way.hpp"
#include "space/obstacles/occlusion.hpp"
#include "space/tiles.hpp"

namespace veld::nav {
namespace {

/// Moves along one axis by at most a tile. False if a wall stopped it.
bool slide_along(const Terrain& terrain, Point& point, int axis, float distance) {
  const float tile = floor(point[axis]);
  point[axis] += distance;
  if (floor(point[axis]) == tile || !terrain.blocked(tile_at(point))) return true;
  point[axis] = distance > 0 ? std::nextafter(tile + 1, tile) : tile;
  return false;
}

class TileField final : public GoalField {
 public:
  TileField(std::shared_ptr<const Grid> grid, std::optional<float> away)
      : grid_(std::move(grid)), away_(away) {}

  void reserve() override { start({}); }
  void start(std::span<const Vec3> goals) override {
    away_ ? field_.start_fleeing(*grid_, goals, {.safe = *away_}) : field_.start(*grid_, goals);
  }
  std::int64_t run(std::int64_t budget) override { return field_.run(*grid_, budget); }
  [[nodiscard]] bool done() const override { return !field_.building(); }
  [[nodiscard]] std::optional<FlowView> flows() const override { return field_.view(); }

  [[nodiscard]] WayLeg follow(const Follower& self, MeshCursor& /*cursor*/) const override {
    const FlowView view = field_.view();
    const Vec3 position = to_vec3(self.position);
    const Flow& flow = view.at(position);
    if (flow.straight_to >= 0) return last_leg(self, view.goals[flow.straight_to]);
    if (flow.x == 0 && flow.y == 0) {
      return {LegKind::end, {}, away_ ? WayLeg::Outlook::reaches : WayLeg::Outlook::no_way};
    }
    return {LegKind::corner,
            to_point(flow_off_walls(view, position)) * straight_run(self.rules, view, position),
            WayLeg::Outlook::reaches};
  }

  void trace(const MeshSpot& from, float /*margin*/, const WayTracer& line) const override {
    const FlowView view = field_.view();
    Point last = to_point(from.position);
    for (int leg = 0; leg < most_traced_legs; ++leg) {
      const Flow& flow = view.at(to_vec3(last));
      if (flow.straight_to >= 0) return line(last, to_point(view.goals[flow.straight_to]));
      const Point next = last + Point{{flow.x, flow.y, 0}};
      line(std::exchange(last, next), next);
    }
  }

  void transfer(Archive& archive, bool shown, const Array<Vec3>* goals) override {
    if (shown) nav::transfer(archive, field_.state().shown, grid_->cells());
    if (goals == nullptr) return;
    if (archive.reads()) start(*goals);
    nav::transfer(archive, field_.state().builder, grid_->cells());
  }

 private:
  /// One that covers several tiles in a step would leap past a door, so its leg ends where the flow
  /// turns.
  static float straight_run(const FollowRules& rules, const FlowView& view, Vec3 position) {
    const Flow& first = view.at(position);
    const auto tiles = static_cast<int>(min(rules.stride, max_map_side));
    for (int tile = 1; tile <= tiles; ++tile) {
      const auto run = static_cast<float>(tile);
      const Flow& later = view.at(position + Vec3{first.x, first.y} * run);
      if (later.x * first.x + later.y * first.y < 0.9F) return run - 0.5F;
    }
    return max(rules.flow_leg, static_cast<float>(tiles));
  }

  [[nodiscard]] WayLeg last_leg(const Follower& self, Vec3 goal) const {
    const Level& tiles = self.rules.lines.level;
    const Vec3 position = to_vec3(self.position);
    const Vec3 target = to_vec3(self.goal);
    const bool large = grid_->radius() > 0.5F;
    if (self.is_near_target() &&
        (large ? grid_->clear(position, target) : tiles.sees({position}, {target}))) {
      return {LegKind::target, self.goal - self.position, WayLeg::Outlook::reaches};
    }
    if (self.rules.on_tiles) goal = centre_of(tile_at(goal));
    // It has not arrived where the target only was.
    const Point offset = to_point(goal - position);
    const bool covers = large &&
                        length(to_point(goal) - self.goal) <= grid_->radius() * 1.5F + 0.5F &&
                        tiles.sees({goal}, {target});
    const bool was_there = self.rules.has_target && dot(offset, offset) < 4 && !covers;
    return {LegKind::end, offset, was_there ? WayLeg::Outlook::unknown : WayLeg::Outlook::reaches};
  }

  std::shared_ptr<const Grid> grid_;
  std::optional<float> away_;
  FlowField field_;
};

}  // namespace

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

/// A body's centre never enters a wall, at any speed.
Level::Move TileLevel::move(const MeshSpot& from, Point way) const {
  Move result{from};
  Point position = to_point(from.position);
  const int hops = static_cast<int>(2 * max(abs(way[0]), abs(way[1]))) + 1;
  Point hop = way * (1 / static_cast<float>(hops));
  for (int i = 0; i < 2 * hops && (hop[0] != 0 || hop[1] != 0); ++i) {
    const int axis = i % 2;
    if (slide_along(terrain_, position, axis, hop[axis])) continue;
    hop[axis] = 0;
    result.blocked[axis] = true;
  }
  // Wrapping can round a point at the very edge of the world onto the far side's first tile.
  const Point inside = keep_inside(position, space());
  if (!terrain_.blocked(tile_at(inside))) result.end.position = to_vec3(inside);
  return result;
}

void TileLevel::add_walls(const Bounds& box, float radius, int /*level_axis*/,
                          Array<Piece>& pieces) const {
  // A body that is wider than the map would otherwise go through millions of tiles.
  const float slack = max(radius - 1, 0);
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
                        .radius = min(0.4F - radius, 0)});
    }
  }
}

bool TileLevel::sees(const MeshSpot& eye, const MeshSpot& other) const {
  return is_clear_ray(terrain_, to_point(eye.position), to_point(other.position));
}

bool TileLevel::hides_all(const MeshSpot& eye, const Bounds& box, std::uint32_t count,
                          bool /*on_polygons*/) const {
  return is_behind_a_wall(terrain_, to_point(eye.position), box, count);
}

bool TileLevel::hides_none(const Bounds& box, std::uint32_t count) const {
  return has_no_walls(terrain_, box, count);
}

std::int64_t TileLevel::start_search(WaySearch& search, const Plan& plan,
                                     const Sightlines& /*lines*/) {
  search.searcher.start(grid_->cells(), plan.from.position, plan.to.position, WaySearch::rules);
  return 0;
}

std::int64_t TileLevel::run_search(WaySearch& search, std::int64_t budget) {
  return search.searcher.run(grid_->cells(), budget);
}

void TileLevel::write_way(const WaySearch& search, Plan& plan) const {
  const FoundWay& way = search.searcher.way;
  plan.reaches = way.status == Status::found;
  if (way.status == Status::no_way) return;
  // The first is where the agent stood.
  for (std::size_t i = way.smoothed.size() > 1 ? 1 : 0; i < way.smoothed.size(); ++i)
    plan.add_corner(way.smoothed[i]);
}

WayLeg TileLevel::follow(const Follower& self, Plan& plan) const {
  return follow_corners(self, grid_.get(), plan);
}

std::unique_ptr<GoalField> TileLevel::make_field(std::optional<float> away) const {
  return std::make_unique<TileField>(grid_, away);
}

void TileLevel::transfer_way(Archive& archive, Plan& plan) const {
  Level::transfer_way(archive, plan);
  if (grid_ && archive.validates())
    archive.require(is_near_map(plan.from.position), "a plan's start");
}

void TileLevel::transfer_search(Archive& archive, WaySearch& search) {
  archive(search.version, search.goal_in_sight);
  transfer(archive, search.searcher, grid_->cells(), WaySearch::rules);
}

}  // namespace veld::nav
