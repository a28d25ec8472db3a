#include "replay/description.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "brain/graph.hpp"
#include "replay/frame.hpp"
#include "replay/scene_coordinates.hpp"
#include "veld/navmesh.hpp"
#include "veld/tools/scene_query.hpp"
#include "veld/tools/text.hpp"

namespace veld::studio {
namespace {

template <class Items, class Tell>
Json list_of(const Items& items, const Tell& tell) {
  Json all = Json::array();
  for (const auto& item : items) all.push_back(tell(item));
  return all;
}

Json points_json(const std::vector<Vec3>& points) {
  return list_of(points, [](Vec3 point) { return as_json(point); });
}

Json shape_json(const World& world, const Shape& shape) {
  return {{"points", points_json(in_scene(world, shape.points))},
          {"radius", as_printed(shape.radius)},
          {"size", as_json(shape.size)},
          {"height", as_printed(shape.height)},
          {"angle", as_printed(shape.angle)}};
}

Json machine_json(const StateMachine& machine) {
  const auto exit_json = [](const StateMachine::Exit& exit) {
    return Json{{"to", exit.to}, {"condition", exit.condition}};
  };
  return {{"name", machine.name},
          {"remarks", machine.remarks},
          {"exits", list_of(machine.exits, exit_json)},
          {"inside", list_of(machine.inside, machine_json)}};
}

Json senses_json(const Species& species) {
  const auto ranges = sense_numbers(species, &Sense::range);
  const auto fovs = sense_numbers(species, &Sense::fov);
  const auto number = [](std::optional<float> value) {
    return value ? Json(as_printed(*value)) : Json();
  };
  std::size_t next = 0;
  return list_of(species.senses, [&](const Sense& sense) {
    const std::size_t i = next++;
    return Json{{"name", sense.name.text},
                {"role", sense.role.text},
                {"range", number(ranges[i])},
                {"fov", number(fovs[i])}};
  });
}

Json species_json(const World& world) {
  const std::vector<Species> written = resolved_species(world.scene());
  const std::vector<StateMachine> machines = machines_of(world.scene());
  std::size_t next = 0;
  return list_of(world.species(), [&](const SpeciesInfo& species) {
    const std::size_t number = next++;
    Json look = Json::object();
    for (const auto& [name, text] : species.look) look[std::string(name)] = text;
    return Json{{"name", species.name},
                {"radius", as_printed(species.radius)},
                {"speed", as_printed(body_number(written[number], &Body::speed).value_or(0))},
                {"roles", species.roles},
                {"states", species.states},
                {"look", std::move(look)},
                {"senses", senses_json(written[number])},
                {"machine", machine_json(machines[number])}};
  });
}

Json waypoints_json(const World& world) {
  const std::vector<Vec3> positions =
      waypoint_positions(world.scene().world, world.space().dimensions);
  std::size_t next = 0;
  return list_of(world.scene().world.waypoints, [&](const SceneWaypoint& waypoint) {
    Words to = split_list(waypoint.to.text);
    for (const std::string_view name : split_list(waypoint.one_way.text)) to.push_back(name);
    return Json{{"name", waypoint.name.text}, {"at", as_json(positions[next++])}, {"to", to}};
  });
}

/// Those of the scene, less the tiles that the game has taken out.
Json polygons_json(const World& world, const MeshData& mesh) {
  Json all = Json::array();
  for (const MeshPolygon& polygon : mesh.polygons) {
    if (mesh.tiling) {
      Vec3 middle;
      for (const Vec3 corner : polygon.corners)
        middle = middle + corner * (1 / static_cast<float>(polygon.corners.size()));
      const auto [column, row] = tile_at(mesh, middle);
      if (!world.has_mesh_tile(column, row)) continue;
    }
    all.push_back({{"corners", points_json(polygon.corners)}, {"area", polygon.area}});
  }
  return all;
}

Json navmesh_json(const World& world) {
  constexpr std::size_t most_triangles = 50'000;
  const MeshData* written = world.scene().world.navmesh.data.get();
  const NavMesh* living = world.navmesh();
  if (written == nullptr || living == nullptr) return {};
  const auto area_json = [](const MeshArea& area) {
    return Json{{"name", area.name}, {"cost", as_printed(area.cost)}, {"open", area.open}};
  };
  Json links = Json::array();
  for (const MeshLink& link : living->links()) {
    if (link.name.empty() && !link.open) continue;  // the game has taken it out
    links.push_back({{"name", link.name},
                     {"from", as_json(link.from)},
                     {"to", as_json(link.to)},
                     {"both_ways", link.both_ways},
                     {"open", link.open}});
  }
  const auto triangle_json = [](const std::array<Vec3, 3>& corners) {
    return points_json({corners.begin(), corners.end()});
  };
  return {
      {"polygons", polygons_json(world, *written)},
      {"areas", list_of(living->areas(), area_json)},
      {"links", std::move(links)},
      {"shape", written->shape.size() > most_triangles ? Json::array()
                                                       : list_of(written->shape, triangle_json)}};
}

/// It is sampled, since it may be the game's own. Null if it is a plain at height 0.
Json ground_json(const World& world) {
  const Space space = world.space();
  if (space.dimensions == 2 || space.size.x <= 0) return {};
  constexpr int parts = 48;
  std::vector<double> heights;
  for (int row = 0; row <= parts; ++row) {
    for (int column = 0; column <= parts; ++column) {
      const Vec3 across = space.up == Up::y ? Vec3{0, 0, space.size.z} : Vec3{0, space.size.y, 0};
      const Vec3 point = Vec3{space.size.x * static_cast<float>(column) / parts} +
                         across * (static_cast<float>(row) / parts);
      const float height = world.ground_height(in_game(world, point)) +
                           (space.up == Up::y ? world.origin().y : world.origin().z);
      heights.push_back(std::isfinite(height) ? as_printed(height) : 0);
    }
  }
  if (std::all_of(heights.begin(), heights.end(), [](double height) { return height == 0; }))
    return {};
  return {{"columns", parts + 1}, {"rows", parts + 1}, {"heights", heights}};
}

Json grids_json(const World& world) {
  Json all = list_of(world.grids(), [](const GridView& grid) {
    return Json{{"name", grid.name}, {"columns", grid.columns}, {"rows", grid.rows}};
  });
  for (const FieldView& field : world.flow_fields()) {
    all.push_back({{"name", name_of(field)},
                   {"columns", world.map()->width()},
                   {"rows", world.map()->height()},
                   {"flow", true}});
  }
  return all;
}

Json paths_json(const World& world) {
  return list_of(world.paths(), [&](const Route& route) {
    return Json{{"name", route.name},
                {"points", points_json(in_scene(world, route.points))},
                {"width", as_printed(route.width)},
                {"loop", route.loop}};
  });
}

Json regions_json(const World& world) {
  return list_of(world.regions(), [&](const Area& area) {
    return Json{{"name", area.name}, {"shape", shape_json(world, area.shape)}};
  });
}

Json obstacles_json(const World& world) {
  return list_of(world.obstacles(), [&](const Shape& shape) { return shape_json(world, shape); });
}

}  // namespace

Description::Description(const World& world, std::string_view title) {
  constexpr std::array edge_names = {"open", "wrap", "wall"};
  constexpr std::int64_t most_tiles = 2048 * 2048;
  const Space space = world.space();
  json_ = {{"version", 0},
           {"opened", 0},
           {"title", title},
           {"attached", false},
           {"dimensions", space.dimensions},
           {"up", space.up == Up::y ? "y" : "z"},
           {"size", as_json(space.size)},
           {"edges", edge_names.at(static_cast<std::size_t>(space.edges))},
           {"rate", as_printed(world.rate())},
           {"species", species_json(world)},
           {"map", nullptr},
           {"obstacles", obstacles_json(world)},
           {"regions", regions_json(world)},
           {"paths", paths_json(world)},
           {"waypoints", waypoints_json(world)},
           {"navmesh", navmesh_json(world)},
           {"ground", ground_json(world)},
           {"grids", grids_json(world)}};
  const TileMap* map = world.map();
  if (map != nullptr && std::int64_t{map->width()} * map->height() <= most_tiles) map_ = *map;
}

Json Description::json() && {
  if (!map_) return std::move(json_);
  Json costs = Json::array();
  Json kind_numbers = Json::array();
  for (int y = 0; y < map_->height(); ++y) {
    for (int x = 0; x < map_->width(); ++x) {
      if (map_->kinds().size() > 1) kind_numbers.push_back(map_->kind_number({x, y}));
      const float cost = map_->blocked({x, y}) ? 0 : map_->cost({x, y});
      costs.push_back(cost == 0 || cost == 1 ? Json(static_cast<int>(cost))
                                             : Json(as_printed(cost)));
    }
  }
  json_["map"] = {{"width", map_->width()},
                  {"height", map_->height()},
                  {"costs", std::move(costs)},
                  {"kinds", list_of(map_->kinds(), [](const std::string& name) { return name; })},
                  {"kind_numbers", std::move(kind_numbers)}};
  return std::move(json_);
}

void ObstacleWatch::start(const World& world) {
  at_start_.assign(world.obstacles().begin(), world.obstacles().end());
  moved_ = false;
}

void ObstacleWatch::add_to(Json& status, const World& world) {
  const auto same = [](const Shape& a, const Shape& b) {
    return a.points == b.points && a.angle == b.angle;
  };
  const std::span<const Shape> now = world.obstacles();
  moved_ = moved_ || !std::equal(now.begin(), now.end(), at_start_.begin(), at_start_.end(), same);
  if (moved_) status["obstacles"] = obstacles_json(world);
}

}  // namespace veld::studio
