// The steps of an edit, in order.
#pragma once

#include "nav/mesh/editing/edit.hpp"

namespace veld::navmesh {

/// The bits of `Bookkeeping::marks`, which are all clear between edits.
enum Mark : std::uint8_t {
  was_removed = 1,  // though a new polygon may have its row
  is_touched = 2,   // it is new, or gets its portals anew
};

/// What is known of an edit that is under way.
struct Editing {
  Graph& graph;
  std::vector<Index> touched{};
  std::vector<std::pair<Index, Index>> neighbours{};  // of new polygons, both ways round
  std::vector<Box> reshaped{};                        // round the polygons that came and went
  std::vector<Index> moved_links{};

  [[nodiscard]] bool has(Index polygon, Mark mark) const {
    return (graph.books.marks[polygon] & mark) != 0;
  }
  void touch(Index polygon) {
    if (polygon == no_index || has(polygon, is_touched)) return;
    graph.books.marks[polygon] |= is_touched;
    touched.push_back(polygon);
  }
};

/// Takes in the edit's links, and finds the ground of those that are near the change.
void place_links(Editing& editing, std::span<const Edit::Link> links);
/// Gives the touched polygons their edges and portals.
void lay_portals(Editing& editing);
/// Leaves a polygon with neither.
void clear_portals(Graph& graph, Index polygon);
void measure_portal_ends(const Editing& editing);
/// Makes `Bookkeeping::rooms` true of a polygon.
void note_rooms(Graph& graph, Index polygon);

[[nodiscard]] bool should_be_open(const Graph& graph, const Portal& portal);
void leave_region(Graph& graph, Index polygon);
/// Makes a polygon one of the `Regions::seeds`. Both ends of any portal that has changed must be.
void add_seed(Graph& graph, Index polygon);
/// Finds what now leads where, starting from the seeds.
void update_regions(Graph& graph);
/// Forgets the regions, and makes every polygon a seed.
void seed_everywhere(Graph& graph);
void find_cheapest(Graph& graph, bool links_changed);

}  // namespace veld::navmesh
