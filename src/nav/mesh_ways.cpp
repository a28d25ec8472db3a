#include "nav/mesh_ways.hpp"

#include "base/random.hpp"
#include "nav/mesh/graph.hpp"
#include "nav/mesh/stored.hpp"

namespace veld::nav {
namespace {

/// Each agent has its own, so that a crowd uses the width of a corridor.
float margin_of(const Follower& self) {
  return 0.25F * self.rules.radius + self.rules.spread * random_share(random_word(1U, self.index));
}

WayLeg leg_of(const MeshWays& level, const Follower& self, const MeshHeading& heading,
              WayLeg::Outlook outlook) {
  if (heading.aim == MeshAim::goal) {
    const bool runs_on = outlook != WayLeg::Outlook::no_way && level.runs_on_to(self.goal);
    const Point end = runs_on ? self.goal : to_point(heading.point);
    return {LegKind::end, veld::level(end - self.position, up_axis(level.space())), outlook};
  }
  const float stride = self.rules.stride;
  if (heading.aim == MeshAim::link && heading.distance <= max(self.rules.radius, stride)) {
    return {LegKind::end,
            {},
            WayLeg::Outlook::unknown,
            heading.link,
            to_point(heading.landing.position)};
  }
  if (level.runs_on_to(self.position))
    return {LegKind::corner, to_point(heading.point) - self.position, outlook};
  // On the very corner, the leg still has to point the way.
  return {LegKind::corner, to_point(heading.direction) * max(heading.distance, stride / 16),
          outlook};
}

/// How far over the ground a goal still counts as on it. One who jumps is in reach.
float headroom(const NavMesh& mesh) { return 2 * mesh.graph().height; }

/// The leg to the target if it is a straight walk over the cheapest ground, and else none.
WayLeg straight_leg(const MeshWays& level, const Follower& self) {
  if (level.passes_by(self.position, self.goal))
    return {self.last_leg(), self.goal - self.position, WayLeg::Outlook::reaches};
  const NavMesh& mesh = level.ways();
  const MeshRay ray = mesh.cast(self.spot, to_vec3(self.goal));
  const Point short_by = self.goal - to_point(ray.end.position);
  const int up = up_axis(level.space());
  if (length(veld::level(short_by, up)) > self.rules.radius + 0.01F ||
      abs(short_by[up]) >= headroom(mesh) ||
      ray.dearest > max(mesh.graph().cheapest, mesh.area_at(self.spot).cost)) {
    return {};
  }
  // It may be on a ledge or a floor above, or behind a thin wall.
  if (ray.blocked || abs(short_by[up]) > mesh.graph().climb) {
    const Point apart = to_point(level.goal_for(self.goal).spot.position - ray.end.position);
    if (abs(apart[up]) > mesh.graph().climb || length(apart) > 2 * self.rules.radius + 0.01F)
      return {};
  }
  return {self.last_leg(), to_point(ray.end.position) - self.position, WayLeg::Outlook::reaches};
}

/// Whether a goal is out of reach from the end of its way. One that stands against a wall is not.
bool is_off(const MeshWays::Goal& goal, const Follower& self) {
  return goal.gap > 2 * self.rules.radius + self.rules.within;
}

/// A goal that stays in the route's last polygon takes no new search.
void aim_route(const MeshWays& level, const Follower& self, Plan& plan) {
  if (plan.looked && self.goal.parts == plan.goal.parts) return;
  const MeshWays::Goal goal = level.goal_for(self.goal);
  plan.looked = true;
  plan.goal = self.goal;
  plan.to = goal.spot;
  plan.goal_is_off = is_off(goal, self);
  if (plan.known && plan.reaches && plan.to.polygon == plan.sought.polygon) {
    plan.route.end = plan.sought.position = plan.to.position;
  }
}

/// `heading_at(spot)` tells the way on from a spot.
template <class HeadingAt>
void trace_headings(const MeshWays& level, Point from, float least_leg, const HeadingAt& heading_at,
                    const WayTracer& line) {
  const NavMesh& mesh = level.ways();
  MeshSpot spot = level.goal_for(from).spot;
  for (int leg = 0; leg < most_traced_legs; ++leg) {
    const MeshHeading heading = heading_at(spot);
    if (heading.aim == MeshAim::none) return;
    if (heading.aim == MeshAim::corner) {
      const MeshSpot next = mesh.move(spot, heading.direction * max(heading.distance, least_leg));
      line(to_point(spot.position), to_point(next.position));
      spot = next;
      continue;
    }
    line(to_point(spot.position), to_point(heading.point));
    if (heading.aim == MeshAim::goal) return;
    spot = heading.landing;
    line(to_point(heading.point), to_point(spot.position));
  }
}

class MeshGoalField final : public GoalField {
 public:
  MeshGoalField(const MeshWays& level, std::optional<float> away)
      : level_(level), away_(away), field_(level.ways()) {}

  void start(std::span<const Vec3> goals, const Sightlines& /*lines*/) override {
    spots_.clear();
    for (const Vec3 goal : goals) level_.add_goals(to_point(goal), spots_);
    field_.forget_order();
    away_ ? field_.flee(spots_, *away_) : field_.seek(spots_);
  }
  /// It stops when one field is finished, though the mesh may have changed since that was begun.
  std::int64_t run(std::int64_t budget) override {
    auto spent = static_cast<std::int64_t>(field_.advance(1));
    for (; spent < budget && !done(); ++spent) field_.advance(1);
    return spent;
  }
  [[nodiscard]] bool done() const override { return field_.between_fields(); }

  [[nodiscard]] WayLeg follow(const Follower& agent, MeshCursor& cursor) const override {
    const Follower self = level_.on_ways(agent);
    if (!away_ && (self.is_near_target() || level_.passes_by(self.position, self.goal))) {
      const WayLeg straight = straight_leg(level_, self);
      if (straight.kind != LegKind::none) return straight;
    }
    const MeshHeading heading = field_.follow(cursor, self.spot, margin_of(self));
    if (heading.aim == MeshAim::none) return {LegKind::end, {}, WayLeg::Outlook::no_way};
    const bool at_end = heading.aim == MeshAim::goal && !away_ &&
                        heading.distance <= 2 * self.rules.within + 4 * self.rules.radius;
    return leg_of(level_, self, heading,
                  at_end ? outlook_at(self, heading.point) : WayLeg::Outlook::reaches);
  }

  void trace(const MeshSpot& from, float margin, const WayTracer& line) const override {
    MeshCursor cursor;
    const auto heading_at = [&](const MeshSpot& spot) {
      cursor.glance = {};
      return field_.follow(cursor, spot, margin);
    };
    trace_headings(level_, to_point(from.position), margin, heading_at, line);
  }

  void transfer(Archive& archive, bool shown, bool /*under_way*/) override {
    field_.transfer(archive, shown);
  }

 private:
  /// The field may lead to where the target only was, or the goal may be off the mesh.
  [[nodiscard]] WayLeg::Outlook outlook_at(const Follower& self, Vec3 end) const {
    const Point image = nearest_image(self.goal, to_point(end), level_.space());
    if (length(image - to_point(end)) <= self.rules.within) return WayLeg::Outlook::reaches;
    const MeshWays::Goal goal = level_.goal_for(image);
    if (length(to_point(goal.spot.position - end)) > self.rules.within + 0.1F)
      return WayLeg::Outlook::unknown;
    return is_off(goal, self) ? WayLeg::Outlook::no_way : WayLeg::Outlook::reaches;
  }

  const MeshWays& level_;
  std::optional<float> away_;
  MeshField field_;
  Array<MeshSpot> spots_;
};

}  // namespace

bool MeshWays::use(navmesh::SharedMesh mesh) {
  if (mesh == ways_) return false;
  search_ = mesh ? std::make_unique<MeshSearch>(*mesh) : nullptr;
  ways_ = std::move(mesh);
  return true;
}

MeshSpot MeshWays::locate(Point point, std::uint32_t& last) const {
  const navmesh::Graph& graph = ways_->graph();
  const navmesh::Point2 in_plan = navmesh::plan_of(to_vec3(point), graph.up);
  if (last < graph.polygons.size() && holds(graph, last, in_plan)) {
    const MeshSpot spot = spot_at(graph, last, in_plan);
    if (length(to_point(spot.position) - point) <= graph.climb) return spot;
  }
  const MeshSpot spot = ways_->nearest(to_vec3(point));
  last = spot.polygon;
  return spot;
}

bool MeshWays::is_cut_off(const Follower& self) const {
  const Follower agent = on_ways(self);
  const Goal goal = goal_for(agent.goal);
  return space().edges != Edges::wrap &&
         (is_off(goal, agent) || !ways_->reachable(agent.spot, goal.spot));
}

bool MeshWays::find_way(const Follower& self, WayFinder& finder) const {
  return has_ways() ? find_route(on_ways(self), finder) : Level::find_way(self, finder);
}

bool MeshWays::find_route(const Follower& self, WayFinder& finder) const {
  if (passes_by(self.position, self.goal)) return Level::find_way(self, finder);
  std::erase_if(finder.on_meshes, [](const WayFinder::OnMesh& one) { return one.mesh.expired(); });
  auto own = std::ranges::find_if(
      finder.on_meshes, [&](const WayFinder::OnMesh& one) { return one.mesh.lock() == ways_; });
  if (own == finder.on_meshes.end())
    own = finder.on_meshes.insert(own, {ways_, MeshSearch(*ways_)});

  const Goal goal = goal_for(self.goal);
  own->search.find(self.spot, goal.spot);
  own->search.corners(finder.corners);
  const bool reaches = own->search.reaches_goal() && !is_off(goal, self);
  if (runs_on_to(self.position)) finder.corners.front() = to_vec3(self.position);
  if (reaches && runs_on_to(self.goal) && finder.corners.size() > 1) finder.corners.pop_back();
  if (reaches && runs_on_to(self.goal)) finder.add_corner(self.goal);
  return reaches;
}

bool MeshWays::reaches(const Follower& self, WayFinder& finder) const {
  return has_ways() && space().edges != Edges::wrap ? !is_cut_off(self) : find_way(self, finder);
}

std::int64_t MeshWays::start_search(WaySearch& /*search*/, const Plan& plan,
                                    const Sightlines& /*lines*/) {
  search_->start(plan.from, plan.to);
  return 0;
}

std::int64_t MeshWays::run_search(WaySearch& /*search*/, std::int64_t budget) {
  return static_cast<std::int64_t>(search_->advance(static_cast<std::size_t>(budget)));
}

bool MeshWays::search_is_done(const WaySearch& /*search*/) const { return search_->done(); }

void MeshWays::write_way(const WaySearch& /*search*/, Plan& plan) const {
  plan.version = version();  // a change starts the search again
  plan.reaches = search_->reaches_goal();
  plan.route = search_->route();
}

WayLeg MeshWays::follow(const Follower& self, Plan& plan) const {
  return follow_route(on_ways(self), plan);
}

WayLeg MeshWays::follow_route(const Follower& self, Plan& plan) const {
  plan.from = self.spot;
  aim_route(*this, self, plan);
  const bool is_for_goal = plan.known && plan.to.polygon == plan.sought.polygon &&
                           length(to_point(plan.to.position - plan.sought.position)) <= 1;
  const bool outdated = !is_for_goal || plan.version != version();
  const MeshHeading heading =
      plan.known ? veld::follow(*ways_, plan.route, plan.from, margin_of(self)) : MeshHeading{};
  plan.wanted = plan.wanted || outdated || heading.stale;
  if (outdated || heading.aim == MeshAim::none || passes_by(self.position, self.goal)) {
    const WayLeg straight = straight_leg(*this, self);
    if (straight.kind != LegKind::none) return straight;
  }
  if (heading.aim == MeshAim::none) return {};
  const bool reaches = plan.reaches && !plan.goal_is_off;
  if (!is_for_goal || (outdated && !reaches && !is_cut_off(self)))
    return leg_of(*this, self, heading, WayLeg::Outlook::unknown);
  WayLeg leg =
      leg_of(*this, self, heading, reaches ? WayLeg::Outlook::reaches : WayLeg::Outlook::no_way);
  if (heading.aim == MeshAim::goal && reaches) leg.kind = self.last_leg();
  return leg;
}

std::unique_ptr<GoalField> MeshWays::make_field(std::optional<float> away) const {
  return ways_ ? std::make_unique<MeshGoalField>(*this, away) : nullptr;
}

void MeshWays::trace(const Plan& plan, const MeshSpot& from, float margin,
                     const WayTracer& line) const {
  MeshRoute route = plan.route;
  const auto heading_at = [&](const MeshSpot& spot) {
    route.glance = {};
    return veld::follow(*ways_, route, spot, margin);
  };
  if (plan.known) trace_headings(*this, to_point(from.position), margin, heading_at, line);
}

void MeshWays::transfer_way(Archive& archive, Plan& plan) const {
  archive(plan.route);
  if (!archive.validates()) return;
  const auto is_on_ways = [&](const MeshSpot& spot) {
    return ways_ && is_on(ways_->graph(), spot);
  };
  archive.require(!plan.wanted || is_on_ways(plan.from), "a plan's start");
  archive.require(!(plan.wanted || plan.looked) || is_on_ways(plan.to), "a plan's goal");
}

void MeshWays::transfer_search(Archive& archive, WaySearch& /*search*/) {
  archive.require(has_ways(), "a search");
  search_->transfer(archive);
}

}  // namespace veld::nav
