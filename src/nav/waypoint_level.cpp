#include "nav/graph/waypoints.hpp"

#include "nav/stored.hpp"
#include "nav/tile_level.hpp"

namespace veld::nav {
namespace {

struct WaypointEntry {
  Waypoint waypoint = 0;
  bool in_sight = false;
};

/// The nearest waypoint in sight of a point, or else the nearest of all. The `further` pieces block
/// sight too.
WaypointEntry entry_for(Vec3 point, const Graph& graph, const Sightlines& lines,
                        std::span<const Piece> further = {}) {
  WaypointEntry best{graph.nearest(point), true};
  // A navmesh's level does not stop those who fly over it.
  const auto is_clear = [&](Point position) {
    const auto hides = [&](const Piece& piece) {
      return cast(piece, ball_beside(piece, position, 0.0F), to_point(point) - position).share <
             infinity;
    };
    if (std::ranges::any_of(further, hides)) return false;
    const bool flies = lines.level.shape() != nullptr && !lines.ray_cast;
    return flies ? lines.clear_of_obstacles(to_point(point), position)
                 : lines.clear(to_point(point), position);
  };
  if (is_clear(to_point(graph.position(best.waypoint)))) return best;
  best.in_sight = false;
  float least = infinity;
  for (Waypoint waypoint = 0; waypoint < graph.size(); ++waypoint) {
    const Point position = to_point(graph.position(waypoint));
    const float distance = length(position - to_point(point));
    if (distance >= least || !is_clear(position)) continue;
    best = {waypoint, true};
    least = distance;
  }
  return best;
}

/// A goal beside the last link is reached without going to that link's end.
template <class Visit>
void for_each_corner(std::span<const Vec3> points, std::optional<Vec3> goal, const Visit& visit) {
  const bool overshoots =
      goal && points.size() > 1 &&
      is_past(to_point(*goal), to_point(points.back()), to_point(points[points.size() - 2]), 0.5F);
  for (const Vec3 point : points.first(points.size() - (overshoots ? 1 : 0))) visit(point);
  if (goal) visit(*goal);
}

Array<std::pair<Node, Node>> obstructed_links(const GraphData& data, std::span<const Piece> pieces,
                                              float radius) {
  PieceTree tree;
  for (const Piece& piece : pieces) tree.add(piece);
  tree.build();
  Array<std::pair<Node, Node>> found;
  const Point rim{{radius, radius, radius}};
  for (Node node = 0; node < data.links.size(); ++node) {
    for (const GraphData::Link& link : data.links[node]) {
      const Point from = to_point(data.positions[node]);
      const Point to = to_point(data.positions[link.to]);
      Bounds box{from - rim, from + rim};
      box.include({to - rim, to + rim});
      bool hits = false;
      tree.find(box, [&](const Piece& piece) {
        hits = hits || cast(piece, ball_beside(piece, from, radius), to - from).share < infinity;
      });
      if (hits) found.emplace_back(node, link.to);
    }
  }
  std::ranges::sort(found);
  return found;
}

template <class Ground>
class WaypointLevel final : public Ground {
 public:
  WaypointLevel(Ground&& ground, std::shared_ptr<const Waypoints> waypoints)
      : Ground(std::move(ground)), waypoints_(std::move(waypoints)) {
    if (this->access() == nullptr) return;
    entry_costs_.resize(graph().size());
    for (const auto& [name, number] : waypoints_->numbers) {
      // On a map, "*" is about the tiles.
      const std::optional<std::size_t> rule = rule_for(this->access()->rules(), name);
      if (!rule || (this->map() != nullptr && this->access()->rules()[*rule].area != name))
        continue;
      entry_costs_[number] = this->access()->rules()[*rule].cost;
      if (entry_costs_[number] > 0)
        least_entry_cost_ = min(least_entry_cost_, entry_costs_[number]);
    }
  }

  [[nodiscard]] bool has_ways() const override { return true; }
  [[nodiscard]] std::uint64_t version() const override {
    return graph().data().version + carvings_;
  }

  bool carve(std::span<const Piece> still) override {
    Array<std::pair<Node, Node>> found =
        obstructed_links(graph().data(), still, this->body().radius * 0.99F);
    if (found != obstructed_) ++carvings_;
    obstructed_ = std::move(found);
    return false;
  }

  bool find_way(const Follower& self, WayFinder& finder) const override {
    Searcher& searcher = finder.search.searcher;
    begin_search(finder.search, to_vec3(self.position), to_vec3(self.goal), self.rules.lines);
    give_costs(searcher.graph);
    while (searcher.way.status == Status::searching) searcher.run(graph().data(), whole_search);
    finder.corners.assign(1, to_vec3(self.position));
    if (searcher.way.status == Status::no_way) return false;
    const bool reaches = searcher.way.status == Status::found && finder.search.goal_in_sight;
    for_each_corner(searcher.way.points, reaches ? std::optional(to_vec3(self.goal)) : std::nullopt,
                    [&](Vec3 corner) { finder.add_corner(to_point(corner)); });
    return reaches;
  }

  /// An agent may well get round an obstacle on a link, but nothing here tells whether it can. So
  /// such a link counts as closed.
  [[nodiscard]] bool would_cut_off(const Follower& self, std::span<const Piece> pieces,
                                   WayFinder& finder) const override {
    const GraphData& data = graph().data();
    const WaypointEntry first =
        entry_for(to_vec3(self.position), graph(), self.rules.lines, pieces);
    const WaypointEntry last = entry_for(to_vec3(self.goal), graph(), self.rules.lines, pieces);
    if (!last.in_sight) return true;
    if (!first.in_sight && entry_for(to_vec3(self.position), graph(), self.rules.lines).in_sight)
      return true;
    const auto closed = obstructed_links(data, pieces, this->body().radius * 0.99F);
    AStar& search = finder.search.searcher.a_star;
    search.make_room(graph().size());
    search.start(first.waypoint);
    std::int64_t budget = unlimited;
    return search.run(last.waypoint, budget, [&](Node node) {
      for (const GraphData::Link& link : data.links[node]) {
        if (link.cost != TileMap::wall &&
            !std::ranges::binary_search(closed, std::pair(node, link.to)))
          search.offer(link.to, node, 0, [] { return 0.0; });
      }
      return 1;
    }) != AStar::Progress::arrived;
  }

  std::int64_t start_search(WaySearch& search, const Plan& plan, const Sightlines& lines) override {
    constexpr std::int64_t waypoints_a_node = 4;
    begin_search(search, plan.from.position, plan.to.position, lines);
    return static_cast<std::int64_t>(graph().size()) / waypoints_a_node;
  }

  std::int64_t run_search(WaySearch& search, std::int64_t budget) override {
    give_costs(search.searcher.graph);
    return search.searcher.run(graph().data(), budget);
  }

  void write_way(const WaySearch& search, Plan& plan) const override {
    const FoundWay& way = search.searcher.way;
    plan.reaches = way.status == Status::found && search.goal_in_sight;
    if (way.status == Status::no_way) return;
    for_each_corner(way.points, plan.reaches ? std::optional(plan.sought.position) : std::nullopt,
                    [&](Vec3 corner) { plan.add_corner(corner); });
  }

  [[nodiscard]] WayLeg follow(const Follower& self, Plan& plan) const override {
    return follow_corners(self, nullptr, plan);
  }
  [[nodiscard]] std::unique_ptr<GoalField> make_field(
      std::optional<float> /*away*/) const override {
    return nullptr;
  }

  void transfer_version(Archive& archive) override { archive(carvings_); }
  void transfer_search(Archive& archive, WaySearch& search) override {
    archive(search.version, search.goal_in_sight);
    transfer(archive, search.searcher, graph().data(), WaySearch::rules);
  }

 private:
  void give_costs(GraphSearch& search) const {
    search.obstructed = obstructed_;
    search.entry_costs = entry_costs_;
    search.least_entry_cost = least_entry_cost_;
  }

  void begin_search(WaySearch& search, Vec3 from, Vec3 to, const Sightlines& lines) const {
    const WaypointEntry last = entry_for(to, graph(), lines);
    search.goal_in_sight = last.in_sight;
    search.searcher.start(graph().data(), entry_for(from, graph(), lines).waypoint, last.waypoint,
                          WaySearch::rules);
  }

  [[nodiscard]] const Graph& graph() const { return waypoints_->graph; }

  std::shared_ptr<const Waypoints> waypoints_;
  Array<std::pair<Node, Node>> obstructed_;
  Array<float> entry_costs_;
  float least_entry_cost_ = infinity;
  std::uint64_t carvings_ = 0;
};

}  // namespace

std::shared_ptr<Level> make_waypoint_level(LevelBasis basis, std::shared_ptr<const TileMap> map,
                                           std::shared_ptr<const Waypoints> waypoints) {
  if (!map)
    return std::make_shared<WaypointLevel<Level>>(Level(std::move(basis)), std::move(waypoints));
  return std::make_shared<WaypointLevel<TileLevel>>(TileLevel(std::move(basis), std::move(map)),
                                                    std::move(waypoints));
}

}  // namespace veld::nav
