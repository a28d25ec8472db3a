#include "nav/carving/fitted_mesh.hpp"

#include <deque>

#include "nav/mesh/editing/faces.hpp"
#include "nav/mesh/editing/layout.hpp"

namespace veld::navmesh {
namespace {

Piece piece_of(const Edge& edge, Up up) {
  const auto level_point = [up](Point2 point) { return to_point(raised(point, 0, up)); };
  return {.centre = level_point((edge.from + edge.to) * 0.5F),
          .axes = {level_point(leftward(edge.normal)), level_point(edge.normal), Point{}},
          .half = {{edge.size / 2, 0, 0}}};
}

/// Sorted by their indices.
std::vector<Index> polygons_near(const Graph& graph, std::span<const Box> boxes, float reach) {
  std::vector<Index> polygons;
  for (const Box& box : boxes) {
    for_each_leaf(graph.tree, box.column(reach, graph.up),
                  [&](const BvhNode& leaf) { polygons.push_back(leaf.item); });
  }
  std::ranges::sort(polygons);
  polygons.erase(std::unique(polygons.begin(), polygons.end()), polygons.end());
  return polygons;
}

/// What the surroundings of some polygons do to them.
class Bearings {
 public:
  struct OnOne {
    std::vector<const Cutter*> walls;
    bool is_dear = false;
  };

  Bearings(const Graph& graph, std::span<const Index> polygons)
      : graph_(graph), polygons_(polygons), all_(polygons.size()) {}

  [[nodiscard]] const OnOne& operator[](std::size_t place) const { return all_[place]; }

  /// It bears on the ground that a walk near it gets to, and so on no other floor.
  void add_wall(Index polygon, const Edge& wall, float erosion) {
    const Cutter& cutter =
        cutters_.emplace_back(cutter_round(piece_of(wall, graph_.up), erosion, erosion, graph_));
    spread(polygon, cutter, no_index, [&](OnOne& one) { one.walls.push_back(&cutter); });
  }

  /// Marks the polygons of an area that are near enough to it for it to be worth their going there.
  void add_border(Index polygon, const Edge& border) {
    const Cutter near(piece_of(border, graph_.up), border.size / 2, border.size, graph_.up);
    spread(polygon, near, graph_.polygons[polygon].area, [](OnOne& one) { one.is_dear = true; });
  }

 private:
  /// Through the portals that a cutter touches, and within one `area` if that is given.
  template <class Visit>
  void spread(Index start, const Cutter& cutter, Index area, const Visit& visit) {
    reached_.assign(1, start);
    for (std::size_t next = 0; next < reached_.size(); ++next) {
      const auto place = std::lower_bound(polygons_.begin(), polygons_.end(), reached_[next]);
      if (place != polygons_.end() && *place == reached_[next])
        visit(all_[static_cast<std::size_t>(place - polygons_.begin())]);
      for (const Portal& portal : graph_.portals_of(reached_[next])) {
        if (portal.link != no_index ||
            (area != no_index && graph_.polygons[portal.to].area != area))
          continue;
        if (cutter.touches(portal.left.at, portal.right.at) &&
            std::ranges::find(reached_, portal.to) == reached_.end())
          reached_.push_back(portal.to);
      }
    }
  }

  const Graph& graph_;
  std::span<const Index> polygons_;
  std::vector<OnOne> all_;
  std::deque<Cutter> cutters_;
  std::vector<Index> reached_;
};

/// The area beyond an edge that is a long border between two, and else none.
Index area_beyond(const Graph& graph, Index polygon, const Edge& edge) {
  if (edge.portal == no_index || edge.size < 2 * graph.height) return no_index;
  const Index area = graph.polygons[graph.portals[edge.portal].to].area;
  return area == graph.polygons[polygon].area ? no_index : area;
}

bool is_dearer(const Graph& graph, Index area, Index other) {
  return std::pair(graph.books.areas[area].first_cost, area) >
         std::pair(graph.books.areas[other].first_cost, other);
}

/// One polygon as it is being cut up.
struct Cuts {
  const Graph& graph;
  Index polygon;
  const MeshFace& face = graph.books.faces[polygon];
  double slack = slack_in(face, graph);
  std::vector<Outline> parts{outline_of(face)};

  void part_ends_of_links() {
    std::vector<Index> links;
    const float reach = 2 * graph.height;
    for_each_leaf(graph.books.link_ends, face.box.widened({reach, reach, reach}),
                  [&](const BvhNode& leaf) {
                    const auto [start, end] = graph.books.links[leaf.item / 2].polygons;
                    if (leaf.item % 2 == 0 && start == polygon && end == polygon)
                      links.push_back(leaf.item / 2);
                  });
    std::ranges::sort(links);
    for (const Index link : links) {
      const Point2 from = plan_of(graph.links[link].from, graph.up);
      const Point2 to = plan_of(graph.links[link].to, graph.up);
      if (from == to) continue;
      std::vector<Outline> near = std::exchange(parts, {});
      cut_off(near, HalfPlane::through((from + to) * 0.5F, unit(to - from)), slack, parts);
      parts.insert(parts.end(), near.begin(), near.end());
    }
  }

  /// A way crosses a portal once, and is pulled tight through it. So for a way to bend at the
  /// border of an area, that has to be many short portals.
  void cut_along_border(const Edge& border) {
    constexpr float most_strips = 128;
    const float width = graph.height / 2;
    const auto strips = static_cast<int>(std::min(border.size / width, most_strips));

    std::vector<Outline> band = std::exchange(parts, {});
    cut_off(band, HalfPlane::through(border.from - border.normal * width, border.normal * -1),
            slack, parts);
    for (int strip = 1; strip < strips; ++strip) {
      const Point2 point = border.from + (border.to - border.from) * (static_cast<float>(strip) /
                                                                      static_cast<float>(strips));
      cut_off(band, HalfPlane::through(point, leftward(border.normal) * -1), slack, parts);
    }
    parts.insert(parts.end(), band.begin(), band.end());
  }

  /// The same holds for the portals inside dear ground, which a way may have to cross toward the
  /// border and back. All polygons are cut along one grid, so that they meet at its lines.
  void cut_into_squares() {
    constexpr float most_squares = 32;
    const Box box = plan_box();
    float side = graph.height;
    while (side * most_squares < std::max(box.high.x - box.low.x, box.high.y - box.low.y))
      side *= 2;
    cut_along_grid(side, box);
  }

  void cut_for_costs(const CostSquares& squares) {
    Box covered;
    for (const Point corner : {squares.bounds.low, squares.bounds.high}) {
      const Point2 point = plan_of(to_vec3(corner), graph.up);
      covered.add(Vec3{point.x, point.y, 0});
    }
    const Box box = plan_box();
    const Vec3 rim{squares.side / 2, squares.side / 2, 0};
    if (box.meets(covered))
      cut_along_grid(squares.side,
                     {upper(box.low, covered.low - rim), lower(box.high, covered.high + rim)});
  }

  [[nodiscard]] Box plan_box() const {
    Box box;
    for (const Edge& edge : graph.edges_of(polygon)) box.add(Vec3{edge.from.x, edge.from.y, 0});
    return box;
  }

  /// Along the lines that cross a box in plan.
  void cut_along_grid(float side, const Box& box) {
    for (const Point2 axis : {Point2{1, 0}, Point2{0, 1}}) {
      std::vector<Outline> rest = std::exchange(parts, {});
      const float first = std::floor(dot({box.low.x, box.low.y}, axis) / side);
      const auto lines = static_cast<int>(dot({box.high.x, box.high.y}, axis) / side - first);
      for (int line = 1; line <= lines; ++line) {
        cut_off(rest,
                HalfPlane::through(axis * ((first + static_cast<float>(line)) * side), axis * -1),
                slack, parts);
      }
      parts.insert(parts.end(), rest.begin(), rest.end());
    }
  }

  void cut_for_ways() {
    part_ends_of_links();
    for (const Edge& edge : graph.edges_of(polygon)) {
      if (area_beyond(graph, polygon, edge) != no_index) cut_along_border(edge);
    }
  }

  void erode(const std::vector<const Cutter*>& walls) {
    if (walls.empty()) return;
    for (Outline& part : std::exchange(parts, {})) subtract(std::move(part), walls, slack, parts);
  }
};

DerivedMesh derived_for(const SharedMesh& whole, float erosion) {
  return {whole, 2 * erosion + whole->graph().climb + whole->graph().height / 10};
}

}  // namespace

/// A mesh is itself only true to half a cell, which is a quarter of its radius.
float erosion_for(const NavMesh& mesh, float radius) {
  const float erosion = radius - mesh.graph().radius.value_or(infinity) * 1.25F;
  return erosion > radius / 100 ? erosion : 0;
}

FittedMesh::FittedMesh(const SharedMesh& whole, float erosion, bool for_ways, CostSquares squares)
    : derived_(derived_for(whole, erosion)),
      erosion_(erosion),
      for_ways_(for_ways),
      squares_(squares) {
  update();
  if (mesh()->polygon_count() == 0 && whole->graph().tile_side == 0) {
    erosion_ = 0;
    derived_ = derived_for(whole, 0);
    update();
  }
  // A restored world makes the same, so a snapshot need not hold its layout.
  if (mesh() != whole) mesh()->graph().books.is_as_built = whole->graph().books.is_as_built;
}

/// A cutter's corner stands out by less than half its reach.
float FittedMesh::reach() const {
  const float least = 16 * derived_.source().tolerance;
  return 1.5F * std::max({erosion_, longest_border_ / 2, 2 * least});
}

void FittedMesh::update() {
  const Graph& graph = derived_.source();
  const EditReport& report = derived_.begin();
  const std::vector<Box> boxes = report.is_valid ? report.boxes : std::vector{graph.tree.bounds()};
  if ((erosion_ > 0 || for_ways_) && !graph.tree.empty() && !boxes.empty()) {
    for (const Index polygon : polygons_near(graph, boxes, 0)) {
      for (const Edge& edge : graph.edges_of(polygon)) {
        if (for_ways_ && area_beyond(graph, polygon, edge) != no_index)
          longest_border_ = std::max(longest_border_, edge.size);
      }
    }
    fit(polygons_near(graph, boxes, reach()));
  }
  derived_.finish();
  derived_.take_doors();
}

void FittedMesh::fit(std::span<const Index> polygons) {
  const Graph& graph = derived_.source();
  const Array<MeshFace>& faces = graph.books.faces;
  std::vector<Box> boxes;
  for (const Index polygon : polygons) add_box(boxes, faces[polygon].box);
  std::vector<Index> around = polygons_near(graph, boxes, reach());
  std::ranges::sort(around, [&](Index a, Index b) { return faces[a].key < faces[b].key; });
  Bearings bearings(graph, polygons);
  for (const Index polygon : around) {
    for (const Edge& edge : graph.edges_of(polygon)) {
      if (edge.portal == no_index && erosion_ > 0) bearings.add_wall(polygon, edge, erosion_);
      const Index other = for_ways_ ? area_beyond(graph, polygon, edge) : no_index;
      if (other != no_index && is_dearer(graph, faces[polygon].area, other))
        bearings.add_border(polygon, edge);
    }
  }

  for (std::size_t i = 0; i < polygons.size(); ++i) {
    Cuts cuts{graph, polygons[i]};
    if (for_ways_) cuts.cut_for_ways();
    if (bearings[i].is_dear) cuts.cut_into_squares();
    if (squares_.side > 0) cuts.cut_for_costs(squares_);
    cuts.erode(bearings[i].walls);
    std::vector<MeshFace> parts;
    add_parts(cuts.face, cuts.parts, 1, graph, parts);
    derived_.set_parts(polygons[i], 1, cuts.face.box, std::move(parts));
  }
}

}  // namespace veld::navmesh
