// What of following a way can be done for a vector of agents: following a flow, and watching for
// progress.
#include "sim/navigation/legs.hpp"

#include "nav/flow/flow_way.hpp"
#include "sim/bodies/tile.hpp"
#include "sim/navigation/way_following.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/navigation/legs.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

using behaviours::anchor_key, behaviours::flags_key, behaviours::idle_key, behaviours::is_stuck,
    behaviours::trip_key;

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
  // An order goes on through any change of state.
  const bool obeys = group.job.state >= group.job.species.states.size();
  const Lanes trip =
      obeys ? Lanes(behaviours::trip_of_an_order) : to_real((entered & ((1U << 23U) - 1)) + 1U);
  const Mask fresh = both(who, load(group.column(trip_key)) != trip);
  if (!any(fresh)) return;
  store_where(fresh, trip, group.column(trip_key));
  store_where(fresh, 0.0F, group.column(flags_key));
  for (const std::uint32_t key : {behaviours::target_key, behaviours::detour_wait_key})
    store_where(fresh, 0.0F, group.job.errand_column(key) + group.at);
  if (const auto key = group.job.species.avoidance_key)
    store_where(fresh, 0.0F, group.job.blackboard(*key + rest_key) + group.at);
  group.mark_progress(fresh);
}

Mask is_paced(const Followers& group, Mask who) {
  std::array<float, lane_count> paced{};
  for_each_lane(who, [&](std::size_t lane) {
    const std::uint32_t index = group.job.herd.index[group.job.first + group.at + lane];
    paced[lane] = group.job.navigator.pacings.of(index) ? 1 : 0;
  });
  return load(paced.data()) > 0.0F;
}

/// Gives a leg to those who are in mid-flow with nothing to be told, and returns them.
Mask follow_flows(const Followers& group, const nav::PagedFlows& flows, float flow_leg, Mask who) {
  const nav::FlowCell<Lanes> cell(flows, {{group.position(0), group.position(1)}});
  const Vecs<2> flow = cell.flow();
  const Mask flows_on = dot(flow, flow) > 0.0F;
  const Lanes straight_to(
      hn::ConvertTo(floats, hn::GatherIndex(integers, &flows.flows[0].straight_to,
                                            hn::BitCast(integers, cell.start().raw))));
  if (const auto key = group.job.species.avoidance_key)
    who = both(who, load(group.job.blackboard(*key + rest_key) + group.at) <= 0.0F);
  if (!group.job.navigator.pacings.empty()) who = both(who, !is_paced(group, who));
  const Mask flowing =
      both(both(who, group.other_flags() == 0.0F), both(straight_to < 0.0F, flows_on));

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
  if (!job.body.on_tiles) return far;
  return either(far, load(&job.herd.body_numbers[TileBody::remaining][job.first + group.at]) >=
                         TileBody::finished);
}

/// One that waits its turn in a crowd at its goal is more patient, as it will soon stop against the
/// others.
Lanes patience_of(const Followers& group, float patience) {
  const LegsJob& job = group.job;
  if (!job.species.avoidance_key) return patience;
  const auto kept = [&](std::uint32_t key) {
    return job.blackboard(*job.species.avoidance_key + key) + group.at;
  };
  const Mask waits = both(load(&job.legs.kind[group.at]) > static_cast<float>(nav::LegKind::corner),
                          both(load(kept(waited_key)) > 0.0F, load(kept(blocked_key)) == 0.0F));
  const Lanes seconds =
      length(load<3>(job.legs.offset, group.at)) * 2.5F / max(load(&job.speeds[group.at]), tiny);
  return patience + select_or_zero(waits, min(seconds, 4 * patience));
}

/// Those who are under way ask for a detour if one who stands has held them up for a while, or an
/// obstacle has.
void ask_for_detours(const Followers& group, Mask under_way, Lanes idle_seconds) {
  const LegsJob& job = group.job;
  float* const wait = job.errand_column(behaviours::detour_wait_key) + group.at;
  store_where(under_way, max(load(wait) - to_real(job.steps), 0.0F), wait);
  Mask asks = idle_seconds >= (job.around.has_obstacles() ? 1 : infinity);
  if (const auto key = job.species.avoidance_key) {
    asks = either(asks, load(job.blackboard(*key + blocked_key) + group.at) >= 0.4F);
  }
  float* const flags = group.column(flags_key);
  constexpr std::uint32_t bit = behaviours::wants_detour;
  store_where(both(both(under_way, asks), load(wait) == 0.0F),
              to_real((to_word(load(flags)) & ~bit) + bit), flags);
}

/// Returns those whose patience has run out. Those who are `there` need get no farther.
Mask watch_progress(const Followers& group, Mask there, bool takes_detours) {
  const float patience = group.job.navigate().patience;
  const float rate = group.job.settings.rate;
  const Mask has_leg =
      load(&group.job.legs.kind[group.at]) > static_cast<float>(nav::LegKind::none);
  const Mask content = either(there, makes_progress(group, patience));
  group.mark_progress(both(has_leg, content));
  const Mask idles = both(has_leg, !content);
  const Lanes idle = load(group.column(idle_key)) + to_real(group.job.steps);
  if (takes_detours) ask_for_detours(group, both(has_leg, !there), idle / rate);
  Mask stuck = both(idles, idle >= patience * rate);
  if (any(stuck)) stuck = both(stuck, idle >= patience_of(group, patience) * rate);
  store_where(idles, select(stuck, 0.0F, idle), group.column(idle_key));
  return stuck;
}

/// Plans are in the order of the ids and not of the rows, so they are seldom in the cache.
void prefetch_plans(const LegsJob& job, std::size_t first) {
  const Planner& planner = job.navigator.planner;
  for (std::size_t at = first; at < std::min(first + lane_count, job.count); ++at) {
    const std::uint32_t index = job.herd.index[job.first + at];
    if (!planner.has_plan(index)) continue;
    hwy::Prefetch(&planner.plan(index).from);
    hwy::Prefetch(&planner.plan(index).sought);
    hwy::Prefetch(&planner.plan(index).route.revision);
    hwy::Prefetch(&planner.plan(index).looked);
  }
}

void find_legs(const LegsJob& job) {
  const WayFollowing following(job);
  const nav::PagedFlows* const flows = following.flows();
  const std::optional<float> player = following.player_of_flows();
  for (std::size_t at = 0; at < job.count; at += lane_count) {
    store(Lanes(0.0F), &job.legs.kind[at]);
    store(zero<Lanes, 3>(), job.legs.offset, at);
    Mask who = load(&job.weights[at]) > 0.0F;
    if (!any(who)) continue;
    const Followers group{job, at};
    begin_trips(group, who);
    if (flows != nullptr) {
      const Mask shares =
          player
              ? load(&job.percepts.readings[job.behaviour.sense.value_or(0)].nearest_index[at]) ==
                    *player
              : who;
      who = both(who, !follow_flows(group, *flows, following.rules().flow_leg, both(who, shares)));
    }
    if (any(who)) prefetch_plans(job, at);
    std::array<float, lane_count> there{};
    for_each_lane(who,
                  [&](std::size_t lane) { there[lane] = following.find_leg(at + lane) ? 1 : 0; });
    const Mask stuck = watch_progress(group, load(there.data()) > 0.0F, following.takes_detours());
    for_each_lane(stuck, [&](std::size_t lane) { following.get_stuck(at + lane); });
  }
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::find_legs(const LegsJob& job) { VELD_DISPATCH(job.simd, find_legs)(job); }
#endif
