#include "sim/navigation/order_following.hpp"

namespace veld {
namespace {

using nav::LegKind, nav::WayLeg;

Obedience obedience_for(const AgentOrder& order) {
  if (order.kind == OrderKind::stop) return Obedience::waits;
  return order.kind == OrderKind::hold ? Obedience::holds : Obedience::travels;
}

/// A state with no behaviours would coast on after an order. One that never had any is left to.
Obedience obedience_with_no_order(const CompiledState& state, bool was_steered, bool is_at_rest,
                                  bool has_gravity) {
  if (!state.behaviours.empty()) return Obedience::by_its_brain;
  const bool stands = state.constraints.empty() ? was_steered || (is_at_rest && !has_gravity)
                                                : was_steered && !is_at_rest;
  if (!stands) return Obedience::by_its_brain;
  return state.holds_ground ? Obedience::holds : Obedience::waits;
}

}  // namespace

void phase::obey(const Block& block, const Percepts& percepts, Outbox& outbox) {
  const CompiledSpecies& species = block.species;
  const bool has_gravity = species.body.gravity.parts != Point{}.parts;
  for (std::size_t at = 0; at < block.count && species.order_timestamp; ++at) {
    const CompiledState& state = species.states[block.herd.state[block.first + at]];
    const CompiledBody& body = species.bodies[species.branches[state.branch].body].body;
    const bool is_at_rest = length(block.herd.get(block.herd.velocity, block.first + at)) <=
                            max(0.01F * body.speed, 1.01F * body.min_speed);
    const AgentOrder* const order = state.obeys ? percepts.orders[at] : nullptr;
    if (order != nullptr && order->kind == OrderKind::stop && is_at_rest)
      outbox.add({.kind = EventKind::order_done}, block, at);
    if (!species.obedience_key) continue;
    float& obedience = block.blackboard(*species.obedience_key)[at];
    obedience = static_cast<float>(
        order != nullptr ? obedience_for(*order)
                         : obedience_with_no_order(state, obedience > 0, is_at_rest, has_gravity));
  }
}

OrderFollowing::OrderFollowing(const LegsJob& job, const nav::FollowRules& rules,
                               const AgentOrder& order, Traveller& traveller)
    : job_(job), order_(order), traveller_(traveller), rules_(rules) {
  rules_.has_target = static_cast<bool>(order.target);
  rules_.within = max(order.within.value_or(rules.within), 0.01F);
  if (!order.target) return;
  const float touching = rules.radius + job.commanded.tracked[order.target.index].radius;
  stop_short_ = touching + rules_.within / 2;
  rules_.within += touching;
}

WayLeg OrderFollowing::shared_leg(const nav::Follower& self) const {
  if (!order_.goal && !order_.target) return {LegKind::end, {}, WayLeg::Outlook::reaches};
  const nav::Level& ground = job_.around.level;
  const SharedField* const field = job_.navigator.group_fields.find(order_.ticket, ground);
  // Once it has a way of its own it keeps to that, as the two may lead round opposite ends of a
  // wall.
  if (field == nullptr || !ground.has_ways() || traveller_.has(behaviours::has_plan) ||
      traveller_.has(behaviours::wants_plan))
    return {};
  const Point centre =
      order_.target ? self.goal : nearest_image(order_.centre, self.position, job_.settings.space);
  const float near = order_.extent + rules_.within + look_ahead();
  if (length(level(centre - self.position, job_.level_axis())) <= near) return {};
  const Point to_own_place = level(self.goal - self.position, job_.level_axis());
  if (!field->live()) return {LegKind::corner, to_own_place};

  WayLeg leg = traveller_.by_field(traveller_.follower(rules_, centre), field->get());
  if (leg.link != no_index) return leg;
  if (leg.kind == LegKind::corner) {
    // A flow tells of no corner, so the shape is kept for as long as there is room.
    if (order_.keeps_shape && field->get().flows())
      leg.offset = direction(leg.offset) * (3 * look_ahead());
    return leg;
  }
  if (length(leg.offset) <= near) return {};
  const bool is_open = !job_.around.walk(self.spot, limit(to_own_place, look_ahead())).blocked;
  return {LegKind::corner, is_open ? to_own_place : leg.offset, leg.outlook};
}

WayLeg OrderFollowing::judged(const nav::Follower& self, WayLeg leg) const {
  // It sets out before its way is known.
  if (leg.kind == LegKind::none) return {LegKind::end, self.goal - self.position};
  const bool is_cut_off = leg.outlook == WayLeg::Outlook::no_way;
  // The obstacle that is in the way may have been taken away already.
  if (is_cut_off && !job_.navigator.is_up_to_date()) leg.outlook = WayLeg::Outlook::unknown;
  if (leg.outlook == WayLeg::Outlook::no_way && order_.or_nearest)
    leg.outlook = WayLeg::Outlook::reaches;

  // Among its group, it does not press on for long to a place that others have closed in on.
  const std::optional<std::uint32_t> key = job_.species.avoidance_key;
  if (order_.extent == 0 || !key || leg.kind == LegKind::corner) return leg;
  const Point centre = order_.target ? self.goal : order_.centre;
  const Point to_group =
      is_cut_off ? leg.offset : offset_between(self.position, centre, job_.settings.space);
  const float patience =
      (order_.keeps_shape ? 5.0F : 1.5F) + 2 * length(leg.offset) / max(job_.body.speed, tiny);
  if (length(level(to_group, job_.level_axis())) <=
          order_.extent + stop_short_ + 4 * rules_.radius &&
      job_.blackboard(*key + waited_key)[traveller_.at()] >= patience)
    traveller_.set(behaviours::is_hemmed_in, true);
  return leg;
}

/// Where there is no room for that, as in a gap, it goes by its way alone.
Point OrderFollowing::in_shape(const nav::Follower& self, Point offset) const {
  const auto [ahead, distance] = split(level(offset, job_.level_axis()));
  const float look = look_ahead();
  const Point lag = level(order_.lag, job_.level_axis());
  const Point way = ahead * look + limit(sideways(lag, ahead), look);
  if (distance <= 2 * look || job_.around.walk(self.spot, way * 1.5F).blocked) return offset;
  float& speed = job_.speeds[traveller_.at()];
  speed = min(speed, order_.pace) * clamp(1 + dot(lag, ahead) / (2 * look), 0.5F, 1.0F);
  return direction(way) * distance;
}

Point OrderFollowing::aim(const nav::Follower& self, const WayLeg& leg) const {
  float& speed = job_.speeds[traveller_.at()];
  speed = min(speed, order_.pace);
  if (traveller_.is_crossing() || traveller_.has(behaviours::is_on_detour)) return leg.offset;
  if (order_.keeps_shape) return in_shape(self, leg.offset);
  if (leg.kind == LegKind::corner || stop_short_ == 0) return leg.offset;
  const auto [ahead, distance] = split(level(leg.offset, job_.level_axis()));
  // Where the way ends short of the target, so much of the gap is there already.
  const float beyond = length(level(self.goal - self.position - leg.offset, job_.level_axis()));
  return ahead * max(distance - max(stop_short_ - beyond, 0), 0);
}

}  // namespace veld
