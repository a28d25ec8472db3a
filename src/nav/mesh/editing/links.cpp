// Finds the ground that each end of a link is on.
#include "nav/mesh/editing/edit_steps.hpp"

namespace veld::navmesh {
namespace {

/// No end is moved farther along any axis.
Vec3 reach_of_links(const Graph& graph) {
  const float reach = graph.link_reach ? *graph.link_reach + graph.climb : graph.height;
  return {reach, reach, reach};
}

Point2 nearest_in_face(const MeshFace& face, Point2 point) {
  Point2 best = point;
  float least = infinity;
  for (const FaceSide& side : face.sides) {
    if (dot(point - side.from, side.normal) <= 0) continue;
    const Point2 nearest = nearest_on(side.from, side.to, point);
    if (square(nearest - point) < least) best = nearest;
    least = std::min(least, square(nearest - point));
  }
  return best;
}

bool is_in_reach(const Graph& graph, const MeshLink& link, Vec3 offset) {
  if (graph.link_reach) return remoteness(graph, offset) < *graph.link_reach * *graph.link_reach;
  // A generated one was on the mesh, so any farther ground is not the one that it was made for.
  return length(plan_of(offset, graph.up)) <= graph.height / (link.generated ? 4.0F : 1.0F) &&
         std::abs(height_of(offset, graph.up)) <= graph.height;
}

/// It goes by the faces and their keys, as edges and indices depend on what else has changed.
MeshSpot ground_of_end(const Graph& graph, const MeshLink& link, Vec3 end) {
  MeshSpot best;
  std::pair<float, FaceKey> least{infinity, 0};
  for_each_leaf(graph.tree, Box{end, end}.widened(reach_of_links(graph)), [&](const BvhNode& leaf) {
    const MeshFace& face = graph.books.faces[leaf.item];
    const MeshSpot spot = spot_at(graph, leaf.item, nearest_in_face(face, plan_of(end, graph.up)));
    const std::pair rank(remoteness(graph, spot.position - end), face.key);
    if (rank >= least || !is_in_reach(graph, link, spot.position - end)) return;
    best = spot;
    least = rank;
  });
  return best;
}

void take_link(Graph& graph, const Edit::Link& given) {
  Bookkeeping& books = graph.books;
  if (given.index >= graph.links.size()) {
    graph.links.resize(std::size_t{given.index} + 1, {.open = false});
    books.links.resize(graph.links.size());
  }
  const MeshLink& link = graph.links[given.index] = given.link.value_or(MeshLink{.open = false});
  LinkState& state = books.links[given.index];
  state = {given.link.has_value(), {link.from, link.to}, state.polygons, link.cost, link.open};
  for (Index end = 0; end < 2; ++end) {
    books.link_ends.remove(2 * given.index + end);
    if (state.used)
      books.link_ends.add(2 * given.index + end, {state.given[end], state.given[end]});
  }
}

void place_link(Editing& editing, Index index, bool is_new) {
  Graph& graph = editing.graph;
  LinkState& state = graph.books.links[index];
  MeshLink& link = graph.links[index];
  std::array<MeshSpot, 2> ends{};
  for (std::size_t end = 0; end < 2 && state.used; ++end)
    ends[end] = ground_of_end(graph, link, state.given[end]);
  if (ends[0].polygon == no_index || ends[1].polygon == no_index)
    ends = {MeshSpot{state.given[0]}, MeshSpot{state.given[1]}};

  const auto stays = [&](std::size_t end, Vec3 position) {
    const Index polygon = state.polygons[end];
    return polygon == ends[end].polygon && position == ends[end].position &&
           (polygon == no_index || !editing.has(polygon, was_removed));
  };
  if (!is_new && stays(0, link.from) && stays(1, link.to)) return;
  for (std::size_t end = 0; end < 2; ++end) {
    const Index left = std::exchange(state.polygons[end], ends[end].polygon);
    if (left != no_index && !editing.has(left, was_removed)) editing.touch(left);
    editing.touch(ends[end].polygon);
  }
  link.from = ends[0].position;
  link.to = ends[1].position;
  editing.moved_links.push_back(index);
}

}  // namespace

void place_links(Editing& editing, std::span<const Edit::Link> links) {
  Graph& graph = editing.graph;
  std::vector<std::pair<Index, bool>> waiting;  // and whether it is as it was
  for (const Box& box : editing.reshaped) {
    for_each_leaf(graph.books.link_ends, box.widened(reach_of_links(graph) * 1.5F),
                  [&](const BvhNode& leaf) { waiting.emplace_back(leaf.item / 2, true); });
  }
  for (const Edit::Link& given : links) {
    take_link(graph, given);
    waiting.emplace_back(given.index, false);
  }
  std::ranges::sort(waiting);
  for (std::size_t i = 0; i < waiting.size(); ++i) {
    if (i == 0 || waiting[i - 1].first != waiting[i].first)
      place_link(editing, waiting[i].first, !waiting[i].second);
  }
}

}  // namespace veld::navmesh
