// A flow field, as the agents of a world follow it.

#include "nav/flow/corridor_field.hpp"
#include "nav/tile_level.hpp"

namespace veld::nav {
namespace {

class TileField final : public GoalField {
 public:
  TileField(std::shared_ptr<TileGround> ground, std::optional<float> away)
      : grid_(ground->grid()), away_(away), field_(std::move(ground), away) {}

  void start(std::span<const Vec3> goals, const Sightlines& lines) override {
    const Cells& cells = grid_.cells();
    seeds_.assign(goals.begin(), goals.end());
    for (Vec3& seed : seeds_) {
      if (!lines.has_obstacles() && cells.side == 1) break;
      const std::optional<Point> entry = entry_to(grid_, to_point(seed), lines);
      if (entry && cells.cell_at(to_vec3(*entry)) != cells.cell_at(seed)) seed = to_vec3(*entry);
    }
    field_.start(seeds_);
  }
  std::int64_t run(std::int64_t budget) override { return field_.run(budget); }
  [[nodiscard]] bool done() const override { return field_.done(); }

  [[nodiscard]] bool needs_followers() const override { return field_.needs_followers(); }
  void add_follower(Point position) override { field_.add_follower(to_vec3(position)); }
  void keep_ground() override { field_.keep_ground(); }
  [[nodiscard]] bool is_whole() const override { return field_.is_whole(); }
  [[nodiscard]] bool leaves_out(Point position) const override {
    return field_.leaves_out(to_vec3(position));
  }

  [[nodiscard]] std::optional<PagedFlows> flows() const override { return field_.view(); }

  [[nodiscard]] WayLeg follow(const Follower& self, MeshCursor& /*cursor*/) const override {
    const PagedFlows view = field_.view();
    const Vec3 position = on_cells(self.position);
    const Flow& flow = view.at(position);
    if (flow.straight_to >= 0)
      return last_leg(self, self.position + to_point(view.goals[flow.straight_to] - position));
    if (flow.x == 0 && flow.y == 0) return leg_with_no_flow(self, view);
    return {LegKind::corner,
            to_point(flow_off_walls(view, position)) * straight_run(self.rules, view, position),
            WayLeg::Outlook::reaches};
  }

  void trace(const MeshSpot& from, float /*margin*/, const WayTracer& line) const override {
    const PagedFlows view = field_.view();
    Point last = to_point(from.position);
    for (int leg = 0; leg < most_traced_legs; ++leg) {
      const Flow& flow = view.at(on_cells(last));
      if (flow.straight_to >= 0)
        return line(last, last + to_point(view.goals[flow.straight_to] - on_cells(last)));
      const Point next = last + Point{{flow.x, flow.y, 0}};
      line(std::exchange(last, next), next);
    }
  }

  void transfer(Archive& archive, bool shown, bool under_way) override {
    field_.transfer(archive, shown, under_way);
  }
  [[nodiscard]] bool stores_inputs() const override { return true; }

 private:
  /// In a wrapped world, the point that stands for it among the cells.
  [[nodiscard]] Vec3 on_cells(Point point) const {
    const Cells& cells = grid_.cells();
    if (!cells.wraps) return to_vec3(point);
    return cells.nearest_image(to_vec3(point), cells.position(cells.cell_at(to_vec3(point))));
  }

  /// A body can stand where the grid has no room for it, such as on a tile that an obstacle partly
  /// covers.
  [[nodiscard]] WayLeg leg_with_no_flow(const Follower& self, const PagedFlows& view) const {
    const Cells& cells = grid_.cells();
    const Tile cell = cells.cell_at(to_vec3(self.position));
    if (!cells.map.contains(cell) || cells.blocked(cell)) {
      const WayLeg straight = away_ ? WayLeg{} : leg_to_goal(self);
      if (straight.kind != LegKind::none) return straight;
      if (const std::optional<Point> entry =
              entry_to(grid_, self.position, self.rules.lines, &view)) {
        return {LegKind::corner, *entry - self.position, WayLeg::Outlook::reaches};
      }
    }
    if (leaves_out(self.position)) return {};
    return {LegKind::end, {}, away_ ? WayLeg::Outlook::reaches : WayLeg::Outlook::no_way};
  }

  /// None unless the goal is close by, with nothing between.
  [[nodiscard]] WayLeg leg_to_goal(const Follower& self) const {
    const Sightlines& lines = self.rules.lines;
    const float near = max(4 + grid_.radius(), self.rules.within);
    if (length(self.goal - self.position) > near || !lines.level.sees(self.position, self.goal))
      return {};
    if (lines.has_obstacles() && !lines.clear_of_obstacles(self.position, self.goal)) return {};
    const Point way = lines.fitted(self.goal) - self.position;
    if (grid_.radius() > 0.5F || lines.has_obstacles()) {
      const Point reached = to_point(lines.walk(self.spot, way).end.position) - self.position;
      if (length(way - reached) > min(grid_.radius(), 0.5F)) return {};
    }
    return {self.last_leg(), way, WayLeg::Outlook::reaches};
  }

  /// One that covers several tiles in a step would leap past a door, so its leg ends where the flow
  /// turns.
  static float straight_run(const FollowRules& rules, const PagedFlows& view, Vec3 position) {
    const Flow& first = view.at(position);
    const auto tiles = static_cast<int>(min(rules.stride, max_map_side));
    for (int tile = 1; tile <= tiles; ++tile) {
      const auto run = static_cast<float>(tile);
      const Flow& later = view.at(position + Vec3{first.x, first.y} * run);
      if (later.x * first.x + later.y * first.y < 0.9F) return run - 0.5F;
    }
    return max(rules.flow_leg, static_cast<float>(tiles));
  }

  /// `seed` is where the field leads, which is in plain view.
  [[nodiscard]] WayLeg last_leg(const Follower& self, Point seed) const {
    const Sightlines& lines = self.rules.lines;
    if (self.rules.on_tiles) seed = to_point(centre_of(tile_at(seed)));
    const Point offset = seed - self.position;
    const float near = max(4 + grid_.radius(), self.rules.within);
    if (length(offset) > near && !self.is_near_target())
      return {LegKind::end, offset, WayLeg::Outlook::reaches};
    const WayLeg straight = leg_to_goal(self);
    if (straight.kind != LegKind::none) return straight;
    if (length(offset) > max(2, self.rules.within))
      return {LegKind::end, offset, WayLeg::Outlook::reaches};

    // It has not arrived where the target only was, nor beside a goal that it has no room to come
    // to.
    const std::optional<Point> entry = entry_to(grid_, self.goal, lines);
    if (!entry) return {LegKind::end, offset, WayLeg::Outlook::no_way};
    const bool is_there = length(*entry - seed) < 0.75F;
    return {LegKind::end, offset, is_there ? WayLeg::Outlook::reaches : WayLeg::Outlook::unknown};
  }

  const Grid& grid_;
  std::optional<float> away_;
  CorridorField field_;
  Array<Vec3> seeds_;
};

}  // namespace

std::unique_ptr<GoalField> make_tile_field(std::shared_ptr<TileGround> ground,
                                           std::optional<float> away) {
  return std::make_unique<TileField>(std::move(ground), away);
}

}  // namespace veld::nav
