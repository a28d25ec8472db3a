// An agent's own way on tiles or waypoints, which is a list of corners.
#include "nav/level.hpp"
#include "nav/tiles/tile_ground.hpp"

namespace veld::nav {
namespace {

/// Lines are dear, so an agent tries them only once in this many steps.
constexpr std::uint32_t steps_between_checks = 8;

class CornerFollower {
 public:
  CornerFollower(const Follower& self, const TileGround* ground, Plan& plan)
      : self_(self),
        ground_(ground),
        grid_(ground != nullptr ? &ground->grid() : nullptr),
        plan_(plan),
        rules_(self.rules),
        lines_(rules_.lines),
        space_(lines_.level.space()) {}

  WayLeg leg() {
    plan_.from = {to_vec3(self_.position)};
    plan_.to = {to_vec3(keep_wrapped(self_.goal, space_))};
    // A goal that has jumped is not to be taken for one in plain view.
    const bool jumped = length(self_.goal - near(plan_.goal)) > 1;
    const bool checks_lines = !plan_.looked || (jumped && plan_.straight) ||
                              (rules_.step + self_.index) % steps_between_checks == 0;
    plan_.goal = self_.goal;
    plan_.looked = true;
    if (checks_lines) plan_.straight = is_straight();
    if (plan_.straight) {
      plan_.known = plan_.wanted = false;
      return {self_.last_leg(), self_.goal - self_.position, WayLeg::Outlook::reaches};
    }

    if (!plan_.known) {
      plan_.wanted = true;
      return {};
    }
    const WayLeg::Outlook outlook = check_plan();
    if (plan_.count == 0) return {LegKind::end, {}, outlook};

    while (plan_.next + 1 < plan_.count && may_go_on(checks_lines)) ++plan_.next;
    const Point corner = near(plan_.corners[plan_.next]);
    const bool last = plan_.next + 1 == plan_.count;
    if ((last && plan_.partial) || (checks_lines && !sees(corner))) plan_.wanted = true;
    return {.kind = last && !plan_.partial ? LegKind::end : LegKind::corner,
            .offset = corner - self_.position,
            .outlook = outlook,
            .obstructed = checks_lines && is_obstructed(corner)};
  }

 private:
  [[nodiscard]] Point near(Point point) const {
    return nearest_image(point, self_.position, space_);
  }

  /// Asks for another if it is out of date.
  [[nodiscard]] WayLeg::Outlook check_plan() const {
    const float moved =
        length(self_.goal - nearest_image(to_point(plan_.sought.position), self_.goal, space_));
    // The farther off the goal is, the less that matters.
    const bool goal_has_moved = moved > max(0.1F * length(self_.goal - self_.position), 0.01F);
    if (plan_.version != lines_.level.version() && !plan_.wanted && is_undisturbed())
      plan_.version = lines_.level.version();
    const bool level_has_changed = plan_.version != lines_.level.version();
    plan_.wanted = plan_.wanted || goal_has_moved || level_has_changed;
    if (plan_.reaches) return goal_has_moved ? WayLeg::Outlook::unknown : WayLeg::Outlook::reaches;
    if ((moved <= 0.01F && !level_has_changed) || lines_.level.is_cut_off(self_))
      return WayLeg::Outlook::no_way;
    plan_.wanted = true;
    return WayLeg::Outlook::unknown;
  }

  /// Whether no change since the plan has made the rest of it dearer, or may have opened a cheaper
  /// way.
  [[nodiscard]] bool is_undisturbed() const {
    if (ground_ == nullptr || !plan_.reaches) return false;
    const auto changes = ground_->changes_since(plan_.version);
    return changes && std::ranges::none_of(*changes, [&](const TileChange& change) {
             const Piece box = box_round(change.tiles);
             if (change.cheaper && least_cost_by(box, self_.position) < cost_left()) return true;
             return change.dearer && (runs_through(box) ||
                                      (plan_.partial && least_cost_by(box, plan_.corners.back()) <
                                                            plan_.cost_beyond));
           });
  }

  /// With room for the body.
  [[nodiscard]] Piece box_round(TileRange tiles) const {
    const Point low = to_point(centre_of(tiles.low));
    const Point high = to_point(centre_of(tiles.high));
    const float rim = 1 + grid_->radius();
    return {.centre = lerp(low, high, 0.5F), .half = (high - low) * 0.5F + Point{{rim, rim, 0}}};
  }

  /// Calls `visit(from, to)` for each leg that is left.
  template <class Visit>
  void for_each_leg(const Visit& visit) const {
    Point from = self_.position;
    for (std::size_t i = plan_.next; i < plan_.count; ++i) {
      const Point to = nearest_image(plan_.corners[i], from, space_);
      visit(std::exchange(from, to), to);
    }
  }

  [[nodiscard]] bool runs_through(const Piece& box) const {
    bool meets = false;
    for_each_leg([&](Point from, Point to) {
      const Point middle = lerp(from, to, 0.5F);
      const Point half = to - middle;
      const Point apart = nearest_image(box.centre, middle, space_) - middle;
      // No axis parts them: neither of the box's, nor the one across the leg.
      meets = meets || (abs(apart[0]) <= box.half[0] + abs(half[0]) &&
                        abs(apart[1]) <= box.half[1] + abs(half[1]) &&
                        abs(apart[0] * half[1] - apart[1] * half[0]) <=
                            box.half[0] * abs(half[1]) + box.half[1] * abs(half[0]));
    });
    return meets;
  }

  [[nodiscard]] double cost_left() const {
    double left = plan_.partial ? plan_.cost_beyond : 0;
    for_each_leg([&](Point from, Point to) {
      left += cost_along(ground_->cells(), to_vec3(from), to_vec3(to));
    });
    return left;
  }

  /// No way from a point to the goal costs less if it goes by the box.
  [[nodiscard]] double least_cost_by(const Piece& box, Point from) const {
    const auto gap_to = [&](Point point) {
      const Point apart = nearest_image(box.centre, point, space_) - point;
      return length(
          Point{{max(abs(apart[0]) - box.half[0], 0), max(abs(apart[1]) - box.half[1], 0), 0}});
    };
    return (gap_to(from) + gap_to(self_.goal)) * ground_->cells().least_cost();
  }

  [[nodiscard]] bool sees(Point point) const {
    if (grid_ == nullptr && lines_.ray_cast) return lines_.clear(self_.position, point);
    return !has_walls() || lines_.level.sees(self_.position, point);
  }

  /// Waypoints beside a navmesh are for those who fly, and its level does not stop those.
  [[nodiscard]] bool has_walls() const {
    return lines_.level.blocks_sight() && lines_.level.shape() == nullptr;
  }

  /// Links run straight, so an agent has to find its own way round an obstacle that is close ahead.
  [[nodiscard]] bool is_obstructed(Point corner) const {
    if (grid_ != nullptr || !lines_.has_obstacles()) return false;
    const Point ahead =
        limit(corner - self_.position, 4 * rules_.radius + steps_between_checks * rules_.stride);
    return !lines_.clear_of_obstacles(self_.position, self_.position + ahead,
                                      rules_.radius * 0.99F);
  }

  /// Among waypoints, nothing but walls can tell that a link may be left. A walker does not leave
  /// one for another floor.
  [[nodiscard]] bool may_cut_to(Point point) const {
    const Point rise = point - self_.position - level(point - self_.position, rules_.level_axis);
    return (lines_.ray_cast || has_walls()) && length(rise) <= rules_.radius &&
           lines_.clear(self_.position, point, rules_.radius * 0.99F);
  }

  [[nodiscard]] double cost(Point from, Point to) const {
    return grid_->straight_cost(to_vec3(from), to_vec3(to));
  }

  [[nodiscard]] bool is_straight() const {
    if (grid_ == nullptr) return may_cut_to(self_.goal);
    const float least = length(self_.goal - self_.position) * grid_->cells().least_cost();
    return cost(self_.position, self_.goal) <= least * 1.001;
  }

  [[nodiscard]] bool can_turn_to(Point point) const {
    return sees(point) &&
           (!lines_.has_obstacles() || lines_.clear_of_obstacles(self_.position, point));
  }

  /// Whether it can leave its corner for the next.
  [[nodiscard]] bool may_go_on(bool checks_lines) const {
    const Point corner = near(plan_.corners[plan_.next]);
    const Point onward = plan_.corners[plan_.next + 1];
    const Point next = space_.edges == Edges::wrap ? nearest_image(onward, corner, space_) : onward;
    if (length(near(next) - next) > 0.5F)
      return false;  // it would take it for one that is the other way round

    const float slack = max(grid_ != nullptr ? 0.5F : max(rules_.radius, 0.5F), rules_.stride);
    const float distance = length(corner - self_.position);
    if (distance <= 0.1F * slack) return true;
    const bool close = distance <= slack || is_past(self_.position, corner, next, 2 * slack);
    if (close && grid_ == nullptr) return sees(next);
    if (close && grid_->uniform()) return can_turn_to(next);
    if (!close && !checks_lines) return false;
    if (grid_ == nullptr) return may_cut_to(next);
    const double direct = cost(self_.position, next);
    if (direct == infinity) return close && can_turn_to(next);
    return direct <= cost(self_.position, corner) + cost(corner, next);
  }

  const Follower& self_;
  const TileGround* ground_;
  const Grid* grid_;
  Plan& plan_;
  const FollowRules& rules_;
  const Sightlines& lines_;
  const Space& space_;
};

}  // namespace

WayLeg follow_corners(const Follower& self, const TileGround* ground, Plan& plan) {
  return CornerFollower(self, ground, plan).leg();
}

}  // namespace veld::nav
