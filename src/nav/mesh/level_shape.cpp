#include "nav/mesh/level_shape.hpp"

#include <set>
#include <tuple>

namespace veld::navmesh {
namespace {

using Exact = std::array<double, 3>;

Exact offset_of(Vec3 from, Vec3 to) {
  return {double{to.x} - from.x, double{to.y} - from.y, double{to.z} - from.z};
}
double dot(const Exact& a, const Exact& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Exact cross(const Exact& a, const Exact& b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

struct TriangleHit {
  double share = 0;  // of the line
  bool from_behind = false;
};

/// A line through the edge between two triangles meets both. One that only ends on a triangle does
/// not meet it.
std::optional<TriangleHit> hit_on(const std::array<Vec3, 3>& triangle, Vec3 from, Vec3 to) {
  constexpr double rim = 1e-9;
  constexpr double end = 1e-5;
  const Exact line = offset_of(from, to);
  const Exact first = offset_of(triangle[0], triangle[1]);
  const Exact second = offset_of(triangle[0], triangle[2]);
  const Exact across = cross(line, second);
  const double facing = dot(first, across);
  if (facing == 0) return std::nullopt;
  const Exact start = offset_of(triangle[0], from);
  const double u = dot(start, across) / facing;
  if (u < -rim || u > 1 + rim) return std::nullopt;
  const Exact beside = cross(start, first);
  const double v = dot(line, beside) / facing;
  const double share = dot(second, beside) / facing;
  if (v < -rim || u + v > 1 + rim || share <= end || share >= 1 - end) return std::nullopt;
  return TriangleHit{share, facing < 0};
}

class LineTest {
 public:
  LineTest(Vec3 from, Vec3 to) : from_(from) {
    const auto inverse = [](float part) { return 1 / (std::abs(part) > 1e-20F ? part : 1e-20F); };
    scale_ = {inverse(to.x - from.x), inverse(to.y - from.y), inverse(to.z - from.z)};
  }

  bool operator()(const Box& box) const {
    float enters = 0;
    float leaves = 1;
    for (const float Vec3::*axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
      const float low = (box.low.*axis - from_.*axis) * scale_.*axis;
      const float high = (box.high.*axis - from_.*axis) * scale_.*axis;
      enters = std::max(enters, std::min(low, high));
      leaves = std::min(leaves, std::max(low, high));
    }
    return enters <= leaves;
  }

 private:
  Vec3 from_;
  Vec3 scale_;
};

}  // namespace

LevelShape::LevelShape(std::shared_ptr<const NavMesh> mesh)
    : mesh_(std::move(mesh)), tree_(mesh_->graph().tree.unit()) {
  const Graph& graph = mesh_->graph();
  const float side = std::max(16 * graph.height, 4 * graph.tolerance);
  squares_ = {graph.up, graph.tile_side > 0 ? graph.tile_side : side};
}

void LevelShape::put(Rows& rows, Square square, Chunk chunk) {
  const auto note = [&](const Chunk& one) {
    changed_.add(one.tree[0].box.low);
    changed_.add(one.tree[0].box.high);
  };
  if (const auto old = rows.find(square); old != rows.end()) {
    note(chunks_[old->second]);
    known_ -= chunks_[old->second].given.empty() ? 0 : 1;
    chunks_[old->second] = {};
    tree_.remove(old->second);
    pool_.give_back({old->second, 1});
    rows.erase(old);
  }
  const std::span<const Triangle> triangles = chunk.made.empty() ? chunk.given : chunk.made;
  if (triangles.empty()) return;
  const Graph& graph = mesh_->graph();
  std::vector<Box> boxes(triangles.size());
  for (std::size_t i = 0; i < boxes.size(); ++i) {
    for (const Vec3 corner : triangles[i]) boxes[i].add(corner);
    const float margin = 8 * graph.tolerance_at(plan_of(triangles[i][0], graph.up));
    boxes[i] = boxes[i].widened({margin, margin, margin});
  }
  chunk.tree = tree_of(boxes);
  note(chunk);
  const Index row = pool_.take(1).first;
  grow_to(chunks_, std::size_t{row} + 1);
  tree_.add(row, chunk.tree[0].box);
  rows[square] = row;
  known_ += chunk.given.empty() ? 0 : 1;
  chunks_[row] = std::move(chunk);
}

void LevelShape::set_triangles(Square square, std::span<const Triangle> triangles,
                               std::span<const MeshPolygon> polygons,
                               std::shared_ptr<const void> owner) {
  Chunk chunk{std::move(owner), triangles};
  // Floors lie a climb too low, as a mesh only roughly follows its level.
  const Vec3 drop = raised({}, mesh_->graph().climb, mesh_->up());
  for (const MeshPolygon& polygon : triangles.empty() ? polygons : polygons.first(0)) {
    const std::vector<Vec3>& corners = polygon.corners;
    for (const auto& [a, b, c] : polygon.surface)
      chunk.made.push_back({a - drop, b - drop, c - drop});
    for (std::size_t i = 2; i < corners.size() && polygon.surface.empty(); ++i)
      chunk.made.push_back({corners[0] - drop, corners[i - 1] - drop, corners[i] - drop});
  }
  put(tiles_, square, std::move(chunk));
}

void LevelShape::add_wall(Index polygon, const Edge& edge, float offset, Index area,
                          Chunk& walls) const {
  const Graph& graph = mesh_->graph();
  const auto over = [&](Point2 end, float rise) {
    const float ground = height_of(spot_at(graph, polygon, end).position, graph.up);
    return raised(end + edge.normal * offset, ground + rise, graph.up);
  };
  walls.made.push_back(
      {over(edge.from, -graph.climb), over(edge.to, -graph.climb), over(edge.to, graph.height)});
  walls.made.push_back(
      {over(edge.from, -graph.climb), over(edge.to, graph.height), over(edge.from, graph.height)});
  walls.areas.resize(walls.made.size(), area);
}

/// Those of the polygons whose boxes have their middles in the square.
void LevelShape::renew_walls(Square square) {
  const Graph& graph = mesh_->graph();
  const auto tile = tiles_.find(graph.tile_side > 0 ? square : Square{});
  const bool has_own = tile != tiles_.end() && !chunks_[tile->second].given.empty();
  const Box box{raised(squares_.low(square), 0, graph.up),
                raised(squares_.high(square), 0, graph.up)};
  Chunk walls;
  for_each_leaf(graph.tree, box.column(0, graph.up), [&](const BvhNode& leaf) {
    if (squares_.at((leaf.box.low + leaf.box.high) * 0.5F) != square) return;
    const Polygon& polygon = graph.polygons[leaf.item];
    const float slack = 16 * graph.tolerance_at(polygon.centre);
    const float to_walls = graph.radius.value_or(graph.height / 5) * 0.9F + slack;
    for (const Edge& edge : graph.edges_of(leaf.item)) {
      if (edge.portal == no_index) {
        if (!has_own) add_wall(leaf.item, edge, to_walls, no_index, walls);
      } else if (polygon.area != 0 &&
                 polygon.area != graph.polygons[graph.portals[edge.portal].to].area) {
        add_wall(leaf.item, edge, -slack, polygon.area, walls);
      }
    }
  });
  put(walls_, square, std::move(walls));
}

void LevelShape::take_changes() {
  const Bookkeeping& books = mesh_->graph().books;
  if (std::exchange(edits_, books.edits) == books.edits) return;
  std::set<Square> changed;
  const auto add = [&](const Box& box) {
    changed.insert(squares_.at((box.low + box.high) * 0.5F));
  };
  for (const EditReport::Gone& gone : books.last_edit.gone) add(gone.box);
  for (const Index polygon : books.last_edit.touched) add(books.faces[polygon].box);
  for (const MeshFace& face :
       std::span(books.faces).first(books.edits == 1 ? books.faces.size() : 0))
    add(face.box);
  for (const Square square : changed) renew_walls(square);
}

template <class Visit>
bool LevelShape::any_hit(Vec3 from, Vec3 to, bool with_areas, const Visit& visit) const {
  const auto is_hit = [&](const Triangle& triangle) {
    const std::optional<TriangleHit> hit = hit_on(triangle, from, to);
    return hit && visit(triangle, *hit);
  };
  return any_triangle(LineTest(from, to), is_hit, with_areas);
}

bool LevelShape::is_clear(Vec3 from, Vec3 to) const {
  if (std::tie(to.x, to.y, to.z) < std::tie(from.x, from.y, from.z)) std::swap(from, to);
  return !any_hit(from, to, true,
                  [](const Triangle& /*triangle*/, TriangleHit /*hit*/) { return true; });
}

bool LevelShape::hides_all(Vec3 eye, const Box& box) const {
  return any_hit(
      eye, (box.low + box.high) * 0.5F, true, [&](const Triangle& triangle, TriangleHit) {
        for (unsigned corner = 0; corner < 8; ++corner) {
          const auto side = [&](unsigned bit) { return (corner & bit) != 0 ? box.high : box.low; };
          const std::optional<TriangleHit> hit =
              hit_on(triangle, eye, {side(1).x, side(2).y, side(4).z});
          if (!hit) return false;
        }
        return true;
      });
}

bool LevelShape::is_empty(const Box& box) const {
  return !any_triangle([&](const Box& other) { return box.meets(other); },
                       [](const Triangle& /*triangle*/) { return true; });
}

Vec3 LevelShape::knee_above(Vec3 ground) const {
  return ground + raised({}, mesh_->graph().climb + mesh_->graph().height / 20, mesh_->up());
}

bool LevelShape::encloses(Vec3 ground) const {
  if (!is_known()) return false;
  const Vec3 from = knee_above(ground);
  const Point2 size = plan_of(bounds().high - bounds().low, mesh_->up());
  // A little off the axes, so as to run along no wall.
  Point2 way = Point2{1, 1.0F / 64} * (size.x + size.y);
  for (int side = 0; side < 4; ++side, way = leftward(way)) {
    std::array<double, 2> nearest{2, 2};  // front and back
    any_hit(from, from + raised(way, 0, mesh_->up()), false,
            [&](const Triangle& /*triangle*/, TriangleHit hit) {
              double& least = nearest[hit.from_behind ? 1 : 0];
              least = std::min(least, hit.share);
              return false;
            });
    if (nearest[1] + 1e-9 >= nearest[0]) return false;
  }
  return true;
}

bool LevelShape::joins(Vec3 ground, Vec3 other) const {
  return !is_known() ||
         !any_hit(knee_above(ground), knee_above(other), false,
                  [](const Triangle& /*triangle*/, TriangleHit /*hit*/) { return true; });
}

}  // namespace veld::navmesh
