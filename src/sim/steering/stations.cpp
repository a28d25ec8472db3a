#include "behaviours/navigate.hpp"
#include "sim/navigation/traveller.hpp"
#include "sim/steering/per_agent.hpp"

namespace veld {
namespace {

/// A place beside a leader is on the leader's side of every wall.
Point in_reach_of(Point anchor, Point station, const Surroundings& around) {
  if (station.parts == anchor.parts) return station;
  const MeshSpot from =
      around.level.mesh() != nullptr ? around.level.nearest(anchor) : MeshSpot{to_vec3(anchor)};
  const nav::Walk walk = around.walk(from, station - anchor);
  const Point end = to_point(walk.end.position);
  if (!walk.blocked) return end;
  // It goes round a small obstacle or a wall's end, if a step to the side would clear that.
  const Point aside =
      left_of(station - anchor, up_axis(around.level.space())) * (length(station - anchor) / 3);
  for (const float side : {1.0F, -1.0F}) {
    const nav::Walk out = around.walk(from, (station - anchor) * 0.5F + aside * side);
    if (out.blocked) continue;
    const nav::Walk back = around.walk(out.end, (station - anchor) * 0.5F - aside * side);
    if (!back.blocked) return to_point(back.end.position);
  }
  return end;
}

}  // namespace

void find_way_to_station(const SteerJob& job, std::uint32_t state, std::size_t at, std::size_t lane,
                         Stations& stations) {
  const WayJob way_job{job, job.around, job.steering.speed, job.navigator, job.outbox};
  const nav::FollowRules rules =
      follow_rules_of(way_job, job.body.radius, 3 * job.body.radius, true);
  const Point position = job.position(at + lane);
  const auto point_at = [&](const LanePoints& points) {
    return position + Point{{points[0][lane], points[1][lane], points[2][lane]}};
  };
  const Point goal = in_reach_of(point_at(stations.anchor), point_at(stations.offset), job.around);

  Traveller traveller(way_job, at + lane);
  nav::WayLeg leg{nav::LegKind::target, level(goal - position, job.level_axis())};
  const nav::Walk walk = job.around.walk(traveller.spot(), leg.offset);
  const Point missed = goal - to_point(walk.end.position);
  const bool is_straight = (!walk.blocked || length(missed) <= rules.radius / 2) &&
                           (!job.on_mesh() || abs(missed[job.up()]) < job.body.height);
  if (behaviours::navigate_of(job.species.steering(state)) != nullptr) {
    stations.is_cut_off[lane] = is_straight ? 0 : 1;
  } else if (!is_straight && !traveller.is_crossing()) {
    const nav::WayLeg planned = traveller.by_plan(traveller.follower(rules, goal));
    if (planned.link != no_index) traveller.begin_crossing(planned);
    if (planned.kind != nav::LegKind::none) leg = planned;
  } else {
    traveller.drop_plan();
  }
  stations.is_corner[lane] = leg.kind == nav::LegKind::corner ? 1 : 0;
  for (int axis = 0; axis < 3; ++axis)
    stations.offset[axis][lane] = level(leg.offset, job.level_axis())[axis];
}

}  // namespace veld
