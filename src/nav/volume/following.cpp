// An agent's own way through a volume.
#include "nav/volume/volume_level.hpp"

namespace veld::nav {
namespace {

class PlanFollower {
 public:
  PlanFollower(const VolumeLevel& level, const Follower& self, Plan& plan)
      : level_(level), air_(level.air()), self_(self), plan_(plan), lookout_(air_, self) {}

  WayLeg leg() {
    plan_.from = {to_vec3(self_.position)};
    plan_.to = {to_vec3(keep_wrapped(self_.goal, air_.space()))};
    const bool jumped = length(self_.goal - near(plan_.goal)) > air_.radius();
    const bool looks = !plan_.looked || jumped || lookout_.is_due();
    plan_.goal = self_.goal;
    plan_.looked = true;
    if (looks || plan_.straight) {
      const VolumeGoal goal(air_, self_);
      plan_.goal_is_off = goal.is_off;
      if (looks) plan_.straight = goal.has_room && lookout_.has_room_to(goal.place);
      if (plan_.straight) {
        plan_.known = plan_.wanted = false;
        return goal.leg_from(self_);
      }
    }
    if (!plan_.known || plan_.count == 0) {
      plan_.wanted = true;
      return {};
    }

    const WayLeg::Outlook outlook = check_plan();
    // It is at the first point, unless that had to be moved or it has flown on meanwhile.
    while (plan_.next + 1 < plan_.count &&
           lookout_.may_go_on(corner(plan_.next), corner(plan_.next + 1), looks))
      ++plan_.next;
    const bool last = plan_.next + 1 == plan_.count;
    const Point next = corner(plan_.next);
    if ((last && plan_.partial) || (looks && !lookout_.can_get_to(next))) plan_.wanted = true;
    return {last && !plan_.partial ? LegKind::end : LegKind::corner, next - self_.position,
            outlook};
  }

 private:
  [[nodiscard]] Point near(Point point) const {
    return nearest_image(point, self_.position, air_.space());
  }

  /// In a wrapped world, all the corners go with the agent as it crosses an edge.
  [[nodiscard]] Point corner(int number) const {
    const Point middle =
        lerp(plan_.corners[std::max(plan_.next - 1, 0)], plan_.corners[plan_.next], 0.5F);
    return plan_.corners[number] + (near(middle) - middle);
  }

  /// A change matters only if it could lie on this way, or on a shorter one.
  [[nodiscard]] bool is_outdated() {
    if (plan_.version == level_.version()) return false;
    if (plan_.wanted || !plan_.reaches || plan_.partial || air_.space().edges == Edges::wrap)
      return true;
    Point last = self_.position;
    float rest = 4 * air_.radius();
    for (std::size_t i = plan_.next; i < plan_.count; ++i)
      rest += air_.cost(std::exchange(last, plan_.corners[i]), plan_.corners[i]);
    if (level_.changes().may_affect(plan_.version, self_.position, last, rest)) return true;
    plan_.version = level_.version();
    return false;
  }

  /// Asks for another if it is out of date.
  [[nodiscard]] WayLeg::Outlook check_plan() {
    const Point sought = nearest_image(to_point(plan_.sought.position), self_.goal, air_.space());
    const float moved = length(self_.goal - sought);
    // The farther off the goal is, the less that matters.
    const bool goal_has_moved = moved > max(0.1F * length(self_.goal - self_.position), 0.01F);
    const bool level_has_changed = is_outdated();
    plan_.wanted = plan_.wanted || goal_has_moved || level_has_changed;
    if (plan_.goal_is_off) return WayLeg::Outlook::no_way;
    if (plan_.reaches) return goal_has_moved ? WayLeg::Outlook::unknown : WayLeg::Outlook::reaches;
    // A goal that has passed nothing since the search is still shut in.
    if (!level_has_changed && (moved <= 0.01F || is_beside(sought))) return WayLeg::Outlook::no_way;
    plan_.wanted = true;
    return WayLeg::Outlook::unknown;
  }

  [[nodiscard]] bool is_beside(Point sought) const {
    const std::optional<Point> then = air_.fitted(sought);
    const std::optional<Point> now = air_.fitted(self_.goal);
    return then && now && air_.is_clear(*then, *now);
  }

  const VolumeLevel& level_;
  const Airspace& air_;
  const Follower& self_;
  Plan& plan_;
  Lookout lookout_;
};

}  // namespace

VolumeGoal::VolumeGoal(const Airspace& air, const Follower& self) {
  const int up = up_axis(air.space());
  Point goal = self.goal;
  if (air.is_level()) goal[up] = self.position[up];
  const std::optional<Point> fitted = air.fitted(goal);
  place = fitted.value_or(goal);
  has_room = fitted.has_value();
  // A body in a corner is that far from it.
  is_off = !has_room || length(place - self.goal) > self.rules.within + 2 * air.radius();
}

WayLeg VolumeGoal::leg_from(const Follower& self) const {
  return {self.last_leg(), place - self.position,
          is_off ? WayLeg::Outlook::no_way : WayLeg::Outlook::reaches};
}

bool Lookout::may_go_on(Point corner, Point next, bool looks) const {
  const float slack = max(air_.radius() / 2, self_.rules.stride) + air_.limits().turning_radius / 2;
  const float distance = length(corner - self_.position);
  if (distance <= slack || is_past(self_.position, corner, next, 2 * slack))
    return distance <= air_.radius() / 8 || can_get_to(next);
  return (looks || distance <= 4 * slack) && has_room_to(next);
}

WayLeg VolumeLevel::follow(const Follower& self, Plan& plan) const {
  return PlanFollower(*this, self, plan).leg();
}

}  // namespace veld::nav
