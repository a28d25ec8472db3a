
#include "base/float_mode.hpp"
#include "expr/spelling.hpp"
#include "nav/mesh/graph.hpp"

namespace veld {
namespace navmesh {
namespace {

[[noreturn]] void refuse_name(const Graph& graph, std::string_view name) {
  Words known;
  for (const MeshArea& area : graph.areas) known.push_back(area.name);
  for (const MeshLink& link : graph.links) known.push_back(link.name);
  std::erase(known, "");
  throw Error("the navmesh has no area or link " + in_quotes(name) + did_you_mean(name, known));
}

/// Sets a field of each area and link of that name, or else of none.
template <class Field>
void change(Graph& graph, std::string_view name, Field MeshArea::*of_area, Field MeshLink::*of_link,
            Field value) {
  const auto for_each_field = [&](const auto& visit) {
    for (MeshArea& area : graph.areas) {
      if (area.name == name) visit(area.*of_area);
    }
    for (MeshLink& link : graph.links) {
      if (link.name == name) visit(link.*of_link);
    }
  };
  Array<float>& before = graph.replaced;
  before.clear();
  for_each_field([&](Field field) { before.push_back(static_cast<float>(field)); });
  if (before.empty()) refuse_name(graph, name);
  if (std::ranges::all_of(before, [&](float was) { return static_cast<Field>(was) == value; }))
    return;
  const StandardFloatMode mode;
  for_each_field([&](Field& field) { field = value; });
  try {
    refresh(graph);
  } catch (...) {
    auto was = before.begin();
    for_each_field([&](Field& field) { field = static_cast<Field>(*was++); });
    refresh(graph);
    throw;
  }
  ++graph.revision;
}

void check_settings(const MeshData& data) {
  const auto is_amount = [](std::optional<float> number) {
    return !number || (*number >= 0 && *number <= farthest);
  };
  if (data.polygons.empty()) throw Error("the navmesh has no polygons");
  if (data.links.size() > max_mesh_links) {
    throw Error("a navmesh has at most " + std::to_string(max_mesh_links) + " links");
  }
  if (!is_amount(data.climb) || !is_amount(data.height) || !is_amount(data.radius) ||
      data.height == 0) {
    throw Error("a navmesh needs a height above 0, and a climb and a radius of at least 0");
  }
  for (const MeshArea& area : data.areas) check_cost(area.name, area.cost);
  for (const MeshLink& link : data.links) {
    check_cost(link.name, link.cost);
    if (!is_amount(link.duration))
      throw Error("the duration of " + in_quotes(link.name) + " must be from 0 to 1e9");
  }
  for (const auto& [a, b, c] : data.shape) {
    if (in_range(a) && in_range(b) && in_range(c)) continue;
    throw Error("the navmesh's shape has a corner that is not a number, or is beyond 1e9");
  }
}

float within_one(float share) { return share > 0 ? std::min(share, 1.0F) : 0; }

MeshSpot random_among(const Graph& graph, Run members, std::array<float, 3> shares) {
  const double* const first = graph.covered.data() + members.first;
  const double* const last = first + members.count;
  const double drawn = *first + (*last - *first) * within_one(shares[0]);
  const double* const chosen = std::upper_bound(first + 1, last, drawn) - 1;
  const Index polygon = graph.members[chosen - graph.covered.data()];

  // One triangle of the fan round its centre, then a point of that.
  const Point2 centre = graph.polygons[polygon].centre;
  float left = within_one(shares[1]) * 2 * graph.polygons[polygon].size;
  Point2 rim{};
  for (const Edge& edge : graph.edges_of(polygon)) {
    const float size = cross(edge.from - centre, edge.to - centre);
    if (size <= 0) continue;
    rim = edge.from + (edge.to - edge.from) * std::min(left / size, 1.0F);
    if (left <= size) break;
    left -= size;
  }
  return spot_at(graph, polygon, centre + (rim - centre) * std::sqrt(within_one(shares[2])));
}

}  // namespace

void refuse_spot() {
  throw Error("the spot is not on this navmesh; get one from NavMesh::nearest");
}

void check_cost(std::string_view name, float cost) {
  if (is_fit_cost(cost)) return;
  throw Error("the cost of " + in_quotes(name) + " must be from 0.000001 to 1000000, not " +
              number_text(cost));
}

std::string rough_text(float number) {
  const double scale = std::abs(number) < 1 ? 10000 : 100;
  return number_text(static_cast<float>(std::round(number * scale) / scale + 0.0));
}

std::string point_text(Vec3 point) {
  return '"' + rough_text(point.x) + ' ' + rough_text(point.y) + ' ' + rough_text(point.z) + '"';
}

}  // namespace navmesh

NavMesh::NavMesh(const MeshData& data) : graph_(std::make_unique<navmesh::Graph>()) {
  using namespace navmesh;
  check_settings(data);
  const StandardFloatMode mode;
  Graph& graph = *graph_;
  graph.up = data.up;
  graph.climb = data.climb;
  graph.height = data.height;
  graph.radius = data.radius;
  graph.areas.assign(data.areas.begin(), data.areas.end());
  graph.links.assign(data.links.begin(), data.links.end());
  add_polygons(graph, data);
  build_tree(graph, data);
  std::vector<std::pair<Index, Index>> neighbours;
  for (Index i = 0; i < data.polygons.size(); ++i) {
    for (const Index neighbour : data.polygons[i].neighbours) neighbours.emplace_back(i, neighbour);
  }
  add_portals(graph, neighbours);
  measure_portal_ends(graph);
  refresh(graph);
}

NavMesh::NavMesh(navmesh::Graph&& graph)
    : graph_(std::make_unique<navmesh::Graph>(std::move(graph))) {}
NavMesh::NavMesh(NavMesh&& other) noexcept = default;
NavMesh& NavMesh::operator=(NavMesh&& other) noexcept = default;
NavMesh::~NavMesh() = default;

Up NavMesh::up() const { return graph_->up; }
std::size_t NavMesh::polygon_count() const { return graph_->polygons.size(); }
std::span<const MeshArea> NavMesh::areas() const { return graph_->areas; }
std::span<const MeshLink> NavMesh::links() const { return graph_->links; }
std::uint32_t NavMesh::revision() const { return graph_->revision; }

std::array<Vec3, 2> NavMesh::bounds() const {
  return {graph_->tree[0].box.low, graph_->tree[0].box.high};
}

const MeshArea& NavMesh::area_at(const MeshSpot& spot) const {
  check(*graph_, spot);
  return graph_->areas[graph_->polygons[spot.polygon].area];
}

void NavMesh::set_open(std::string_view name, bool open) {
  navmesh::change(*graph_, name, &MeshArea::open, &MeshLink::open, open);
}

void NavMesh::set_cost(std::string_view name, float cost) {
  navmesh::check_cost(name, cost);
  navmesh::change(*graph_, name, &MeshArea::cost, &MeshLink::cost, cost);
}

MeshSpot NavMesh::nearest(Vec3 point) const { return nearest_spot(*graph_, point); }

MeshSpot NavMesh::locate(Vec3 point, std::string_view what) const {
  return locate_spot(*graph_, point, what);
}

MeshSpot NavMesh::nearest_reachable(const MeshSpot& from, Vec3 point) const {
  check(*graph_, from);
  return nearest_spot(*graph_, point, from.polygon);
}

bool NavMesh::reachable(const MeshSpot& from, const MeshSpot& to) const {
  check(*graph_, from);
  check(*graph_, to);
  return leads_to(*graph_, from.polygon, to.polygon);
}

MeshSpot NavMesh::random_spot(std::array<float, 3> shares) const {
  const auto all = static_cast<navmesh::Index>(graph_->members.size());
  return navmesh::random_among(*graph_, {0, graph_->open_members > 0 ? graph_->open_members : all},
                               shares);
}

MeshSpot NavMesh::random_spot(const MeshSpot& from, std::array<float, 3> shares) const {
  check(*graph_, from);
  const navmesh::Region& region = graph_->regions[graph_->polygons[from.polygon].region];
  return navmesh::random_among(*graph_, region.members, shares);
}

}  // namespace veld
