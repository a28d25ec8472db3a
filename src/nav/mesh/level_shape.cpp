#include "nav/mesh/level_shape.hpp"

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

LevelShape::LevelShape(std::shared_ptr<const MeshData> data, std::shared_ptr<const NavMesh> mesh)
    : data_(std::move(data)), mesh_(std::move(mesh)) {
  const Graph& graph = mesh_->graph();
  if (!is_known()) add_floors();
  const float to_walls = graph.radius.value_or(graph.height / 5) * 0.9F + 16 * graph.tolerance;
  for (Index polygon = 0; polygon < graph.polygons.size(); ++polygon) {
    const Index area = graph.polygons[polygon].area;
    for (const Edge& edge : graph.edges_of(polygon)) {
      if (edge.portal == no_index) {
        if (!is_known()) add_wall(polygon, edge, to_walls, no_index);
      } else if (area != 0 && area != graph.polygons[graph.portals[edge.portal].to].area) {
        add_wall(polygon, edge, -16 * graph.tolerance, area);
      }
    }
  }

  std::vector<Box> boxes(data_->shape.size() + made_.size());
  const float margin = 4 * graph.tolerance;
  for (Index number = 0; number < boxes.size(); ++number) {
    for (const Vec3 corner : triangle(number)) boxes[number].add(corner);
    boxes[number] = boxes[number].widened({margin, margin, margin});
  }
  tree_ = tree_of(boxes);
}

void LevelShape::add_wall(Index polygon, const Edge& edge, float offset, Index area) {
  const Graph& graph = mesh_->graph();
  const auto over = [&](Point2 end, float rise) {
    const float ground = height_of(spot_at(graph, polygon, end).position, graph.up);
    return raised(end + edge.normal * offset, ground + rise, graph.up);
  };
  made_.push_back(
      {over(edge.from, -graph.climb), over(edge.to, -graph.climb), over(edge.to, graph.height)});
  made_.push_back(
      {over(edge.from, -graph.climb), over(edge.to, graph.height), over(edge.from, graph.height)});
  areas_.resize(made_.size(), area);
}

/// They lie a climb too low, as a mesh only roughly follows its level.
void LevelShape::add_floors() {
  const Vec3 drop = raised({}, data_->climb, data_->up);
  for (const MeshPolygon& polygon : data_->polygons) {
    const std::vector<Vec3>& corners = polygon.corners;
    for (const auto& [a, b, c] : polygon.surface) made_.push_back({a - drop, b - drop, c - drop});
    for (std::size_t i = 2; i < corners.size() && polygon.surface.empty(); ++i) {
      made_.push_back({corners[0] - drop, corners[i - 1] - drop, corners[i] - drop});
    }
  }
  areas_.resize(made_.size(), no_index);
}

const LevelShape::Triangle& LevelShape::triangle(Index number) const {
  const std::size_t own = data_->shape.size();
  return number < own ? data_->shape[number] : made_[number - own];
}

bool LevelShape::is_there(Index number, bool with_areas) const {
  const std::size_t own = data_->shape.size();
  if (number < own || areas_[number - own] == no_index) return true;
  return with_areas && !mesh_->graph().areas[areas_[number - own]].open;
}

template <class Visit>
bool LevelShape::any_hit(Vec3 from, Vec3 to, bool with_areas, const Visit& visit) const {
  return any_leaf(tree_, LineTest(from, to), [&](const BvhNode& leaf) {
    if (!is_there(leaf.item, with_areas)) return false;
    const std::optional<TriangleHit> hit = hit_on(triangle(leaf.item), from, to);
    return hit && visit(leaf.item, *hit);
  });
}

bool LevelShape::is_clear(Vec3 from, Vec3 to) const {
  if (std::tie(to.x, to.y, to.z) < std::tie(from.x, from.y, from.z)) std::swap(from, to);
  return !any_hit(from, to, true, [](Index /*number*/, TriangleHit /*hit*/) { return true; });
}

bool LevelShape::hides_all(Vec3 eye, const Box& box) const {
  return any_hit(eye, (box.low + box.high) * 0.5F, true, [&](Index number, TriangleHit /*hit*/) {
    for (unsigned corner = 0; corner < 8; ++corner) {
      const auto side = [&](unsigned bit) { return (corner & bit) != 0 ? box.high : box.low; };
      const std::optional<TriangleHit> hit =
          hit_on(triangle(number), eye, {side(1).x, side(2).y, side(4).z});
      if (!hit) return false;
    }
    return true;
  });
}

bool LevelShape::is_empty(const Box& box) const {
  return !any_leaf(
      tree_, [&](const Box& other) { return box.meets(other); },
      [&](const BvhNode& leaf) { return is_there(leaf.item, true); });
}

Vec3 LevelShape::knee_above(Vec3 ground) const {
  return ground + raised({}, data_->climb + data_->height / 20, data_->up);
}

bool LevelShape::encloses(Vec3 ground) const {
  if (!is_known()) return false;
  const Vec3 from = knee_above(ground);
  const Point2 size = plan_of(tree_[0].box.high - tree_[0].box.low, data_->up);
  // A little off the axes, so as to run along no wall.
  Point2 way = Point2{1, 1.0F / 64} * (size.x + size.y);
  for (int side = 0; side < 4; ++side, way = leftward(way)) {
    std::array<double, 2> nearest{2, 2};  // front and back
    any_hit(from, from + raised(way, 0, data_->up), false, [&](Index /*number*/, TriangleHit hit) {
      double& least = nearest[hit.from_behind ? 1 : 0];
      least = std::min(least, hit.share);
      return false;
    });
    if (nearest[1] + 1e-9 >= nearest[0]) return false;
  }
  return true;
}

bool LevelShape::joins(Vec3 ground, Vec3 other) const {
  return !is_known() || !any_hit(knee_above(ground), knee_above(other), false,
                                 [](Index /*number*/, TriangleHit /*hit*/) { return true; });
}

}  // namespace veld::navmesh
