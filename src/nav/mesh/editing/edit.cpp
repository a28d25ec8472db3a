#include "nav/mesh/editing/edit_steps.hpp"
#include "nav/mesh/editing/layout.hpp"

namespace veld::navmesh {
namespace {

void remove_polygon(Editing& editing, Index polygon, EditReport& report) {
  Graph& graph = editing.graph;
  Bookkeeping& books = graph.books;
  for (const Portal& portal : graph.portals_of(polygon)) {
    if (!editing.has(portal.to, was_removed)) editing.touch(portal.to);
  }
  const MeshFace& face = books.faces[polygon];
  add_box(editing.reshaped, face.box);
  report.gone.push_back({face.key, face.box});
  --books.areas[face.area].polygons;
  --books.polygon_count;
  leave_region(graph, polygon);
  clear_portals(graph, polygon);
  graph.tree.remove(polygon);
  books.rooms.remove(polygon);
  books.polygon_pool.give_back({polygon, 1});
  graph.polygons[polygon] = {};
  books.faces[polygon] = {};
  books.slots[polygon] = {};
}

Index add_polygon(Editing& editing, MeshFace face) {
  Graph& graph = editing.graph;
  Bookkeeping& books = graph.books;
  const Index polygon = books.polygon_pool.take(1).first;
  if (polygon == graph.polygons.size()) {
    graph.polygons.emplace_back();
    books.faces.emplace_back();
    books.slots.emplace_back();
    books.marks.emplace_back();
  }
  AreaState& area = books.areas[face.area];
  ++area.polygons;
  area.box.add(face.box);
  ++books.polygon_count;
  graph.polygons[polygon] = {.facets = *face.facets,
                             .centre = face.centre,
                             .size = face.size,
                             .cost = area.cost,
                             .area = face.area};
  graph.tree.add(polygon, face.box);
  add_box(editing.reshaped, face.box);
  books.faces[polygon] = std::move(face);
  editing.touch(polygon);
  return polygon;
}

void find_neighbours(Editing& editing, Index polygon, std::span<const FaceKey> beside) {
  const Graph& graph = editing.graph;
  const MeshFace& face = graph.books.faces[polygon];
  const Box near = face.box.column(8 * graph.tolerance_at(face.centre), graph.up);
  for_each_leaf(graph.tree, near, [&](const BvhNode& leaf) {
    const FaceKey parent = graph.books.faces[leaf.item].parent;
    if (leaf.item == polygon ||
        (parent != face.parent && std::ranges::find(beside, parent) == beside.end()))
      return;
    editing.neighbours.emplace_back(polygon, leaf.item);
    editing.neighbours.emplace_back(leaf.item, polygon);
  });
}

/// A mesh in tiles is as exact as the farthest that is loaded.
void find_tolerance(Graph& graph) {
  if (graph.tile_side == 0) return;
  const Box all = graph.tree.empty() ? Box{{}, {}} : graph.tree.bounds();
  graph.tolerance = std::max(graph.tolerance_at(plan_of(all.low, graph.up)),
                             graph.tolerance_at(plan_of(all.high, graph.up)));
}

void begin_edit(Graph& graph, const Edit& edit) {
  Bookkeeping& books = graph.books;
  if (books.edits > 0) {
    keep_built_layout(graph);
    ++graph.revision;
  }
  ++books.edits;
  graph.fresh = false;
  if (!graph.polygons.empty()) return;
  graph.polygons.reserve(edit.added.size());
  books.faces.reserve(edit.added.size());
  books.slots.reserve(edit.added.size());
}

float gap_to(const LoggedChange& change, Point2 point) {
  return length(Point2{std::clamp(point.x, change.low.x, change.high.x),
                       std::clamp(point.y, change.low.y, change.high.y)} -
                point);
}

}  // namespace

void Edit::replace(const Graph& graph, std::span<const Index> polygons, std::vector<MeshFace> parts,
                   std::span<const FaceKey> beside) {
  std::vector<std::pair<FaceKey, Index>> old;
  old.reserve(polygons.size());
  for (const Index polygon : polygons) old.emplace_back(graph.books.faces[polygon].key, polygon);
  std::ranges::sort(old);
  const Run run{static_cast<Index>(parents.size()), static_cast<Index>(beside.size())};
  parents.insert(parents.end(), beside.begin(), beside.end());
  for (MeshFace& part : parts) {
    const auto same = std::lower_bound(old.begin(), old.end(), std::pair(part.key, Index{0}));
    if (same != old.end() && same->first == part.key) {
      same->second = no_index;
    } else {
      added.push_back({std::move(part), run});
    }
  }
  for (const auto& [key, polygon] : old) {
    if (polygon != no_index) removed.push_back(polygon);
  }
}

void find_parts(const Graph& graph, FaceKey parent, const Box& box, std::vector<Index>& parts) {
  parts.clear();
  for_each_leaf(graph.tree, box, [&](const BvhNode& leaf) {
    if (graph.books.faces[leaf.item].parent == parent) parts.push_back(leaf.item);
  });
}

/// After a restore, its state may still count polygons of an earlier area, which are about to go.
void append_area(Graph& graph, const MeshArea& area) {
  grow_to(graph.books.areas, graph.areas.size() + 1);
  AreaState& state = graph.books.areas[graph.areas.size()];
  graph.areas.push_back(area);
  state.first_cost = state.cost = area.cost;
  state.open = area.open;
}

void apply(Graph& graph, Edit edit) {
  Bookkeeping& books = graph.books;
  if (edit.empty() && books.edits > 0) return;
  begin_edit(graph, edit);
  Editing editing{graph};
  EditReport report{.is_valid = books.edits > 1};
  for (const Index polygon : edit.removed) books.marks[polygon] = was_removed;
  for (const Index polygon : edit.removed) remove_polygon(editing, polygon, report);
  for (Edit::Added& one : edit.added)
    report.added.push_back(add_polygon(editing, std::move(one.face)));
  for (std::size_t i = 0; i < edit.added.size(); ++i) {
    const Run beside = edit.added[i].beside;
    find_neighbours(editing, report.added[i],
                    std::span(edit.parents).subspan(beside.first, beside.count));
  }
  find_tolerance(graph);
  place_links(editing, edit.links);
  lay_portals(editing);
  measure_portal_ends(editing);

  report.boxes = editing.reshaped;
  for (const Index polygon : editing.touched) {
    add_seed(graph, polygon);
    add_box(report.boxes, books.faces[polygon].box);
    books.marks[polygon] = 0;
  }
  for (const Index polygon : edit.removed) books.marks[polygon] = 0;
  update_regions(graph);
  if (report.is_valid) {
    for (const Box& box : report.boxes) log_change(graph, box);
  }
  find_cheapest(graph, !editing.moved_links.empty());
  report.touched = std::move(editing.touched);
  report.links = std::move(editing.moved_links);
  books.last_edit = report.is_valid ? std::move(report) : EditReport{};
  graph.fresh = true;
}

void add_box(std::vector<Box>& boxes, const Box& box) {
  constexpr std::size_t most_boxes = 32;
  const auto met = std::ranges::find_if(boxes, [&](const Box& other) { return box.meets(other); });
  if (met != boxes.end()) return met->add(box);
  boxes.size() < most_boxes ? boxes.push_back(box) : boxes.back().add(box);
}

void log_change(Graph& graph, const Box& box) {
  constexpr std::size_t most_changes = 64;
  if (box.empty()) return;
  graph.log.reserve(most_changes);
  if (graph.log.size() >= most_changes) {
    graph.logged_after = graph.log.front().revision;
    graph.log.erase(graph.log.begin());
  }
  graph.log.push_back({graph.revision, plan_of(box.low, graph.up), plan_of(box.high, graph.up)});
}

void clear_log(Graph& graph) {
  graph.log.clear();
  graph.logged_after = graph.revision;
}

/// Every such way lies in an ellipse that has the two points for its foci.
bool may_have_changed(const Graph& graph, std::uint32_t revision, Point2 from, Point2 to,
                      float excess) {
  if (revision < graph.logged_after) return true;
  const float longest = length(to - from) + excess;
  const Point2 across = leftward(unit(to - from));
  const float half_width = std::sqrt(excess * (2 * longest - excess)) / 2;
  for (auto one = graph.log.rbegin(); one != graph.log.rend() && one->revision > revision; ++one) {
    const Point2 half = (one->high - one->low) * 0.5F;
    const float aside = std::abs(dot(one->low + half - from, across)) -
                        (std::abs(across.x) * half.x + std::abs(across.y) * half.y);
    if (aside <= half_width && gap_to(*one, from) + gap_to(*one, to) <= longest) return true;
  }
  return false;
}

}  // namespace veld::navmesh
