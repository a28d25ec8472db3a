// A world whose level is its obstacles and its steep ground. With neither, an agent goes straight.

#include "nav/carving/fitted_mesh.hpp"
#include "nav/mesh_ways.hpp"
#include "space/obstacles/piece_tree.hpp"

namespace veld::nav {
namespace {

/// Each run of cells along x that is too steep, as a box.
Array<Piece> steep_pieces(const HeightField& field, const Space& space, float steepest,
                          float radius) {
  Array<Piece> pieces;
  if (field.columns == 0 || steepest == infinity) return pieces;
  const int up = up_axis(space);
  const float wide = space.size.x / static_cast<float>(field.columns - 1);
  const float deep = to_point(space.size)[3 - up] / static_cast<float>(field.rows() - 1);
  const auto point_at = [&](float column, std::size_t row) {
    return unit_along(0) * (column * wide) +
           unit_along(3 - up) * ((static_cast<float>(row) + 0.5F) * deep);
  };
  for (std::size_t row = 0; row + 1 < field.rows(); ++row) {
    float run = 0;
    for (std::size_t column = 0; column < field.columns; ++column) {
      const auto start = static_cast<float>(column);
      if (square_slope_on(field, space, point_at(start + 0.5F, row)) > steepest * steepest) {
        ++run;
      } else if (run > 0) {
        // Only a body's centre has to keep off it.
        pieces.push_back({.centre = point_at(start - run / 2, row),
                          .axes = {unit_along(0), unit_along(3 - up), unit_along(up)},
                          .half = {{run * wide / 2, deep / 2, endless}},
                          .radius = -0.9F * radius});
        run = 0;
      }
    }
  }
  return pieces;
}

class OpenLevel final : public MeshWays {
 public:
  OpenLevel(LevelBasis basis, HeightField heights)
      : MeshWays(std::move(basis)),
        heights_(std::move(heights)),
        up_(up_axis(space())),
        steep_(steep_pieces(heights_, space(), body().steepest, body().radius)) {
    renew({});
  }

  /// Steep ground stops a straight walk too.
  [[nodiscard]] Walk cast(const MeshSpot& from, Point way) const override {
    if (steep_.empty() || !has_ways() || is_stranded(from)) return Level::cast(from, way);
    const Point start = flattened(to_point(from.position));
    const MeshRay ray = ways_->cast(ways_->nearest(to_vec3(start)),
                                    to_vec3(flattened(to_point(from.position) + way)));
    return ray.blocked ? Walk{{from.position + ray.end.position - to_vec3(start)}, true}
                       : Level::cast(from, way);
  }

  bool carve(std::span<const Piece> still) override { return renew(still); }
  void transfer_version(Archive& archive) override {
    if (!carved_) return;
    carved_->transfer(archive);
    if (archive.reads()) use_restored(carved_->mesh());
  }

  [[nodiscard]] Follower on_ways(const Follower& self) const override {
    Follower agent = self;
    agent.position = level(self.position, up_);
    agent.goal = level(self.goal, up_);
    agent.spot = locate(flattened(self.position), self.way_polygon);
    return agent;
  }
  [[nodiscard]] Goal goal_for(Point point) const override {
    const MeshSpot spot = ways_->nearest(to_vec3(flattened(point)));
    return {spot, length(to_point(spot.position) - flattened(point)) + beyond_world(point)};
  }
  void add_goals(Point point, Array<MeshSpot>& spots) const override {
    for_each_image(
        [&](Point image) { spots.push_back(goal_for(keep_wrapped(point, space()) + image).spot); });
  }
  [[nodiscard]] bool runs_on_to(Point point) const override {
    return flattened(point).parts != level(point, up_).parts && beyond_world(point) == 0;
  }
  [[nodiscard]] bool passes_by(Point from, Point to) const override {
    const Point middle = lerp(bounds_.low, bounds_.high, 0.5F);
    const Piece box{.centre = level(middle, up_),
                    .half = level(bounds_.high - middle, up_) + unit_along(up_)};
    return runs_on_to(from) && runs_on_to(to) &&
           veld::cast(box, ball_beside(box, from, 0.0F), to - from).share == infinity;
  }

  bool find_way(const Follower& self, WayFinder& finder) const override {
    if (!has_ways()) return MeshWays::find_way(self, finder);
    Follower agent = on_ways(self);
    if (space().edges == Edges::wrap && !is_stranded(agent.spot))
      agent.goal = image_to_seek(agent, {});
    return find_route(agent, finder);
  }

  [[nodiscard]] WayLeg follow(const Follower& self, Plan& plan) const override {
    if (is_stranded(self.spot)) return {LegKind::end, {}, WayLeg::Outlook::no_way};
    Follower agent = on_ways(self);
    if (space().edges == Edges::wrap) agent.goal = image_to_seek(agent, plan);
    return follow_route(agent, plan);
  }

  [[nodiscard]] std::shared_ptr<Level> make_twin() const override {
    return std::make_shared<OpenLevel>(basis(), heights_);
  }
  [[nodiscard]] std::span<const Piece> carved_pieces() const override { return still_; }

 private:
  /// In a wrapped world the mesh is three worlds wide, with the real one in its middle.
  template <class Visit>
  void for_each_image(const Visit& visit) const {
    const Point size = to_point(space().size);
    const int across = 3 - up_;
    constexpr std::array<float, 3> worlds{0, -1, 1};
    for (std::size_t i = 0; i < (space().edges == Edges::wrap ? 9 : 1); ++i) {
      visit(unit_along(0) * (size[0] * worlds[i % 3]) +
            unit_along(across) * (size[across] * worlds[i / 3]));
    }
  }

  /// It keeps to the one that it has set out for, which jumps with the agent as that crosses an
  /// edge.
  [[nodiscard]] Point image_to_seek(const Follower& self, const Plan& plan) const {
    const Point was = to_point(plan.from.position);
    const Point before = plan.goal + (nearest_image(was, self.position, space()) - was);
    const Point kept = nearest_image(self.goal, before, space());
    const bool is_same =
        length(kept - before) < 0.1F * length(kept - self.position) + self.rules.within;
    if (plan.known && plan.reaches && is_same &&
        length(kept - self.position) < 2 * length(to_point(space().size)))
      return kept;
    Point best = self.goal;
    float least = infinity;
    for_each_image([&](Point image) {
      const Point goal = keep_inside(self.goal, space()) + image;
      if (length(goal - self.position) >= least ||
          !ways_->reachable(self.spot, goal_for(goal).spot))
        return;
      best = goal;
      least = length(goal - self.position);
    });
    return best;
  }

  [[nodiscard]] float beyond_world(Point point) const {
    return space().edges == Edges::wall ? length(level(point - keep_inside(point, space()), up_))
                                        : 0;
  }

  [[nodiscard]] Point flattened(Point point) const {
    for (int axis = 0; axis < 3; ++axis)
      point[axis] = clamp(point[axis], bounds_.low[axis], bounds_.high[axis]);
    return level(point, up_);
  }

  /// Some room round the pieces, and no more, as a mesh is the less exact the farther it reaches.
  /// They are rounded outward, so that most changes leave them as they are.
  [[nodiscard]] Bounds bounds_for(std::span<const Piece> pieces) const {
    // Any margin would lead round the end of a wall that has none.
    if (space().edges == Edges::wrap)
      return {to_point(space().size) * -1, to_point(space().size) * 2};
    Bounds all = body().square > 0 ? Bounds{{}, to_point(space().size)} : bounds_of(pieces[0]);
    for (const Piece& piece : pieces) all.include(bounds_of(piece));
    const float room = length(level(all.high - all.low, up_)) / 8 + 16 * body().radius + 1;
    const Point margin{{room, room, room}};
    const Space limits = space().edges == Edges::wall ? space() : Space{.edges = Edges::open};
    float grain = 1;
    while (grain < 2 * room && grain < navmesh::farthest) grain *= 2;
    all = {all.low - margin, all.high + margin};
    for (int axis = 0; axis < 3; ++axis) {
      all.low[axis] = std::floor(all.low[axis] / grain) * grain;
      all.high[axis] = std::ceil(all.high[axis] / grain) * grain;
    }
    return {keep_inside(all.low, limits), keep_inside(all.high, limits)};
  }

  bool renew(std::span<const Piece> still) {
    still_.assign(still.begin(), still.end());
    Array<Piece> pieces;
    for_each_image([&](Point image) {
      for (const std::span<const Piece> some : {still, std::span<const Piece>(steep_)}) {
        for (const Piece& piece : some) pieces.emplace_back(piece).centre = piece.centre + image;
      }
    });
    if (pieces.empty() && body().square == 0) return drop_ways();
    Bounds bounds = bounds_for(pieces);
    for (int axis = 0; axis < 3; ++axis) {
      bounds.low[axis] = max(bounds.low[axis], -navmesh::farthest);
      bounds.high[axis] = min(bounds.high[axis], navmesh::farthest);
    }
    const Point sides = bounds.high - bounds.low;
    // They are all beyond the walls of the world, or too small for their place in it.
    if (min(sides[0], sides[3 - up_]) <=
        1e-4F * max(length(level(bounds.low, up_)), length(level(bounds.high, up_))))
      return drop_ways();
    const auto height_at = [this](Point point) {
      return heights_.columns > 0 ? height_on(heights_, space(), keep_wrapped(point, space())) : 0;
    };
    if (carved_ && level(bounds.low, up_).parts == level(bounds_.low, up_).parts &&
        level(bounds.high, up_).parts == level(bounds_.high, up_).parts) {
      carved_->carve(pieces);
      use_copy(carved_->mesh());
      return false;
    }
    navmesh::SharedMesh plain =
        navmesh::plain_mesh(bounds.low, bounds.high, up_ == 1 ? Up::y : Up::z);
    if (body().square > 0) {
      const Bounds covered =
          space().edges == Edges::wrap ? bounds : Bounds{{}, to_point(space().size)};
      plain = navmesh::FittedMesh(plain, 0, true, {body().square, covered}).mesh();
    }
    navmesh::CarvedMesh anew(plain, body().radius, height_at);
    anew.carve(pieces);
    use(anew.mesh());
    carved_ = std::move(anew);
    bounds_ = bounds;
    return true;
  }

  bool drop_ways() {
    carved_.reset();
    return use(nullptr);
  }

  HeightField heights_;
  int up_;
  Array<Piece> steep_;
  Array<Piece> still_;
  Bounds bounds_;
  std::optional<navmesh::CarvedMesh> carved_;
};

}  // namespace

std::shared_ptr<Level> make_open_level(LevelBasis basis, const HeightField& heights) {
  return std::make_shared<OpenLevel>(std::move(basis), heights);
}

}  // namespace veld::nav
