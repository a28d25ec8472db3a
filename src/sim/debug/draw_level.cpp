#include "nav/graph/waypoints.hpp"
#include "nav/mesh/living_mesh.hpp"
#include "nav/volume/volume_level.hpp"
#include "sim/debug/draw.hpp"

namespace veld::draw {
namespace {

/// The lines between walls and ground that run along an axis, each as long as it can be.
void draw_walls_along(int axis, const Terrain& terrain, Pen& pen) {
  const Bounds view = pen.view();
  const Point size{{static_cast<float>(terrain.size().x), static_cast<float>(terrain.size().y), 0}};
  const auto low = [&](int i) { return static_cast<int>(clamp(view.low[i], 0.0F, size[i])); };
  const auto high = [&](int i) { return static_cast<int>(clamp(view.high[i] + 1, 0.0F, size[i])); };
  const auto tile = [&](int along, int across) {
    return axis == 0 ? Tile{along, across} : Tile{across, along};
  };
  const auto corner = [&](int along, int across) {
    return to_point(centre_of(tile(along, across)) - Vec3{0.5F, 0.5F});
  };
  const int end = high(axis);
  for (int across = low(1 - axis); across <= high(1 - axis); ++across) {
    const auto is_edge = [&](int along) {
      return terrain.blocked(tile(along, across - 1)) != terrain.blocked(tile(along, across));
    };
    for (int along = low(axis); along < end; ++along) {
      const int start = along;
      while (along < end && is_edge(along)) ++along;
      if (along > start) pen.line(corner(start, across), corner(along, across));
    }
  }
}

void draw_waypoints(const nav::GraphData& graph, int up, Pen& pen) {
  for (nav::Node from = 0; from < graph.positions.size(); ++from) {
    const Point position = to_point(graph.positions[from]);
    pen.colour = Colour::blue;
    pen.circle(position, level_plane(up), 0.25F, 4);
    for (const nav::GraphData::Link& link : graph.links[from]) {
      const Point end = to_point(graph.positions[link.to]);
      pen.colour = link.cost == TileMap::wall ? Colour::red : Colour::blue;
      if (graph.find(link.to, from) == nullptr) {
        pen.arrow(position, end - position, up);
      } else if (from < link.to) {
        pen.line(position, end);
      }
    }
  }
}

void draw_polygon(const navmesh::Graph& graph, navmesh::Index polygon, Pen& pen) {
  const auto raised = [&](navmesh::Point2 corner) {
    return to_point(navmesh::spot_at(graph, polygon, corner).position);
  };
  for (const navmesh::Edge& edge : graph.edges_of(polygon)) {
    pen.colour = Colour::white;
    if (edge.portal != no_index) {
      const navmesh::Portal& portal = graph.portals[edge.portal];
      if (portal.to < polygon) continue;  // the other has drawn it
      pen.colour = portal.open && graph.portals[portal.twin].open ? Colour::blue : Colour::red;
    }
    pen.line(raised(edge.from), raised(edge.to));
  }
}

void draw_mesh(const NavMesh& mesh, Pen& pen) {
  for (navmesh::Index polygon = 0; polygon < mesh.graph().polygons.size(); ++polygon) {
    draw_polygon(mesh.graph(), polygon, pen);
  }
  for (std::size_t i = 0; i < mesh.links().size(); ++i) {
    const MeshLink& link = mesh.links()[i];
    if (mesh.graph().books.links[i].polygons[0] == no_index) continue;
    pen.colour = link.open ? Colour::pink : Colour::red;
    if (link.both_ways) {
      pen.line(to_point(link.from), to_point(link.to));
    } else {
      pen.arrow(to_point(link.from), to_point(link.to - link.from), axis_of(mesh.up()));
    }
  }
}

/// Round those in view who fly in it.
void draw_volume(const Simulation& simulation, const nav::VolumeLevel& volume, Pen& pen) {
  constexpr std::size_t most_flyers = 64;
  Array<Vec3> flyers;
  for (std::size_t number = 0; number < simulation.herds.size(); ++number) {
    const Herd& herd = simulation.herds[number];
    const CompiledSpecies& species = simulation.compiled.species[number];
    for (std::size_t row = 0; row < herd.rows && flyers.size() < most_flyers; ++row) {
      const Point position = herd.get(herd.position, row);
      if (herd.index[row] != Members::dead && pen.sees(position, 0) &&
          &simulation.navigator.of(number).met_by(species.body_in(herd.state[row])) == &volume)
        flyers.push_back(to_vec3(position));
    }
  }
  pen.colour = Colour::cyan;
  if (!flyers.empty())
    volume.trace_cells(flyers, [&pen](Point from, Point to) { pen.line(from, to); });
}

/// The square of each tile that is loaded, at the height of its first corner.
void draw_tiles(const navmesh::LivingMesh& living, Pen& pen) {
  const navmesh::Squares squares{living.data().up, living.mesh()->graph().tile_side};
  pen.colour = Colour::grey;
  for (const auto* tiles : {&living.source().own_tiles(), &living.source().edits().tiles}) {
    for (const auto& [square, placed] : *tiles) {
      if (living.source().tile_at(square) != &placed || placed.tile.content->polygons.empty())
        continue;
      const float height =
          navmesh::height_of(placed.tile.content->polygons[0].corners[0], squares.up);
      const auto [left, front] = squares.low(square);
      const auto [right, back] = squares.high(square);
      const std::array<navmesh::Point2, 4> corners{
          {{left, front}, {right, front}, {right, back}, {left, back}}};
      for (std::size_t i = 0; i < corners.size(); ++i) {
        pen.line(to_point(raised(corners[i], height, squares.up)),
                 to_point(raised(corners[(i + 1) % corners.size()], height, squares.up)));
      }
    }
  }
}

/// The walls of the polygons that obstacles have cut.
void draw_carving(const nav::Level& level, const Ground& ground, Pen& pen) {
  const NavMesh* const carved = level.carved_mesh();
  if (carved == nullptr || carved == level.mesh()) return;
  const navmesh::Graph& graph = carved->graph();
  pen.colour = Colour::orange;
  for (navmesh::Index polygon = 0; polygon < graph.polygons.size(); ++polygon) {
    if (graph.books.faces[polygon].key == graph.books.faces[polygon].parent) continue;
    const auto on_ground = [&](navmesh::Point2 corner) {
      Point point = to_point(navmesh::spot_at(graph, polygon, corner).position);
      if (level.mesh() == nullptr && ground.exists())
        point[axis_of(graph.up)] = ground.height(point);
      return point;
    };
    // Those of open ground include the rim of the mesh, which is no wall.
    const navmesh::Box inside = graph.tree.bounds().column(-graph.tolerance, graph.up);
    for (const navmesh::Edge& edge : graph.edges_of(polygon)) {
      const Vec3 middle = raised((edge.from + edge.to) * 0.5F, 0, graph.up);
      if (edge.portal == no_index && inside.meets({middle, middle}))
        pen.line(on_ground(edge.from), on_ground(edge.to));
    }
  }
}

}  // namespace

void whole_level(const Simulation& simulation, Pen pen) {
  const CompiledSettings& settings = simulation.settings();
  pen.colour = Colour::white;
  for (int axis = 0; axis < 2 && settings.map; ++axis) {
    draw_walls_along(axis, settings.terrain(), pen);
  }
  if (settings.waypoints) {
    draw_waypoints(settings.waypoints->graph.data(), up_axis(settings.space), pen);
  }
  if (settings.mesh) draw_mesh(*settings.mesh, pen);
  simulation.navigator.for_each_level([&](const nav::Level& level) {
    if (level.volume() != nullptr && level.has_ways())
      draw_volume(simulation, *level.volume(), pen);
  });
  if (settings.living_mesh) draw_tiles(*settings.living_mesh, pen);
  simulation.navigator.for_each_level(
      [&](const nav::Level& level) { draw_carving(level, simulation.ground(), pen); });
}

}  // namespace veld::draw
