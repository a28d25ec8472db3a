// Hands the rules of paths and groups their inputs, and keeps their notes.
#if defined(VELD_GROUPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VELD_GROUPS_INL
#undef VELD_GROUPS_INL
#else
#define VELD_GROUPS_INL
#endif

#include "sim/role_index.hpp"
#include "steer/follow.hpp"
#include "steer/formation.hpp"
#include "steer/group.hpp"

#include "sim/inputs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE::behaviours {

/// Its note is 1 more than its leg. It joins the path anew whenever it enters the state.
template <int N>
Wish<N> follow(const Inputs<N>& in) {
  const Block& block = in.block;
  const Track& track = *in.behaviour.track;
  rule::Mover<Lanes, N> self = in.mover();
  self.position = in.levelled(self.position);

  float* const note = block.note(in.behaviour.note) + in.at;
  const Lanes noted = select_or_zero(in.speaks, load(note));
  Lanes leg = max(noted - 1.0F, 0.0F);
  const Mask entering =
      load(&block.herd.entered[block.first + in.at]) == static_cast<std::uint32_t>(block.step);
  if (const Mask joins = both(in.speaks, either(noted == 0.0F, entering)); any(joins)) {
    leg = select(joins, rule::join(track, self.position, leg, block.settings.space), leg);
  }

  const rule::OnTrack<Lanes, N> on =
      rule::advance(track, leg, self, block.settings.space, in.speaks);
  store_where(in.speaks, on.number + 1.0F, note);
  const std::string_view name = block.settings.paths[to_word(in.setting(0))].name;
  for_each_lane(on.ended, [&](std::size_t lane) {
    block.record({.kind = EventKind::arrived, .name = name}, in.at + lane);
  });
  // On the way, its goal is far along the leg, which tells obstacles which way round is forward.
  const Vecs<N> to_end = rule::to_end(on, self);
  in.note_goal(select(on.rests, to_end, on.leg.along * (in.speed * 10.0F + self.radius * 10)),
               either(on.rests, on.leg.half > 0.0F));
  const auto [asked, urgency] =
      rule::follow(track, on, self, in.setting(3) == absent ? zero<Lanes, N>() : push(in));
  return {select(on.rests, in.within_turn(asked, to_end, zero<Lanes, N>()), asked), urgency};
}

/// Goes to a moving point and keeps to it, as far as the body can.
template <int N>
Vecs<N> keep_station(const Inputs<N>& in, Vecs<N> to_point, Vecs<N> velocity, Mask has_point) {
  const Vecs<N> to_goal = select(has_point, in.reachable(to_point), zero<Lanes, N>());
  in.note_goal(to_goal, has_point);
  return in.within_turn(rule::keep_station(in.mover(), to_goal, velocity), to_goal, velocity);
}

/// What each agent of a vector knows of its leader.
struct Leadership {
  using Points = std::array<std::array<float, lane_count>, 3>;
  Points offset;
  Points velocity;
  Points facing;
  Points slot;
  std::array<float, lane_count> has_leader;
  std::array<float, lane_count> has_slot;
};

/// It keeps the leader it has while that one is in range, and else takes the nearest. A
/// sense that has its own say in whom it finds is always followed.
inline void find_leader(const CompiledBehaviour& behaviour, const Block& block, std::size_t at,
                        std::size_t lane, Leadership& found) {
  const CompiledSense& sense = block.species.senses[behaviour.sense.value_or(0)];
  const Reading& reading = block.scratch.readings[behaviour.sense.value_or(0)];
  const Troop& troop = block.roles.troop(sense);
  const Point own = block.position(at);
  const bool has_slots = behaviour.row->kind == BehaviourKind::formation;
  const bool entering =
      block.herd.entered[block.first + at] == static_cast<std::uint32_t>(block.step);

  const bool choosy = sense.chooses() || sense.has_where() || sense.teams != Teams::any;
  float& noted = block.note(behaviour.note + leader_note)[at];
  const Troop::Player* leader = entering || choosy ? nullptr : troop.find(to_word(noted) - 1);
  if (leader == nullptr ||
      length(offset_between(own, leader->position, block.settings.space)) > sense.range) {
    const bool sees = reading.finds(at);
    leader = sees ? troop.find(to_word(reading.nearest_index[at])) : nullptr;
    const float chosen = leader != nullptr ? reading.nearest_index[at] + 1 : 0;
    if (has_slots && chosen != noted) block.note(behaviour.note + slot_note)[at] = 0;
    noted = chosen;
  }
  if (leader == nullptr) return;

  Point slot = behaviour.points.empty() ? Point{} : to_point(behaviour.points[0]);
  const std::uint32_t number = has_slots ? to_word(block.note(behaviour.note + slot_note)[at]) : 1;
  if (has_slots && number > 0) {
    slot = rule::slot_offset(formation_of(behaviour), number - 1,
                             to_word(block.note(behaviour.note + members_note)[at]) - 1);
  }
  const Point offset = offset_between(own, leader->position, block.settings.space);
  const Point facing = heading_of(to_vec3(level(leader->facing, block.level_axis())));
  for (int axis = 0; axis < 3; ++axis) {
    found.offset[axis][lane] = offset[axis];
    found.velocity[axis][lane] = leader->velocity[axis];
    found.facing[axis][lane] = facing[axis];
    found.slot[axis][lane] = slot[axis];
  }
  found.has_leader[lane] = 1;
  found.has_slot[lane] = number > 0 ? 1 : 0;
}

/// A new member of a formation only keeps pace for the step until it gets a slot.
template <int N>
Wish<N> keep_with_leader(const Inputs<N>& in) {
  Leadership found{};
  for_each_lane(in.speaks, [&](std::size_t lane) {
    find_leader(in.behaviour, in.block, in.at + lane, lane, found);
  });
  const rule::Leader<Lanes, N> leader{in.levelled(load<N>(found.offset, 0)),
                                      in.levelled(load<N>(found.velocity, 0)),
                                      load<N>(found.facing, 0)};
  const Mask placed = load(found.has_slot.data()) > 0.0F;
  const Vecs<N> to_place = in.behaviour.row->kind == BehaviourKind::follow_leader
                               ? rule::to_wake(leader, in.setting(0), in.block.up())
                               : rule::to_place(leader, load<N>(found.slot, 0), in.block.up());
  return {keep_station(in, to_place, leader.velocity, placed), load(found.has_leader.data())};
}

template <int N>
Wish<N> interpose(const Inputs<N>& in) {
  Vecs<N> to_ward = offset_between(in.position(), in.point(), in.block.settings.space);
  Vecs<N> ward_velocity = zero<Lanes, N>();
  Mask has_ward = in.speaks;
  if (in.setting(0) != absent) {
    const Reading& ward = in.block.scratch.readings[to_word(in.setting(0))];
    to_ward = load<N>(ward.to_nearest, in.at);
    ward_velocity = load<N>(ward.nearest_velocity, in.at);
    has_ward = load(&ward.distance[in.at]) < infinity;
  }
  const Vecs<N> to_goal = lerp(in.levelled(to_ward), in.to_target(), in.setting(2));

  const Vecs<N> velocity = lerp(in.levelled(ward_velocity), in.target_velocity(), in.setting(2));
  return {keep_station(in, to_goal, velocity, has_ward), select_or_zero(has_ward, 1.0F)};
}

}  // namespace veld::HWY_NAMESPACE::behaviours
HWY_AFTER_NAMESPACE();

#endif
