// A navmesh or open ground with the costs and gates of some agents. All geometry is another
// level's.

#include "nav/mesh/filter.hpp"
#include "nav/mesh_ways.hpp"

namespace veld::nav {
namespace {

static_assert(AccessRule::own_cost == navmesh::Filter::own_cost);

/// A mesh of the unfiltered level, and the view of it.
class FilteredMesh {
 public:
  /// Null for a null `source`. It stays the same object for as long as that does.
  const navmesh::SharedMesh& view_of(const NavMesh* source, const Access& access) {
    if (source == nullptr) return view_ = nullptr;
    const navmesh::Graph& graph = source->graph();
    if (!view_ || &view_->graph() != &graph) {
      revision_.reset();
      filter_ = std::make_shared<navmesh::Filter>();
      view_ = std::make_shared<NavMesh>(*source, filter_);
    }
    filter_->cost_maps = access.cost_maps();
    filter_->changes = access.changes();
    if (revision_ != graph.revision) take_costs(graph, access.rules());
    return view_;
  }
  /// After a restore, one revision may stand for another mesh.
  void doubt() { revision_.reset(); }

 private:
  void take_costs(const navmesh::Graph& graph, AccessRules rules) {
    filter_->area_costs.clear();
    filter_->link_costs.clear();
    for (const MeshArea& area : graph.areas)
      filter_->area_costs.push_back(cost_for(rules, area.name));
    for (const MeshLink& link : graph.links)
      filter_->link_costs.push_back(cost_for(rules, link.name));
    refresh(*filter_, graph);
    revision_ = graph.revision;
  }

  std::shared_ptr<navmesh::Filter> filter_;
  navmesh::SharedMesh view_;
  std::optional<std::uint32_t> revision_;
};

class FilteredLevel final : public MeshWays {
 public:
  /// A twin has a source of its own, which nobody else tells of changes.
  FilteredLevel(LevelBasis basis, bool is_twin)
      : MeshWays(std::move(basis)),
        whole_(static_cast<const MeshWays&>(unfiltered())),
        is_twin_(is_twin) {
    take_views();
  }

  [[nodiscard]] const NavMesh* mesh() const override { return ground_.get(); }
  [[nodiscard]] MeshSpot nearest(Point point) const override { return whole_.nearest(point); }
  [[nodiscard]] Point gradient(const MeshSpot& spot) const override {
    return whole_.gradient(spot);
  }
  [[nodiscard]] Walk cast(const MeshSpot& from, Point way) const override {
    if (!is_on_ground(from)) return whole_.cast(from, way);
    const MeshRay ray = ground_->cast(from, from.position + to_vec3(way));
    return {ray.end, ray.blocked};
  }
  [[nodiscard]] Move move(const MeshSpot& from, Point way) const override {
    return is_on_ground(from) ? Move{ground_->move(from, to_vec3(way))} : whole_.move(from, way);
  }
  void add_walls(const Bounds& box, float radius, Array<Piece>& pieces) const override {
    ground_ ? add_mesh_walls(*ground_, box, radius, pieces) : whole_.add_walls(box, radius, pieces);
  }
  [[nodiscard]] std::span<const MeshWall> edges_near(const MeshSpot& spot, float reach,
                                                     std::span<MeshWall> room) const override {
    return is_on_ground(spot) ? ground_->walls_near(spot, reach, room)
                              : whole_.edges_near(spot, reach, room);
  }

  bool carve(std::span<const Piece> still) override {
    if (is_twin_) source()->carve(still);
    return take_views();
  }
  void take_mesh_changes() override {
    if (is_twin_) source()->take_mesh_changes();
    of_ground_.doubt();
    of_ways_.doubt();
    take_views();
  }
  void take_cost_changes() override { take_views(); }
  void transfer_version(Archive& archive) override {
    if (!archive.reads()) return;
    take_mesh_changes();
    use_restored(ways_);
  }
  [[nodiscard]] std::shared_ptr<Level> make_twin() const override {
    LevelBasis own = basis();
    own.unfiltered = whole_.make_twin();
    return std::make_shared<FilteredLevel>(std::move(own), true);
  }
  [[nodiscard]] std::span<const Piece> carved_pieces() const override {
    return whole_.carved_pieces();
  }

  /// One that presses against a gate is on its very edge, and is not to be taken for one inside.
  [[nodiscard]] Follower on_ways(const Follower& self) const override {
    Follower agent = whole_.on_ways(self);
    const navmesh::GraphView view(*ways_);
    if (!is_on_ground(self.spot) || agent.spot.polygon == no_index ||
        view.is_open_ground(agent.spot.polygon) ||
        !navmesh::GraphView(*ground_).is_open_ground(self.spot.polygon))
      return agent;
    const MeshSpot outside =
        nearest_spot(view.graph(), agent.spot.position, no_index, view.graph().height,
                     [&view](const MeshSpot& spot) { return view.is_open_ground(spot.polygon); });
    if (outside.polygon != no_index) agent.spot = outside;
    return agent;
  }
  [[nodiscard]] Goal goal_for(Point point) const override { return whole_.goal_for(point); }
  void add_goals(Point point, Array<MeshSpot>& spots) const override {
    whole_.add_goals(point, spots);
  }
  [[nodiscard]] bool runs_on_to(Point point) const override { return whole_.runs_on_to(point); }
  [[nodiscard]] bool passes_by(Point from, Point to) const override {
    return whole_.passes_by(from, to);
  }

 private:
  [[nodiscard]] bool is_on_ground(const MeshSpot& spot) const {
    return ground_ && spot.polygon != no_index;
  }

  /// Returns whether its plans are void. A navmesh is replaced only by a copy of itself.
  bool take_views() {
    const NavMesh* const ways = whole_.has_ways() ? &whole_.ways() : nullptr;
    ground_ = of_ground_.view_of(whole_.mesh(), *access());
    const navmesh::SharedMesh& view =
        ways == whole_.mesh() ? ground_ : of_ways_.view_of(ways, *access());
    if (!ground_ || !ways_) return use(view);
    use_copy(view);
    return false;
  }

  const MeshWays& whole_;
  bool is_twin_;
  FilteredMesh of_ground_;
  FilteredMesh of_ways_;
  navmesh::SharedMesh ground_;  // null on open ground
};

}  // namespace

std::shared_ptr<Level> make_filtered_level(LevelBasis basis) {
  return std::make_shared<FilteredLevel>(std::move(basis), false);
}

}  // namespace veld::nav
