// Changing a graph, in time that follows the change.
//
// What a graph then holds follows from its faces and links alone. Only the numbers of its rows
// depend on the order of the edits, and `layout.hpp` stores those.
#pragma once

#include <optional>
#include <vector>

#include "nav/mesh/graph.hpp"

namespace veld::navmesh {

struct Edit {
  struct Added {
    MeshFace face{};
    Run beside{};  // in `Edit::parents`
  };
  struct Link {
    Index index = 0;
    std::optional<MeshLink> link{};  // nothing takes it out
  };

  std::vector<Index> removed{};  // each once
  std::vector<Added> added{};
  std::vector<FaceKey> parents{};
  std::vector<Link> links{};  // each once

  [[nodiscard]] bool empty() const { return removed.empty() && added.empty() && links.empty(); }
  /// Puts parts of one parent in the place of some polygons, and leaves alone those that are the
  /// same. They are joined to each other, and to the parts of the parents that are `beside` it.
  void replace(const Graph& graph, std::span<const Index> polygons, std::vector<MeshFace> parts,
               std::span<const FaceKey> beside);
};

/// Replaces `parts` by the polygons in a box that were cut from a parent.
void find_parts(const Graph& graph, FaceKey parent, const Box& box, std::vector<Index>& parts);

void append_area(Graph& graph, const MeshArea& area);
/// The graph must have the areas that the faces name. Its first edit builds it.
void apply(Graph& graph, Edit edit);

/// Adds a box to a few, into one that it meets if there is any.
void add_box(std::vector<Box>& boxes, const Box& box);
/// Notes where the present revision has changed the graph.
void log_change(Graph& graph, const Box& box);
/// Says that it may have changed anywhere.
void clear_log(Graph& graph);

}  // namespace veld::navmesh
