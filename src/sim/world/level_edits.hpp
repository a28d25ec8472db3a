// Changes to the level, each of which is kept in the navigator. They are made whole or not at all.
#pragma once

#include <cstdint>
#include <string_view>

#include "nav/tiles/tile_range.hpp"
#include "veld/nav.hpp"
#include "veld/navmesh.hpp"

namespace veld {

struct Simulation;

/// Sets tiles of the map and of each grid. It moves nobody, and leaves grids of values alone.
void change_tiles(Simulation& simulation, nav::TileRange tiles, float cost);
inline void change_tile(Simulation& simulation, Tile tile, float cost) {
  change_tiles(simulation, {tile, tile}, cost);
}
/// For a link that is there.
void change_link(Simulation& simulation, nav::Waypoint from, nav::Waypoint to, float cost);

/// What an area or a link has. To be open is 1, and to be closed 0.
enum MeshTerm : std::uint32_t { cost_term, open_term };

/// The areas of a navmesh's data are numbered first, and then its links. The game's start here.
inline constexpr std::uint32_t first_added_area = 1U << 31U;

template <class Graph>
bool is_mesh_part(const Graph& graph, std::size_t number) {
  return number >= first_added_area
             ? number - first_added_area < graph.areas.size() - graph.own_areas
             : number < graph.own_areas + graph.links.size();
}

/// Calls `use` with one of the areas and links of a navmesh's graph.
template <class Graph, class Use>
auto with_mesh_part(Graph& graph, std::size_t number, const Use& use) {
  if (number >= first_added_area)
    return use(graph.areas[number - first_added_area + graph.own_areas]);
  return number < graph.own_areas ? use(graph.areas[number])
                                  : use(graph.links[number - graph.own_areas]);
}

template <class Part>
float term_of(const Part& part, std::uint32_t term) {
  return term == cost_term ? part.cost : static_cast<float>(part.open);
}

/// For each area and link of that name. Throws `Error` as `NavMesh` does.
void change_mesh(Simulation& simulation, std::string_view name, MeshTerm term, float value);

}  // namespace veld
