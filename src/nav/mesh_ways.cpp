#include "nav/mesh_ways.hpp"

#include "base/random.hpp"
#include "nav/mesh/filter.hpp"
#include "nav/mesh/stored.hpp"

namespace veld::nav {
namespace {

/// Each agent has its own, so that a crowd uses the width of a corridor.
float margin_of(const Follower& self) {
  return 0.25F * self.rules.radius + self.rules.spread * random_share(random_word(1U, self.index));
}

WayLeg leg_of(const MeshWays& level, const Follower& self, const MeshHeading& heading,
              WayLeg::Outlook outlook, LegKind last = LegKind::end) {
  if (heading.aim == MeshAim::goal) {
    const bool runs_on = outlook != WayLeg::Outlook::no_way && level.runs_on_to(self.goal);
    const Point end = runs_on ? self.goal : to_point(heading.point);
    return {last, veld::level(end - self.position, up_axis(level.space())), outlook};
  }
  const float stride = self.rules.stride;
  if (heading.aim == MeshAim::link && heading.distance <= max(self.rules.radius, stride)) {
    return {LegKind::end,
            {},
            WayLeg::Outlook::unknown,
            heading.link,
            to_point(heading.landing.position),
            heading.link};
  }
  if (heading.aim == MeshAim::link) {
    return {.kind = LegKind::corner,
            .offset = to_point(heading.direction) * heading.distance,
            .outlook = outlook,
            .landing = to_point(heading.landing.position),
            .link_ahead = heading.link};
  }
  if (level.runs_on_to(self.position))
    return {LegKind::corner, to_point(heading.point) - self.position, outlook};
  // On the very corner, the leg still has to point the way.
  return {LegKind::corner, to_point(heading.direction) * max(heading.distance, stride / 16),
          outlook};
}

bool is_in_last_polygon(const NavMesh& mesh, const MeshRoute& route, const MeshSpot& spot) {
  return route.polygon == spot.polygon && route.hops == 0 && route.partial == 0 &&
         mesh.graph().polygons[spot.polygon].laid <= route.revision;
}

MeshHeading heading_on(const NavMesh& mesh, Plan& plan, const Follower& self) {
  if (!plan.known) return {};
  return veld::follow(mesh, plan.route, self.spot, margin_of(self));
}

/// How far over the ground a goal still counts as on it. One who jumps is in reach.
float headroom(const NavMesh& mesh) { return 2 * mesh.graph().height; }

/// The leg to the target if it is a straight walk over the cheapest ground, and else none.
WayLeg straight_leg(const MeshWays& level, const Follower& self) {
  if (level.passes_by(self.position, self.goal))
    return {self.last_leg(), self.goal - self.position, WayLeg::Outlook::reaches};
  const NavMesh& mesh = level.ways();
  const navmesh::GraphView view(mesh);
  const MeshRay ray = mesh.cast(self.spot, to_vec3(self.goal));
  const Point short_by = self.goal - to_point(ray.end.position);
  const int up = up_axis(level.space());
  if (length(veld::level(short_by, up)) > self.rules.radius + 0.01F ||
      abs(short_by[up]) >= headroom(mesh) ||
      ray.dearest > max(view.cheapest(), view.cost_of(self.spot.polygon))) {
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
void trace_headings(const MeshWays& level, const MeshSpot& from, float least_leg,
                    const HeadingAt& heading_at, const WayTracer& line) {
  const NavMesh& mesh = level.ways();
  const bool is_on_ways = level.mesh() == &mesh && from.polygon != no_index;
  MeshSpot spot = is_on_ways ? from : level.goal_for(to_point(from.position)).spot;
  for (int leg = 0; leg < most_traced_legs && spot.polygon != no_index; ++leg) {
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

}  // namespace

class MeshGoalField final : public GoalField {
 public:
  MeshGoalField(const MeshWays& level, std::optional<float> away)
      : level_(level), away_(away), mesh_(level.ways_), field_(*mesh_) {
    level_.fields_.push_back(this);
  }
  MeshGoalField(const MeshGoalField&) = delete;
  MeshGoalField& operator=(const MeshGoalField&) = delete;
  ~MeshGoalField() override { std::erase(level_.fields_, this); }

  /// What it holds is never followed again, and may not fit the mesh.
  void discard() { is_begun_ = is_shown_ = false; }
  /// To the level's ways. If those are a copy of the last, it goes on there as it was.
  void move_over(bool is_copy) {
    if (!level_.ways_) return;
    MeshField moved(*level_.ways_);
    if (!is_copy) discard();
    if (is_begun_) {
      Bytes bytes;
      Archive written(bytes);
      field_.transfer(written, is_shown_);
      Archive read(bytes, Archive::Origin::own);
      moved.transfer(read, is_shown_);
    }
    field_ = std::move(moved);
    mesh_ = level_.ways_;
  }

  void start(std::span<const Vec3> goals, const Sightlines& /*lines*/) override {
    spots_.clear();
    for (const Vec3 goal : goals) level_.add_goals(to_point(goal), spots_);
    std::erase_if(spots_, [](const MeshSpot& spot) { return spot.polygon == no_index; });
    is_begun_ = true;
    field_.forget_order();
    followers_.clear();
    away_ ? field_.flee(spots_, *away_) : field_.seek(spots_);
  }
  /// Finding each follower takes longer than covering a small mesh does.
  [[nodiscard]] bool needs_followers() const override {
    constexpr std::size_t most_covered_whole = 4096;
    return !away_ && mesh_->graph().polygons.size() > most_covered_whole;
  }
  void add_follower(Point position) override {
    const std::uint32_t last = followers_.empty() ? no_index : followers_.back().polygon;
    std::uint32_t polygon = last;
    const MeshSpot spot = level_.locate(position, polygon);
    if (spot.polygon != last && spot.polygon != no_index) followers_.push_back(spot);
  }
  [[nodiscard]] bool is_whole() const override { return field_.is_whole(); }
  [[nodiscard]] bool leaves_out(Point position) const override {
    std::uint32_t polygon = no_index;
    const MeshSpot spot = level_.locate(position, polygon);
    return spot.polygon != no_index && field_.leaves_out(spot);
  }
  /// It cannot be made again from its goals alone.
  [[nodiscard]] bool stores_inputs() const override { return needs_followers(); }
  /// It stops when one field is finished, though the mesh may have changed since that was begun.
  std::int64_t run(std::int64_t budget) override {
    hand_over_followers();
    auto spent = static_cast<std::int64_t>(field_.advance(1));
    for (; spent < budget && !done(); ++spent) field_.advance(1);
    is_shown_ = is_shown_ || done();
    return spent;
  }
  [[nodiscard]] bool done() const override { return field_.between_fields(); }

  [[nodiscard]] WayLeg follow(const Follower& agent, MeshCursor& cursor) const override {
    if (level_.is_stranded(agent.spot)) return {};
    const Follower self = level_.on_ways(agent);
    if (!away_ && (self.is_near_target() || level_.passes_by(self.position, self.goal))) {
      const WayLeg straight = straight_leg(level_, self);
      if (straight.kind != LegKind::none) return straight;
    }
    const MeshHeading heading = field_.follow(cursor, self.spot, margin_of(self));
    if (heading.aim == MeshAim::none && field_.leaves_out(self.spot)) return {};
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
    trace_headings(level_, from, margin, heading_at, line);
  }

  void transfer(Archive& archive, bool shown, bool /*under_way*/) override {
    archive.reads() ? followers_.clear() : hand_over_followers();
    field_.transfer(archive, shown);
    if (!archive.reads()) return;
    is_begun_ = true;
    is_shown_ = shown;
  }

 private:
  void hand_over_followers() {
    if (!followers_.empty()) field_.seek(spots_, followers_);
    followers_.clear();
  }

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
  navmesh::SharedMesh mesh_;
  MeshField field_;
  Array<MeshSpot> spots_;
  bool is_begun_ = false;
  bool is_shown_ = false;
  Array<MeshSpot> followers_;  // since the start, until the field has them
};

bool MeshWays::use(navmesh::SharedMesh mesh) {
  if (mesh == ways_) return false;
  search_ = mesh ? std::make_unique<MeshSearch>(*mesh) : nullptr;
  ways_ = std::move(mesh);
  for (MeshGoalField* const field : fields_) field->move_over(false);
  return true;
}

void MeshWays::use_restored(const navmesh::SharedMesh& mesh) {
  use(mesh);
  for (MeshGoalField* const field : fields_) field->discard();
}

void MeshWays::use_copy(const navmesh::SharedMesh& mesh) {
  if (mesh == ways_) return;
  // One under way starts again, as the version has changed.
  search_ = std::make_unique<MeshSearch>(*mesh);
  ways_ = mesh;
  for (MeshGoalField* const field : fields_) field->move_over(true);
}

bool MeshWays::would_cut_off(const Follower& self, std::span<const Piece> pieces,
                             WayFinder& finder) const {
  const std::lock_guard lock(twin_mutex_);
  if (!twin_) twin_ = make_twin();
  std::vector<Piece> all(carved_pieces().begin(), carved_pieces().end());
  all.insert(all.end(), pieces.begin(), pieces.end());
  twin_->take_mesh_changes();
  twin_->carve(all);
  Follower agent = self;
  agent.spot = twin_->nearest(self.position);
  return !twin_->reaches(agent, finder);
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
  if (is_stranded(self.spot)) return true;
  const Follower agent = on_ways(self);
  const Goal goal = goal_for(agent.goal);
  return space().edges != Edges::wrap &&
         (is_off(goal, agent) || !ways_->reachable(agent.spot, goal.spot));
}

bool MeshWays::find_way(const Follower& self, WayFinder& finder) const {
  if (!has_ways()) return Level::find_way(self, finder);
  return find_route(is_stranded(self.spot) ? self : on_ways(self), finder);
}

bool MeshWays::find_route(const Follower& self, WayFinder& finder) const {
  if (passes_by(self.position, self.goal)) return Level::find_way(self, finder);
  finder.corners.assign(1, to_vec3(self.position));
  if (is_stranded(self.spot)) return false;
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

/// The polygons of its ends may have been replaced since they were found.
void MeshWays::begin_search() {
  searched_version_ = version();
  if (ways_->polygon_count() == 0) return;
  from_ = renewed_spot(ways_->graph(), from_);
  to_ = renewed_spot(ways_->graph(), to_);
  search_->start(from_, to_);
}

std::int64_t MeshWays::start_search(WaySearch& /*search*/, const Plan& plan,
                                    const Sightlines& /*lines*/) {
  from_ = plan.from;
  to_ = plan.to;
  restarts_ = 0;
  begin_search();
  return 0;
}

std::int64_t MeshWays::run_search(WaySearch& /*search*/, std::int64_t budget) {
  constexpr std::uint32_t most_doublings = 16;
  if (searched_version_ != version()) {
    ++restarts_;
    begin_search();
  }
  if (ways_->polygon_count() == 0) return 0;
  // A search that is longer than the time between two changes would never end on its share.
  const std::uint32_t doublings = std::min(restarts_ / 2, most_doublings);
  return static_cast<std::int64_t>(
      search_->advance(static_cast<std::size_t>(std::min(budget << doublings, whole_search))));
}

bool MeshWays::search_is_done(const WaySearch& /*search*/) const {
  return search_->done() || ways_->polygon_count() == 0;
}

void MeshWays::write_way(const WaySearch& /*search*/, Plan& plan) const {
  plan.version = version();  // a change starts the search again
  plan.known = ways_->polygon_count() > 0;
  if (!plan.known) return;
  const navmesh::Graph& graph = ways_->graph();
  plan.sought = to_;
  plan.reaches = search_->reaches_goal();
  plan.route = search_->route();
  const float straight = length(navmesh::plan_of(plan.route.end - from_.position, graph.up));
  plan.excess = max(search_->cost() / navmesh::GraphView(*ways_).cheapest() - straight, 0);
}

void MeshWays::review(const Follower& self, Plan& plan) const {
  const navmesh::Graph& graph = ways_->graph();
  const bool reaches = plan.known && plan.reaches && !plan.goal_is_off;
  // A crowd takes it off its way, and its goal may be beside the ground.
  const float excess = plan.excess + 2 * (self.rules.radius + self.rules.within);
  const bool costs_changed = plan.version >> 32U != version() >> 32U;
  if (!reaches || costs_changed ||
      may_have_changed(graph, static_cast<std::uint32_t>(plan.version),
                       navmesh::plan_of(self.spot.position, graph.up),
                       navmesh::plan_of(plan.to.position, graph.up), excess)) {
    plan.looked = false;
    plan.improvable = true;
    aim_route(*this, self, plan);
    // One whose goal has come into reach, or gone out of it, cannot wait.
    if (plan.known && reaches != (ways_->reachable(self.spot, plan.to) && !plan.goal_is_off))
      plan.is_wrong = true;
  }
  plan.version = version();
}

WayLeg MeshWays::follow(const Follower& self, Plan& plan) const {
  if (is_stranded(self.spot)) return {};
  if (mesh() == ways_.get()) return follow_route(self, plan);
  return follow_route(on_ways(self), plan);
}

WayLeg MeshWays::follow_route(const Follower& self, Plan& plan) const {
  plan.from = self.spot;
  if (plan.version != version()) review(self, plan);
  aim_route(*this, self, plan);
  const bool is_for_goal = plan.known && plan.to.polygon == plan.sought.polygon &&
                           length(to_point(plan.to.position - plan.sought.position)) <= 1;
  const bool outdated = !is_for_goal || plan.is_wrong;
  const bool reaches = plan.reaches && !plan.goal_is_off;
  if (!outdated && reaches && is_in_last_polygon(*ways_, plan.route, self.spot) &&
      !runs_on_to(self.goal)) {
    const Point offset = to_point(plan.route.end) - self.position;
    return {self.last_leg(), veld::level(offset, up_axis(space())), WayLeg::Outlook::reaches};
  }
  const MeshHeading heading = heading_on(*ways_, plan, self);
  plan.wanted = plan.wanted || outdated || heading.stale;
  if (outdated || heading.aim == MeshAim::none || passes_by(self.position, self.goal)) {
    const WayLeg straight = straight_leg(*this, self);
    if (straight.kind != LegKind::none) return straight;
  }
  if (heading.aim == MeshAim::none) return {};
  if (!is_for_goal || (outdated && !reaches && !is_cut_off(self)))
    return leg_of(*this, self, heading, WayLeg::Outlook::unknown);
  if (!reaches) return leg_of(*this, self, heading, WayLeg::Outlook::no_way);
  return leg_of(*this, self, heading, WayLeg::Outlook::reaches, self.last_leg());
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
  if (plan.known) trace_headings(*this, from, margin, heading_at, line);
}

void MeshWays::transfer_way(Archive& archive, Plan& plan) const {
  archive(plan.route, plan.excess);
  if (!archive.validates()) return;
  const auto is_on_ways = [&](const MeshSpot& spot) {
    return ways_ && is_on(ways_->graph(), spot);
  };
  archive.require(!plan.wanted || is_on_ways(plan.from), "a plan's start");
  archive.require(!(plan.wanted || plan.looked) || is_on_ways(plan.to), "a plan's goal");
}

void MeshWays::transfer_search(Archive& archive, WaySearch& /*search*/) {
  archive.require(has_ways(), "a search");
  archive(from_, to_, searched_version_, restarts_);
  archive.require(navmesh::in_range(from_.position) && navmesh::in_range(to_.position), "a search");
  if (searched_version_ == version()) search_->transfer(archive);
}

}  // namespace veld::nav
