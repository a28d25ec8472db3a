#include "nav/carving/fitted_mesh.hpp"
#include "nav/mesh/filter.hpp"
#include "nav/mesh/living_mesh.hpp"
#include "nav/mesh_ways.hpp"

namespace veld::nav {
namespace {

using navmesh::SharedMesh;

/// A body stands on the `ground`, which keeps its radius from the walls. Obstacles stop it by
/// themselves, so only its ways have them carved out.
class MeshLevel final : public MeshWays {
 public:
  MeshLevel(LevelBasis basis, SharedMesh mesh, bool has_ways)
      : MeshWays(std::move(basis)),
        whole_(std::move(mesh)),
        fitted_(whole_, navmesh::erosion_for(*whole_, body().radius), has_ways,
                {body().square, {{}, to_point(space().size)}}),
        ground_(fitted_.mesh()) {
    if (has_ways) use(carved_.emplace(ground_, body().radius).mesh());
  }

  [[nodiscard]] const NavMesh* mesh() const override { return ground_.get(); }
  /// Where no tile is loaded it is the point itself, with no polygon. Nothing moves from there.
  [[nodiscard]] MeshSpot nearest(Point point) const override {
    if (basis().living_mesh && basis().living_mesh->lacks_tile_at(to_vec3(point)))
      return spot_underfoot(ground_->graph(), to_vec3(point));
    return nearest_on(*ground_, to_vec3(point));
  }
  [[nodiscard]] Point gradient(const MeshSpot& spot) const override {
    if (spot.polygon == no_index) return {};
    return to_point(navmesh::raised(gradient_at(ground_->graph(), spot), 0, ground_->up()));
  }
  [[nodiscard]] Walk cast(const MeshSpot& from, Point way) const override {
    if (from.polygon == no_index) return {from, true};
    const MeshRay ray = ground_->cast(from, from.position + to_vec3(way));
    return {ray.end, ray.blocked};
  }
  [[nodiscard]] Move move(const MeshSpot& from, Point way) const override {
    return {from.polygon == no_index ? from : ground_->move(from, to_vec3(way))};
  }

  void add_walls(const Bounds& box, float radius, Array<Piece>& pieces) const override {
    add_mesh_walls(*ground_, box, radius, pieces);
  }
  [[nodiscard]] std::span<const MeshWall> edges_near(const MeshSpot& spot, float reach,
                                                     std::span<MeshWall> room) const override {
    return spot.polygon == no_index ? room.first(0) : ground_->walls_near(spot, reach, room);
  }

  bool carve(std::span<const Piece> still) override {
    if (!carved_) return false;
    carved_->carve(still);
    use_copy(carved_->mesh());
    return false;
  }
  void take_mesh_changes() override {
    fitted_.update();
    ground_ = fitted_.mesh();
    if (!carved_) return;
    carved_->update(ground_);
    use_copy(carved_->mesh());
  }
  void transfer_version(Archive& archive) override {
    fitted_.transfer(archive);
    ground_ = fitted_.mesh();
    if (!carved_) return;
    if (archive.reads()) carved_->update(ground_);
    carved_->transfer(archive);
    if (archive.reads()) use_restored(carved_->mesh());
  }

  [[nodiscard]] Follower on_ways(const Follower& self) const override {
    Follower agent = self;
    if (ways_ != ground_) agent.spot = locate(self.position, self.way_polygon);
    return agent;
  }

  [[nodiscard]] Goal goal_for(Point point) const override {
    const navmesh::Graph& graph = ways_->graph();
    const Vec3 foot = on_floor(to_vec3(point));
    const MeshSpot spot = nearest_on(*ways_, foot);
    const float gap = length(plan_offset(spot, foot));
    const bool is_apart = abs(navmesh::height_of(spot.position - foot, graph.up)) > graph.height ||
                          (gap > 2 * margin() && !shape()->joins(foot, spot.position));
    return {spot, is_apart ? infinity : gap};
  }

  [[nodiscard]] std::shared_ptr<Level> make_twin() const override {
    return std::make_shared<MeshLevel>(basis(), whole_, true);
  }
  [[nodiscard]] std::span<const Piece> carved_pieces() const override {
    return carved_ ? carved_->pieces() : std::span<const Piece>{};
  }

 private:
  /// How far the whole mesh may stop short of a wall or a drop.
  [[nodiscard]] float margin() const {
    const navmesh::Graph& graph = whole_->graph();
    return 2 * graph.radius.value_or(graph.height / 4);
  }
  [[nodiscard]] navmesh::Point2 plan_offset(const MeshSpot& spot, Vec3 point) const {
    return navmesh::plan_of(spot.position - point, whole_->up());
  }

  /// A point in the air, as of one who jumps, stands for the floor below it and not for one that it
  /// comes near.
  [[nodiscard]] Vec3 on_floor(Vec3 point) const {
    const navmesh::Graph& graph = whole_->graph();
    const auto rise_to = [&](const MeshSpot& spot) {
      return navmesh::height_of(point - spot.position, graph.up);
    };
    const MeshSpot nearest = whole_->nearest(point);
    if (abs(rise_to(nearest)) <= graph.climb && length(plan_offset(nearest, point)) <= margin())
      return point;
    const MeshSpot below =
        nearest_spot(graph, point, no_index, 2 * graph.height, [&](const MeshSpot& spot) {
          return rise_to(spot) >= 0 && length(plan_offset(spot, point)) <= margin();
        });
    return below.polygon == no_index ? point
                                     : point - navmesh::raised({}, rise_to(below), graph.up);
  }

  /// A point that is off the mesh belongs to its own side of a wall, and to the outside of a block.
  [[nodiscard]] MeshSpot nearest_on(const NavMesh& on, Vec3 point) const {
    const MeshSpot nearest = on.nearest(point);
    if (!shape()->is_known() || length(plan_offset(nearest, point)) <= on.graph().tolerance)
      return nearest;
    const float range = length(to_point(nearest.position - point)) + margin() + body().radius;
    for (const bool in_sight : {true, false}) {
      const MeshSpot spot =
          nearest_spot(on.graph(), point, no_index, range, [&](const MeshSpot& other) {
            return (!in_sight || shape()->joins(point, other.position)) &&
                   !shape()->encloses(other.position);
          });
      if (spot.polygon != no_index) return spot;
    }
    return nearest;
  }

  SharedMesh whole_;  // the world's own
  navmesh::FittedMesh fitted_;
  SharedMesh ground_;
  std::optional<navmesh::CarvedMesh> carved_;
};

}  // namespace

/// An edge is a wall that only the ball's centre has to keep off, and as high as a climb over its
/// floor.
void add_mesh_walls(const NavMesh& mesh, const Bounds& box, float radius, Array<Piece>& pieces) {
  const navmesh::Graph& graph = mesh.graph();
  const int up = axis_of(graph.up);
  const Vec3 reach = navmesh::raised({}, graph.climb, graph.up);
  for_each_leaf(graph.tree, navmesh::Box{to_vec3(box.low), to_vec3(box.high)}.widened(reach),
                [&](const navmesh::BvhNode& leaf) {
                  for (const navmesh::Edge& edge : graph.edges_of(leaf.item)) {
                    if (navmesh::GraphView(mesh).passable(edge)) continue;
                    const Point from = to_point(spot_at(graph, leaf.item, edge.from).position);
                    const Point to = to_point(spot_at(graph, leaf.item, edge.to).position);
                    const Point inward = to_point(navmesh::raised(edge.normal * -1, 0, graph.up));
                    const Piece wall{
                        .centre = lerp(from, to, 0.5F),
                        .axes = {to_point(navmesh::raised(leftward(edge.normal), 0, graph.up)),
                                 inward, unit_along(up)},
                        .half = {{edge.size / 2, 0, abs(to[up] - from[up]) / 2 + graph.height / 2}},
                        .radius = -radius,
                        .form = Piece::Form::edge,
                        .owner = no_index};
                    if (bounds_of(wall).meets(box)) pieces.push_back(wall);
                  }
                });
}

std::shared_ptr<Level> make_mesh_level(LevelBasis basis, std::shared_ptr<NavMesh> mesh,
                                       bool has_ways) {
  return std::make_shared<MeshLevel>(std::move(basis), std::move(mesh), has_ways);
}

}  // namespace veld::nav
