#include "sim/navigation/way_following.hpp"

#include "sim/level/standing.hpp"

namespace veld {
namespace {

using nav::LegKind, nav::WayLeg;

/// None once it is back on its way.
WayLeg by_detour(Traveller& traveller, const nav::Follower& self) {
  nav::Detour& detour = traveller.plan().detour;
  const Space& space = self.rules.lines.level.space();
  const float slack = max(self.rules.radius / 2, self.rules.stride);
  const bool goal_has_moved =
      length(nearest_image(detour.goal, self.goal, space) - self.goal) > 8 * self.rules.radius;
  for (; detour.next < detour.count && !goal_has_moved; ++detour.next) {
    const Point offset =
        level(nearest_image(detour.corners[detour.next], self.position, space) - self.position,
              self.rules.level_axis);
    const Point onward = detour.next + 1 < detour.count
                             ? detour.corners[detour.next + 1] - detour.corners[detour.next]
                             : Point{};
    const bool is_past = length(offset) < 4 * slack && dot(offset, onward) < 0;
    if (length(offset) > slack && !is_past) return {LegKind::corner, offset};
  }
  traveller.set(behaviours::is_on_detour, false);
  return {};
}

/// None once it is past the other door, or has no more cause to go there.
std::optional<WayLeg> by_diversion(Traveller& traveller, const nav::Follower& self) {
  nav::Diversion& diversion = traveller.plan().diversion;
  const Space& space = self.rules.lines.level.space();
  const auto gap_to = [&](Point point) {
    return length(level(offset_between(self.position, point, space), self.rules.level_axis));
  };
  const float near = max(length(diversion.via[1] - diversion.via[0]), 2 * self.rules.stride);
  if (diversion.left == 2 && gap_to(diversion.via[0]) < near) diversion.left = 1;
  const bool is_past =
      diversion.left == 1 && gap_to(diversion.via[1]) < min(gap_to(diversion.via[0]), near);
  const bool goal_has_moved =
      length(offset_between(diversion.goal, self.goal, space)) > 40 * self.rules.radius;
  if (diversion.left > 0 && !is_past && !goal_has_moved) {
    nav::FollowRules rules = self.rules;
    rules.has_target = false;
    const Point via = nearest_image(diversion.via[2 - diversion.left], self.position, space);
    WayLeg leg = traveller.by_plan(traveller.follower(rules, via));
    const bool is_cut_off =
        std::exchange(leg.outlook, WayLeg::Outlook::unknown) == WayLeg::Outlook::no_way;
    if (leg.kind != LegKind::none && leg.link == no_index) leg.kind = LegKind::corner;
    if (!is_cut_off) return leg;
  }
  diversion = {};
  traveller.set(behaviours::is_diverted, false);
  traveller.drop_plan();
  return std::nullopt;
}

}  // namespace

WayFollowing::WayFollowing(const LegsJob& job)
    : job_(job),
      rules_(follow_rules_of(job, job.navigate().within.value_or(0),
                             job.navigate().spread.value_or(0), job.behaviour.sense.has_value())),
      takes_detours_((job.herd.dimensions == 2 || job.body.walks) && !job.body.on_tiles &&
                     !job.navigate().away) {
  if (!job.navigate().shares_a_field(job.herd.alive) || !job.around.level.has_ways()) return;
  fields_ = job.navigator.of(job.level_number).fields[job.state];
  const auto is_live = [](const std::shared_ptr<SharedField>& field) { return field->live(); };
  if (!fields_.empty() && fields_[0]->live() && std::ranges::none_of(fields_.subspan(1), is_live) &&
      !job.navigate().away) {
    flows_ = fields_[0]->get().flows();
  }
}

bool WayFollowing::find_leg(std::size_t at) const {
  Traveller traveller(job_, at);
  const Errand errand = renew_errand(job_, traveller);
  std::optional<OrderFollowing> order;
  if (const AgentOrder* const given = job_.order(at))
    order.emplace(job_, rules_, *given, traveller);
  const nav::Follower self = order ? traveller.follower(order->rules(), in_band(errand.goal))
                                   : traveller.follower(rules_, errand.goal);
  WayLeg leg = next_leg(traveller, self, errand.target, order ? &*order : nullptr);
  std::optional<Pacing> pacing = job_.navigator.pacings.of(self.index);
  const bool queues = traveller.queue_for(leg);
  if (queues && !pacing) pacing.emplace();
  if (leg.link_ahead != no_index && traveller.is_kept_from_link(leg)) leg.link = leg.link_ahead;
  if (leg.link != no_index && (!queues || pacing->may_take_link)) traveller.begin_crossing(leg);
  if (traveller.is_crossing()) leg = {LegKind::corner, traveller.to_landing()};
  if (leg.obstructed && takes_detours_ &&
      job_.errand_column(behaviours::detour_wait_key)[at] == 0) {
    traveller.set(behaviours::wants_detour, true);
  }
  if (job_.herd.solid && is_beside_taken_goal(self.position, leg)) leg.offset = {};
  if (order) leg = order->judged(self, leg);
  if (pacing && !traveller.is_crossing() && !traveller.has(behaviours::is_on_detour)) {
    take_turn(at, *pacing, leg);
    return false;
  }
  job_.legs.kind[at] = static_cast<float>(leg.kind);
  set(job_.legs.offset, at, order ? order->aim(self, leg) : leg.offset);
  if (traveller.has(behaviours::is_on_detour)) return false;
  return traveller.is_crossing() ||
         (leg.kind != LegKind::none && check_arrival(job_, traveller, self, leg));
}

/// It does not come to rest while it waits, or those behind it would think that they had arrived.
void WayFollowing::take_turn(std::size_t at, const Pacing& pacing, const WayLeg& leg) const {
  const bool keeps_to_way = pacing.way.parts == Point{}.parts;
  job_.speeds[at] *= pacing.pace;
  job_.legs.kind[at] = static_cast<float>(LegKind::corner);
  set(job_.legs.offset, at, keeps_to_way ? leg.offset : direction(pacing.way) * rules_.flow_leg);
}

/// With `auto`, a field only stands in for the agent's own search. Where it cannot, the agent makes
/// that search.
WayLeg WayFollowing::next_leg(Traveller& traveller, const nav::Follower& self, float target,
                              const OrderFollowing* order) const {
  if (traveller.is_crossing()) return {};
  if (traveller.has(behaviours::is_on_detour)) {
    const WayLeg aside = by_detour(traveller, self);
    if (aside.kind != LegKind::none) return aside;
    traveller.cease_to_rest();
  }
  if (traveller.has(behaviours::is_diverted) && traveller.has(behaviours::has_plan)) {
    if (const std::optional<WayLeg> round = by_diversion(traveller, self)) return *round;
  }
  if (const WayLeg shared = order != nullptr ? order->shared_leg(self) : WayLeg{};
      shared.kind != LegKind::none)
    return shared;
  if (!job_.around.level.has_ways()) return straight(self, order != nullptr);
  const bool is_in_volume = job_.around.level.volume() != nullptr;
  if (job_.navigate().way == behaviours::Navigate::Sharing::shared &&
      (job_.navigate().away || !is_in_volume || !fields_[0]->live()))
    return by_shared_field(traveller, self);

  if (const SharedField* const field = field_to(fields_, target)) {
    const WayLeg leg = traveller.by_field(self, field->get());
    const bool is_cut_off =
        leg.outlook == WayLeg::Outlook::no_way && dot(leg.offset, leg.offset) == 0;
    if (!is_cut_off && leg.kind != LegKind::none) {
      traveller.drop_plan();
      return leg;
    }
  }
  return traveller.by_plan(self);
}

/// An order sends a flyer over its point, at a height that it may fly at.
Point WayFollowing::in_band(Point goal) const {
  if (!job_.body.has_band()) return goal;
  const float ground = job_.around.ground.height(goal);
  float& height = goal[job_.up()];
  height = clamp(height, ground + job_.body.min_altitude, ground + job_.body.max_altitude);
  return goal;
}

WayLeg WayFollowing::straight(const nav::Follower& self, bool is_ordered) const {
  const CompiledBody& body = job_.body;
  const Space& space = job_.settings.space;
  const Point goal = self.goal;
  Point end = space.edges == Edges::wrap ? goal : keep_inside(goal, space);
  if (is_ordered) end = end + way_out_of_obstacles(end, body, job_.around).value_or(Point{});
  const bool reaches = length(level(end - goal, job_.level_axis())) <= self.rules.within;
  return {self.last_leg(), end - self.position,
          reaches ? WayLeg::Outlook::reaches : WayLeg::Outlook::no_way};
}

WayLeg WayFollowing::by_shared_field(const Traveller& traveller, const nav::Follower& self) const {
  const SharedField& field = *fields_[0];
  if (!field.live()) return {};
  WayLeg leg = traveller.by_field(self, field.get());
  if (job_.navigate().away)
    return round_threat(self, job_.herd.get(job_.herd.velocity, job_.first + traveller.at()), leg);
  // The door may have opened since the field was begun.
  if (leg.outlook == WayLeg::Outlook::no_way && !field.current() &&
      !job_.around.level.is_cut_off(self)) {
    leg.outlook = WayLeg::Outlook::unknown;
  }
  return leg;
}

/// A field knows where a threat was, and on a navmesh nothing of what it is to pass it. So the
/// agent keeps a berth by itself.
WayLeg WayFollowing::round_threat(const nav::Follower& self, Point velocity, WayLeg leg) const {
  const int up = job_.up();
  const auto [toward, distance] = split(level(self.goal - self.position, up));
  const auto [ahead, length] = split(level(leg.offset, up));
  const float berth = min(3 + 2 * rules_.radius, job_.navigate().away.value_or(0) / 2);
  const float sin = min(berth / max(distance, tiny), 1);
  const float cos = sqrt(1 - sin * sin);
  if (length == 0 || distance == 0 || leg.link != no_index || rules_.on_tiles ||
      dot(ahead, toward) <= cos)
    return leg;
  if (leg.kind != LegKind::corner && length < distance - berth) return leg;
  if (job_.around.level.cast(self.spot, toward * max(distance - 2 * rules_.radius, 0)).blocked)
    return leg;

  // It passes on the side where it gets wider of the threat, and keeps to the one that it is
  // already running for.

  float widest = -infinity;
  for (const float side : {1.0F, -1.0F}) {
    const Point aside = left_of(toward, up) * side;
    const Point way = (toward * cos + aside * sin) * max(distance * cos, berth);
    const Point reached =
        level(nearest_image(to_point(job_.around.level.move(self.spot, way).end.position),
                            self.position, job_.settings.space) -
                  self.position,
              up);
    const float room =
        dot(reached, aside) + dot(direction(velocity) + ahead * 0.5F, aside) * (berth / 2);
    if (room <= widest || dot(reached, reached) < rules_.radius * rules_.radius) continue;
    widest = room;
    leg = {LegKind::corner, reached, leg.outlook};
  }
  return leg;
}

void WayFollowing::get_stuck(std::size_t at) const {
  Traveller traveller(job_, at);
  tell(job_, traveller, behaviours::is_stuck, EventKind::stuck);
  traveller.go_to_back_of_queue();
  traveller.set(behaviours::is_on_detour, false);
  if (traveller.has(behaviours::has_plan) && traveller.plan().known) traveller.plan().wanted = true;
}

/// A solid body can get no nearer.
bool WayFollowing::is_beside_taken_goal(Point position, const WayLeg& leg) const {
  return leg.kind != LegKind::corner && dot(leg.offset, leg.offset) < 2.5F &&
         job_.around.taken.contains(
             tile_at(keep_wrapped(position + leg.offset, job_.settings.space)));
}

}  // namespace veld
