#include "nav/mesh/editing/layout.hpp"

#include "nav/mesh/editing/edit_steps.hpp"
#include "veld/error.hpp"

namespace veld {

template <>
inline constexpr bool is_packed<navmesh::Slot> = true;
template <>
inline constexpr bool is_packed<navmesh::LoggedChange> = true;
static_assert(sizeof(navmesh::Slot) == 16 && sizeof(navmesh::LoggedChange) == 20);

namespace navmesh {
namespace {

/// The row that each polygon is to have. Nothing if the slots are not of these polygons.
std::optional<std::vector<Index>> rows_for(const Graph& graph, std::span<const Slot> slots) {
  std::vector<std::pair<FaceKey, Index>> wanted;
  for (Index row = 0; row < slots.size(); ++row) {
    if (slots[row].key != 0) wanted.emplace_back(slots[row].key, row);
  }
  if (wanted.size() != graph.books.polygon_count) return std::nullopt;
  std::ranges::sort(wanted);
  std::vector<Index> rows(graph.polygons.size(), no_index);
  for (Index polygon = 0; polygon < rows.size(); ++polygon) {
    const FaceKey key = graph.books.slots[polygon].key;
    if (key == 0) continue;
    const auto found = std::lower_bound(wanted.begin(), wanted.end(), std::pair(key, Index{0}));
    if (found == wanted.end() || found->first != key) return std::nullopt;
    rows[polygon] = found->second;
  }
  return rows;
}

/// Nothing if their runs overlap, or pass the end.
std::optional<RunPool> pool_of_portals(const Graph& graph, std::span<const Slot> slots,
                                       std::span<const Index> rows, Index portals) {
  std::vector<std::pair<Index, Index>> runs;
  for (Index polygon = 0; polygon < rows.size(); ++polygon) {
    if (rows[polygon] == no_index) continue;
    const std::pair run(slots[rows[polygon]].first_portal, graph.polygons[polygon].portals.count);
    if (std::uint64_t{run.first} + run.second > portals) return std::nullopt;
    if (run.second > 0) runs.push_back(run);
  }
  std::ranges::sort(runs);
  RunPool pool;
  for (const auto& [first, count] : runs) {
    if (first < pool.end()) return std::nullopt;
    pool.append({first, count});
  }
  return pool;
}

void move_rows(Graph& graph, std::span<const Slot> slots, std::span<const Index> rows,
               Index portal_count) {
  Array<Polygon> polygons(slots.size());
  Array<MeshFace> faces(slots.size());
  Array<Portal> portals(portal_count);
  const auto moved = [&](Index portal) {
    const Index from = graph.portals[portal].from;
    return portal - graph.polygons[from].portals.first + slots[rows[from]].first_portal;
  };
  for (Index polygon = 0; polygon < rows.size(); ++polygon) {
    if (rows[polygon] == no_index) continue;
    const Slot& slot = slots[rows[polygon]];
    Polygon& own = polygons[rows[polygon]] = graph.polygons[polygon];
    for (Index i = 0; i < own.portals.count; ++i) {
      Portal& portal = portals[slot.first_portal + i] = graph.portals[own.portals.first + i];
      portal.from = rows[portal.from];
      portal.to = rows[portal.to];
      portal.twin = moved(portal.twin);
      portal.laid = slot.laid;
    }
    for (Edge& edge : std::span(graph.edges).subspan(own.edges.first, own.edges.count)) {
      if (edge.portal != no_index) edge.portal = moved(edge.portal);
    }
    own.portals.first = slot.first_portal;
    own.laid = slot.laid;
    faces[rows[polygon]] = std::move(graph.books.faces[polygon]);
  }
  for (LinkState& link : graph.books.links) {
    for (Index& polygon : link.polygons) polygon = polygon == no_index ? polygon : rows[polygon];
  }
  graph.polygons = std::move(polygons);
  graph.portals = std::move(portals);
  graph.books.faces = std::move(faces);
}

/// False if the slots are not of this graph.
bool lay_out(Graph& graph, std::span<const Slot> slots, Index portals) {
  Bookkeeping& books = graph.books;
  if (std::ranges::equal(slots, books.slots) && portals == graph.portals.size()) return true;
  const std::optional<std::vector<Index>> rows = rows_for(graph, slots);
  std::optional<RunPool> pool = rows ? pool_of_portals(graph, slots, *rows, portals) : std::nullopt;
  if (!rows || !pool) return false;
  move_rows(graph, slots, *rows, portals);
  books.slots.assign(slots.begin(), slots.end());
  books.marks.assign(slots.size(), 0);
  books.portal_pool = std::move(*pool);
  books.polygon_pool = {};
  books.last_edit = {};
  books.rooms.clear();
  graph.tree.clear();
  for (Index polygon = 0; polygon < slots.size(); ++polygon) {
    if (graph.is_vacant(polygon)) continue;
    books.polygon_pool.append({polygon, 1});
    graph.tree.add(polygon, books.faces[polygon].box);
    note_rooms(graph, polygon);
  }
  seed_everywhere(graph);
  update_regions(graph);
  return true;
}

}  // namespace

void keep_built_layout(Graph& graph) {
  Bookkeeping& books = graph.books;
  if (!books.is_as_built) return;
  books.built_slots = books.slots;
  books.built_portals = static_cast<Index>(graph.portals.size());
  books.is_as_built = false;
}

void lay_out_as_built(Graph& graph) {
  Bookkeeping& books = graph.books;
  if (!books.is_as_built && !lay_out(graph, books.built_slots, books.built_portals))
    throw Error("the saved navmesh makes no sense");
  books.is_as_built = true;
}

void transfer_layout(Archive& archive, Graph& graph) {
  Bookkeeping& books = graph.books;
  bool is_as_built = books.is_as_built;
  archive(graph.revision, graph.logged_after, graph.log, is_as_built);
  for (const LoggedChange& change : graph.log) {
    archive.require(change.low.x <= change.high.x && change.low.y <= change.high.y,
                    "a change of the navmesh");
  }
  if (is_as_built) {
    if (archive.reads()) lay_out_as_built(graph);
    return;
  }
  auto portals = static_cast<Index>(graph.portals.size());
  if (!archive.reads()) return archive(portals, books.slots);

  archive(portals, books.read_slots);
  // Polygons have a few portals each, and gaps are used again.
  const std::size_t most_portals = 64 * (books.read_slots.size() + graph.links.size() + 16);
  keep_built_layout(graph);
  archive.require(portals <= most_portals && lay_out(graph, books.read_slots, portals),
                  "the navmesh's layout");
}

}  // namespace navmesh
}  // namespace veld
