// An agent's own way on tiles or waypoints, which is a list of corners.
#include "nav/level.hpp"

namespace veld::nav {
namespace {

/// Lines are dear, so an agent tries them only once in this many steps.
constexpr std::uint32_t steps_between_checks = 8;

class CornerFollower {
 public:
  CornerFollower(const Follower& self, const Grid* grid, Plan& plan)
      : self_(self), grid_(grid), plan_(plan), rules_(self.rules), lines_(rules_.lines) {}

  WayLeg leg() {
    plan_.from = {to_vec3(self_.position)};
    plan_.to = {to_vec3(self_.goal)};
    // A goal that has jumped is not to be taken for one in plain view.
    const bool jumped = length(self_.goal - plan_.goal) > 1;
    const bool checks_lines = !plan_.looked || (jumped && plan_.straight) ||
                              (rules_.step + self_.index) % steps_between_checks == 0;
    plan_.goal = self_.goal;
    plan_.looked = true;
    if (checks_lines) plan_.straight = is_straight();
    if (plan_.straight) {
      plan_.known = plan_.wanted = false;
      return {self_.last_leg(), self_.goal - self_.position, WayLeg::Outlook::reaches};
    }

    const bool outdated =
        !plan_.known || plan_.version != lines_.level.version() || has_goal_moved();
    plan_.wanted = plan_.wanted || outdated;
    if (!plan_.known) return {};
    WayLeg::Outlook outlook = plan_.reaches ? WayLeg::Outlook::reaches : WayLeg::Outlook::no_way;
    if (outdated) outlook = WayLeg::Outlook::unknown;
    if (plan_.count == 0) return {LegKind::end, {}, outlook};

    while (plan_.next + 1 < plan_.count && may_go_on(checks_lines)) ++plan_.next;
    const Point corner = plan_.corners[plan_.next];
    const bool last = plan_.next + 1 == plan_.count;
    if ((last && plan_.partial) || (checks_lines && !sees(corner))) plan_.wanted = true;
    return {last && !plan_.partial ? LegKind::end : LegKind::corner, corner - self_.position,
            outlook};
  }

 private:
  /// The farther off it is, the less that matters.
  [[nodiscard]] bool has_goal_moved() const {
    const float moved = length(self_.goal - to_point(plan_.sought.position));
    return moved > max(0.1F * length(self_.goal - self_.position), 0.01F);
  }

  [[nodiscard]] bool sees(Point point) const {
    return grid_ != nullptr ? lines_.level.sees({to_vec3(self_.position)}, {to_vec3(point)})
                            : lines_.clear(self_.position, point);
  }

  /// Among waypoints, nothing but walls can tell that a link may be left. A walker does not leave
  /// one for another floor.
  [[nodiscard]] bool may_cut_to(Point point) const {
    const Point rise = point - self_.position - level(point - self_.position, rules_.level_axis);
    return lines_.know_walls() && length(rise) <= rules_.radius &&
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

  /// Whether it can leave its corner for the next.
  [[nodiscard]] bool may_go_on(bool checks_lines) const {
    const Point corner = plan_.corners[plan_.next];
    const Point next = plan_.corners[plan_.next + 1];

    const float slack = max(grid_ != nullptr ? 0.5F : max(rules_.radius, 0.5F), rules_.stride);
    const float distance = length(corner - self_.position);
    if (distance <= 0.1F * slack) return true;
    const bool near = distance <= slack || is_past(self_.position, corner, next, 2 * slack);
    if (near && (grid_ == nullptr || grid_->uniform())) return sees(next);
    if (!near && !checks_lines) return false;
    if (grid_ == nullptr) return may_cut_to(next);
    const double direct = cost(self_.position, next);
    if (direct == infinity) return near && sees(next);
    return direct <= cost(self_.position, corner) + cost(corner, next);
  }

  const Follower& self_;
  const Grid* grid_;
  Plan& plan_;
  const FollowRules& rules_;
  const Sightlines& lines_;
};

}  // namespace

WayLeg follow_corners(const Follower& self, const Grid* grid, Plan& plan) {
  return CornerFollower(self, grid, plan).leg();
}

}  // namespace veld::nav
