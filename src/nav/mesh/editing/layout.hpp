#pragma once

#include "base/archive.hpp"
#include "nav/mesh/graph.hpp"

namespace veld::navmesh {

/// The rows that a graph's polygons and portals are in, with its revision and its log. It is read
/// into a graph that has the same faces and links, whatever edits led to those.
void transfer_layout(Archive& archive, Graph& graph);
/// Says that a graph is no longer as it was built, and keeps what it takes to go back to that.
void keep_built_layout(Graph& graph);
/// The same as reading the layout of a graph that has had no edit but its first.
void lay_out_as_built(Graph& graph);

}  // namespace veld::navmesh
