#include "base/random.hpp"
#include "nav/level.hpp"
#include "nav/mesh/graph.hpp"
#include "nav/mesh/stored.hpp"

namespace veld::nav {
namespace {

/// Each agent has its own, so that a crowd uses the width of a corridor.
float margin_of(const Follower& self) {
  return 0.25F * self.rules.radius + self.rules.spread * random_share(random_word(1U, self.index));
}

WayLeg leg_of(const Follower& self, const MeshHeading& heading, WayLeg::Outlook outlook) {
  const Point offset = to_point(heading.direction);
  if (heading.aim == MeshAim::goal) return {LegKind::end, offset * heading.distance, outlook};
  const float stride = self.rules.stride;
  if (heading.aim == MeshAim::link && heading.distance <= max(self.rules.radius, stride)) {
    return {LegKind::end, {}, WayLeg::Outlook::unknown, heading.link, heading.landing};
  }
  // On the very corner, the leg still has to point the way.
  return {LegKind::corner, offset * max(heading.distance, stride / 16), outlook};
}

/// The leg to the target if it is a straight walk over the cheapest ground, and else none.
WayLeg straight_leg(const NavMesh& mesh, const Follower& self) {
  const MeshRay ray = mesh.cast(self.spot, to_vec3(self.goal));
  const Point short_by = self.goal - to_point(ray.end.position);
  const int up = self.rules.level_axis;
  if (length(level(short_by, up)) > self.rules.radius + 0.01F ||
      abs(short_by[up]) >= mesh.graph().height ||
      ray.dearest > max(mesh.graph().cheapest, mesh.area_at(self.spot).cost)) {
    return {};
  }
  return {self.last_leg(), to_point(ray.end.position) - self.position, WayLeg::Outlook::reaches};
}

/// Whether a goal is out of reach from the nearest spot to it. One that stands against a wall is
/// not.
bool is_off(const NavMesh& mesh, const Follower& self, Vec3 nearest) {
  const Point offset = self.goal - to_point(nearest);
  const int up = self.rules.level_axis;
  return abs(offset[up]) > mesh.graph().height ||
         length(level(offset, up)) > 2 * self.rules.radius + self.rules.within;
}

/// A goal that stays in the route's last polygon takes no new search.
void aim_route(const NavMesh& mesh, const Follower& self, Plan& plan) {
  if (plan.looked && self.goal.parts == plan.goal.parts) return;
  plan.looked = true;
  plan.goal = self.goal;
  plan.to = mesh.nearest(to_vec3(self.goal));
  plan.goal_is_off = is_off(mesh, self, plan.to.position);
  if (plan.known && plan.reaches && plan.to.polygon == plan.sought.polygon) {
    plan.route.end = plan.sought.position = plan.to.position;
  }
}

/// `heading_at(spot)` tells the way on from a spot.
template <class HeadingAt>
void trace_headings(const NavMesh& mesh, MeshSpot spot, float least_leg,
                    const HeadingAt& heading_at, const WayTracer& line) {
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
  MeshGoalField(const NavMesh& mesh, std::optional<float> away)
      : mesh_(mesh), away_(away), field_(mesh) {}

  void start(std::span<const Vec3> goals) override {
    spots_.clear();
    for (const Vec3 goal : goals) spots_.push_back(mesh_.nearest(goal));
    away_ ? field_.flee(spots_, *away_) : field_.seek(spots_);
  }
  std::int64_t run(std::int64_t budget) override {
    return static_cast<std::int64_t>(field_.advance(static_cast<std::size_t>(budget)));
  }
  [[nodiscard]] bool done() const override { return field_.done(); }

  [[nodiscard]] WayLeg follow(const Follower& self, MeshCursor& cursor) const override {
    if (!away_ && self.is_near_target()) {
      const WayLeg straight = straight_leg(mesh_, self);
      if (straight.kind != LegKind::none) return straight;
    }
    const MeshHeading heading = field_.follow(cursor, self.spot, margin_of(self));
    if (heading.aim == MeshAim::none) return {LegKind::end, {}, WayLeg::Outlook::no_way};
    if (heading.aim != MeshAim::goal || !self.rules.has_target || away_ ||
        !is_off(mesh_, self, heading.point)) {
      return leg_of(self, heading, WayLeg::Outlook::reaches);
    }
    // The field leads to where the target only was, or else the target is off the mesh.
    const bool off =
        heading.distance <= self.rules.within &&
        length(to_point(mesh_.nearest(to_vec3(self.goal)).position - heading.point)) < 0.1F;
    return leg_of(self, heading, off ? WayLeg::Outlook::no_way : WayLeg::Outlook::unknown);
  }

  void trace(const MeshSpot& from, float margin, const WayTracer& line) const override {
    MeshCursor cursor;
    const auto heading_at = [&](const MeshSpot& spot) {
      cursor.glance = {};
      return field_.follow(cursor, spot, margin);
    };
    trace_headings(mesh_, from, margin, heading_at, line);
  }

  void transfer(Archive& archive, bool /*shown*/, const Array<Vec3>* /*goals*/) override {
    field_.transfer(archive);
  }

 private:
  const NavMesh& mesh_;
  std::optional<float> away_;
  MeshField field_;
  Array<MeshSpot> spots_;
};

class MeshLevel final : public Level {
 public:
  MeshLevel(const Space& space, std::shared_ptr<const NavMesh> mesh, bool has_ways)
      : Level(space),
        mesh_(std::move(mesh)),
        search_(has_ways ? std::make_unique<MeshSearch>(*mesh_) : nullptr) {}

  [[nodiscard]] MeshSpot nearest(Point point) const override {
    return mesh_->nearest(to_vec3(point));
  }
  [[nodiscard]] Move move(const MeshSpot& from, Point way) const override {
    return {mesh_->move(from, to_vec3(way))};
  }
  [[nodiscard]] std::span<const MeshWall> edges_near(const MeshSpot& spot, float reach,
                                                     std::span<MeshWall> room) const override {
    return mesh_->walls_near(spot, reach, room);
  }

  [[nodiscard]] bool blocks_sight() const override { return true; }
  [[nodiscard]] bool sees(const MeshSpot& eye, const MeshSpot& other) const override {
    return mesh_->visible(eye, other.polygon != no_index ? other : mesh_->nearest(other.position));
  }
  /// One who is off the mesh is taken for the nearest spot on it, which may be outside the box.
  [[nodiscard]] bool hides_all(const MeshSpot& eye, const Bounds& box, std::uint32_t /*count*/,
                               bool on_polygons) const override {
    return on_polygons &&
           navmesh::is_behind_an_edge(mesh_->graph(), eye, to_vec3(box.low), to_vec3(box.high));
  }
  [[nodiscard]] bool hides_none(const Bounds& /*box*/, std::uint32_t /*count*/) const override {
    return false;
  }

  [[nodiscard]] bool has_ways() const override { return search_ != nullptr; }
  [[nodiscard]] std::uint64_t version() const override { return mesh_->revision(); }

  std::int64_t start_search(WaySearch& /*search*/, const Plan& plan,
                            const Sightlines& /*lines*/) override {
    search_->start(plan.from, plan.to);
    return 0;
  }
  std::int64_t run_search(WaySearch& /*search*/, std::int64_t budget) override {
    return static_cast<std::int64_t>(search_->advance(static_cast<std::size_t>(budget)));
  }
  [[nodiscard]] bool search_is_done(const WaySearch& /*search*/) const override {
    return search_->done();
  }

  void write_way(const WaySearch& /*search*/, Plan& plan) const override {
    plan.version = version();  // a change starts the search again
    plan.reaches = search_->reaches_goal();
    plan.route = search_->route();
  }

  [[nodiscard]] WayLeg follow(const Follower& self, Plan& plan) const override {
    plan.from = self.spot;
    aim_route(*mesh_, self, plan);
    const bool outdated = !plan.known || plan.version != version() ||
                          plan.to.polygon != plan.sought.polygon ||
                          length(to_point(plan.to.position - plan.sought.position)) > 1;
    const MeshHeading heading =
        plan.known ? veld::follow(*mesh_, plan.route, plan.from, margin_of(self)) : MeshHeading{};
    plan.wanted = plan.wanted || outdated || heading.stale;
    if (outdated) {
      const WayLeg straight = straight_leg(*mesh_, self);
      if (straight.kind != LegKind::none) return straight;
    }
    if (heading.aim == MeshAim::none) return {};
    if (outdated) return leg_of(self, heading, WayLeg::Outlook::unknown);
    const bool reaches = plan.reaches && !plan.goal_is_off;
    WayLeg leg =
        leg_of(self, heading, reaches ? WayLeg::Outlook::reaches : WayLeg::Outlook::no_way);
    if (heading.aim == MeshAim::goal && reaches) leg.kind = self.last_leg();
    return leg;
  }

  [[nodiscard]] std::unique_ptr<GoalField> make_field(std::optional<float> away) const override {
    return std::make_unique<MeshGoalField>(*mesh_, away);
  }

  void trace(const Plan& plan, const MeshSpot& from, float margin,
             const WayTracer& line) const override {
    MeshRoute route = plan.route;
    const auto heading_at = [&](const MeshSpot& spot) {
      route.glance = {};
      return veld::follow(*mesh_, route, spot, margin);
    };
    if (plan.known) trace_headings(*mesh_, from, margin, heading_at, line);
  }

  void transfer_way(Archive& archive, Plan& plan) const override {
    archive(plan.route);
    if (!archive.validates()) return;
    archive.require(!plan.wanted || is_on(mesh_->graph(), plan.from), "a plan's start");
    archive.require(!(plan.wanted || plan.looked) || is_on(mesh_->graph(), plan.to),
                    "a plan's goal");
  }
  void transfer_search(Archive& archive, WaySearch& /*search*/) override {
    search_->transfer(archive);
  }

 private:
  std::shared_ptr<const NavMesh> mesh_;
  std::unique_ptr<MeshSearch> search_;
};

}  // namespace

std::shared_ptr<Level> make_mesh_level(const Space& space, std::shared_ptr<const NavMesh> mesh,
                                       bool has_ways) {
  return std::make_shared<MeshLevel>(space, std::move(mesh), has_ways);
}

}  // namespace veld::nav
