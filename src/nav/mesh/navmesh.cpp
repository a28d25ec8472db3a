
#include "base/float_mode.hpp"
#include "expr/spelling.hpp"
#include "nav/mesh/editing/mesh_source.hpp"
#include "nav/mesh/filter.hpp"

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
  const std::uint32_t revision = graph.revision;
  for_each_field([&](Field& field) { field = value; });
  try {
    refresh(graph);
  } catch (...) {
    auto was = before.begin();
    for_each_field([&](Field& field) { field = static_cast<Field>(*was++); });
    refresh(graph);
    graph.revision = revision;
    throw;
  }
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

NavMesh::NavMesh(const MeshData& data) : graph_(std::make_shared<navmesh::Graph>()) {
  const StandardFloatMode mode;
  const navmesh::MeshSource source(data, *graph_);
}

NavMesh::NavMesh(navmesh::Graph&& graph)
    : graph_(std::make_shared<navmesh::Graph>(std::move(graph))) {}
NavMesh::NavMesh(const NavMesh& other, std::shared_ptr<const navmesh::Filter> filter)
    : graph_(other.graph_), filter_(std::move(filter)) {}
NavMesh::NavMesh(NavMesh&& other) noexcept = default;
NavMesh& NavMesh::operator=(NavMesh&& other) noexcept = default;
NavMesh::~NavMesh() = default;

Up NavMesh::up() const { return graph_->up; }
std::size_t NavMesh::polygon_count() const { return graph_->books.polygon_count; }
std::span<const MeshArea> NavMesh::areas() const { return graph_->areas; }
std::span<const MeshLink> NavMesh::links() const { return graph_->links; }
std::uint32_t NavMesh::revision() const { return navmesh::GraphView(*this).revision(); }

std::array<Vec3, 2> NavMesh::bounds() const {
  if (graph_->tree.empty()) return {};
  return {graph_->tree.bounds().low, graph_->tree.bounds().high};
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
  return navmesh::GraphView(*this).nearest_reachable(from.polygon, point);
}

bool NavMesh::reachable(const MeshSpot& from, const MeshSpot& to) const {
  check(*graph_, from);
  check(*graph_, to);
  return navmesh::GraphView(*this).leads_to(from.polygon, to.polygon);
}

}  // namespace veld
