// What of following a way can be done for a vector of agents: following a flow, and watching for
// progress.
#include "sim/navigation/legs.hpp"

#include "nav/tiles/flow_way.hpp"
#include "sim/bodies/tile.hpp"
#include "sim/navigation/way_following.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/navigation/legs.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

/// The vector of agents that starts at `at`.
struct Followers {
  const LegsJob& job;
  std::size_t at;

  [[nodiscard]] float* column(std::uint32_t which) const { return job.way_column(which) + at; }
  [[nodiscard]] Lanes position(int axis) const {
    return load(&job.herd.position[axis][job.first + at]);
  }
  /// Its flags, but for `is_stuck`.
  [[nodiscard]] Lanes other_flags() const {
    return to_real(to_word(load(column(flags_key))) & ~std::uint32_t{is_stuck});
  }

  void mark_progress(Mask who) const {
    store_where(who, 0.0F, column(idle_key));
    store_where(who, other_flags(), column(flags_key));
    for (int axis = 0; axis < job.herd.dimensions; ++axis) {
      store_where(who, position(axis), column(anchor_key + axis));
    }
  }
};

/// Those who have entered the state since their last leg start afresh.
void begin_trips(const Followers& group, Mask who) {
  const WordLanes entered = load(&group.job.herd.entered[group.job.first + group.at]);
  const Lanes trip = to_real((entered & ((1U << 23U) - 1)) + 1U);
  const Mask fresh = both(who, load(group.column(trip_key)) != trip);
  if (!any(fresh)) return;
  store_where(fresh, trip, group.column(trip_key));
  store_where(fresh, 0.0F, group.column(flags_key));
  group.mark_progress(fresh);
}

/// Gives a leg to those who are in mid-flow with nothing to be told, and returns them.
Mask follow_flows(const Followers& group, const nav::FlowView& flows, float flow_leg, Mask who) {
  const nav::FlowCell<Lanes> cell(flows, {{group.position(0), group.position(1)}});
  const Vecs<2> flow = cell.flow();
  const Lanes straight_to(
      hn::ConvertTo(floats, hn::GatherIndex(integers, &flows.flows[0].straight_to,
                                            hn::BitCast(integers, cell.start().raw))));
  const Mask flowing =
      both(both(who, group.other_flags() == 0.0F), both(straight_to<0.0F, dot(flow, flow)> 0.0F));

  store_where(flowing, cell.off_walls(flow) * flow_leg, group.job.legs.offset, group.at);
  store_where(flowing, static_cast<float>(nav::LegKind::corner), &group.job.legs.kind[group.at]);
  return flowing;
}

/// One makes progress if it gets a tenth as far as it could in the time of its patience.
Mask makes_progress(const Followers& group, float patience) {
  const LegsJob& job = group.job;
  Lanes square = 0.0F;
  for (int axis = 0; axis < job.herd.dimensions; ++axis) {
    const Lanes moved = group.position(axis) - load(group.column(anchor_key + axis));
    square = square + moved * moved;
  }
  const Lanes least = 0.1F * load(&job.speeds[group.at]) * patience;
  const Mask far = square >= least * least;
  if (!job.species.body.on_tiles) return far;
  return either(far, load(&job.herd.body_numbers[TileBody::remaining][job.first + group.at]) >=
                         TileBody::finished);
}

/// Returns those whose patience has run out. Those who are `there` need get no farther.
Mask watch_progress(const Followers& group, Mask there, float patience) {
  const Mask has_leg =
      load(&group.job.legs.kind[group.at]) > static_cast<float>(nav::LegKind::none);
  const Mask content = either(there, makes_progress(group, patience));
  group.mark_progress(both(has_leg, content));
  const Mask idles = both(has_leg, !content);
  const Lanes idle = load(group.column(idle_key)) + 1.0F;
  const Mask stuck = both(idles, idle >= patience * group.job.settings.rate);
  store_where(idles, select(stuck, 0.0F, idle), group.column(idle_key));
  return stuck;
}

void find_legs(const LegsJob& job) {
  const WayFollowing following(job);
  const nav::FlowView* const flows = following.flows();
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    store(Lanes(0.0F), &job.legs.kind[at]);
    store(zero<Lanes, 3>(), job.legs.offset, at);
    Mask who = load(&job.weights[at]) > 0.0F;
    if (!any(who)) continue;
    const Followers group{job, at};
    begin_trips(group, who);
    if (flows != nullptr)
      who = both(who, !follow_flows(group, *flows, following.rules().flow_leg, who));
    std::array<float, lane_count> there{};
    for_each_lane(who,
                  [&](std::size_t lane) { there[lane] = following.find_leg(at + lane) ? 1 : 0; });
    const Mask stuck = watch_progress(group, load(there.data()) > 0.0F,
                                      job.behaviour.as<behaviours::Navigate>().patience);
    for_each_lane(stuck, [&](std::size_t lane) { following.get_stuck(at + lane); });
  }
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::find_legs(const LegsJob& job) { VELD_DISPATCH(job.simd, find_legs)(job); }
#endif
