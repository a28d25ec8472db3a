#include "veld/c/level.h"

#include "handles.hpp"

using namespace veld;
using namespace veld::c;

veld_status veld_obstacle_add(veld_world* world, const veld_shape* shape, veld_obstacle_id* id) {
  return VELD_GUARD(world, shape, id).run([&] {
    *id = to_c<veld_obstacle_id>(world->get().add_obstacle(from_c(shape)));
  });
}

veld_status veld_obstacle_remove(veld_world* world, veld_obstacle_id id) {
  return VELD_GUARD(world).run([&] { world->get().remove_obstacle(from_c(id)); });
}

veld_status veld_obstacle_find(veld_world* world, const char* name, veld_obstacle_id* id) {
  return VELD_GUARD(world, name, id).run([&] {
    *id = to_c<veld_obstacle_id>(world->get().obstacle(name));
  });
}

veld_status veld_obstacle_move(veld_world* world, veld_obstacle_id id, veld_vec3 position) {
  return VELD_GUARD(world).run([&] { world->get().move_obstacle(from_c(id), from_c(position)); });
}

veld_status veld_obstacle_turn(veld_world* world, veld_obstacle_id id, float degrees) {
  return VELD_GUARD(world).run([&] { world->get().turn_obstacle(from_c(id), degrees); });
}

veld_status veld_world_obstacles(veld_world* world, const veld_shape** shapes, int* count) {
  return VELD_GUARD(world, shapes, count).run([&] {
    Answers& answers = world->answers;
    const std::span<const Shape> obstacles = world->get().obstacles();
    answers.obstacles.assign(obstacles.begin(), obstacles.end());
    answers.shapes.clear();
    for (const Shape& shape : answers.obstacles) {
      answers.shapes.push_back({array_to_c<veld_vec3>(shape.points.data()), count_of(shape.points),
                                shape.radius, to_c(shape.size), shape.height, shape.angle});
    }
    hand_out(answers.shapes, shapes, count);
  });
}

veld_status veld_world_set_ground(veld_world* world, veld_ground_function height, void* user) {
  return VELD_GUARD(world).run([&] {
    if (height == nullptr) return world->get().set_ground({});
    world->get().set_ground([height, user](Vec3 point) {
      const veld_vec3 at = to_c(point);
      return height(user, &at);
    });
  });
}

veld_status veld_world_ground_height(veld_world* world, veld_vec3 point, float* height) {
  return VELD_GUARD(world, height).run([&] {
    *height = world->get().ground_height(from_c(point));
  });
}

veld_status veld_world_set_ray_cast(veld_world* world, veld_ray_cast_function is_clear,
                                    void* user) {
  return VELD_GUARD(world).run([&] {
    if (is_clear == nullptr) return world->get().set_ray_cast({});
    world->get().set_ray_cast([is_clear, user](Vec3 from, Vec3 to) {
      const veld_vec3 start = to_c(from);
      const veld_vec3 end = to_c(to);
      return is_clear(user, &start, &end);
    });
  });
}

veld_status veld_world_tile(veld_world* world, veld_tile tile, float* cost) {
  return VELD_GUARD(world, cost).run([&] {
    const TileMap* const map = world->get().map();
    if (map == nullptr) throw Error("this world has no tiles; give its scene a map");
    *cost = map->cost(from_c(tile));
  });
}

veld_status veld_world_set_tile(veld_world* world, veld_tile tile, float cost) {
  return VELD_GUARD(world).run([&] { world->get().set_tile(from_c(tile), cost); });
}

veld_status veld_world_set_tiles(veld_world* world, veld_tile corner, veld_tile opposite,
                                 float cost) {
  return VELD_GUARD(world).run(
      [&] { world->get().set_tiles(from_c(corner), from_c(opposite), cost); });
}

veld_status veld_world_tiles_would_cut_off(const veld_world* world, const char* species,
                                           veld_tile corner, veld_tile opposite, veld_vec3 from,
                                           veld_vec3 to, bool* cuts_off) {
  return VELD_GUARD(world, species, from, to, cuts_off).run([&] {
    *cuts_off = world->get().tiles_would_cut_off(species, from_c(corner), from_c(opposite),
                                                 from_c(from), from_c(to));
  });
}

veld_status veld_world_set_link(veld_world* world, const char* waypoint, const char* other,
                                float cost) {
  return VELD_GUARD(world, waypoint, other).run([&] {
    world->get().set_link(waypoint, other, cost);
  });
}

veld_status veld_world_set_open(veld_world* world, const char* name, bool open) {
  return VELD_GUARD(world, name).run([&] { world->get().set_open(name, open); });
}

veld_status veld_world_set_cost(veld_world* world, const char* name, float cost) {
  return VELD_GUARD(world, name).run([&] { world->get().set_cost(name, cost); });
}

veld_status veld_world_add_area(veld_world* world, const char* name, veld_vec3 low, veld_vec3 high,
                                float cost, bool open) {
  return VELD_GUARD(world, name, low, high).run([&] {
    world->get().add_area(name, from_c(low), from_c(high), cost, open);
  });
}

veld_status veld_world_add_link(veld_world* world, const veld_link* link) {
  return VELD_GUARD(world, link).run([&] {
    world->get().add_link(
        {.name = link->name != nullptr ? link->name : "",
         .from = from_c(link->from),
         .to = from_c(link->to),
         .both_ways = !link->one_way,
         .cost = link->cost != 0 ? link->cost : 1,
         .open = !link->closed,
         .duration = link->duration != 0 ? std::optional(link->duration) : std::nullopt,
         .capacity = link->capacity,
         .driven = link->driven});
  });
}

veld_status veld_world_remove_link(veld_world* world, const char* name) {
  return VELD_GUARD(world, name).run([&] { world->get().remove_link(name); });
}

veld_status veld_world_add_mesh_tile(veld_world* world, const void* bytes, size_t size,
                                     const char* name) {
  return VELD_GUARD(world, Bytes{bytes, size}, name).run([&] {
    world->get().add_mesh_tile(veld::tile_from_bytes(from_c(Bytes{bytes, size}), name));
  });
}

veld_status veld_world_remove_mesh_tile(veld_world* world, int column, int row) {
  return VELD_GUARD(world).run([&] { world->get().remove_mesh_tile(column, row); });
}

veld_status veld_world_has_mesh_tile(const veld_world* world, int column, int row, bool* has) {
  return VELD_GUARD(world, has).run([&] { *has = world->get().has_mesh_tile(column, row); });
}

veld_status veld_world_grids(veld_world* world, const veld_grid** grids, int* count) {
  return VELD_GUARD(world, grids, count).run([&] {
    std::vector<veld_grid>& kept = world->answers.grids;
    kept.clear();
    for (const GridView& grid : world->get().grids()) {
      kept.push_back({world->name(grid.name), static_cast<int>(grid.columns),
                      static_cast<int>(grid.rows), grid.values.data()});
    }
    hand_out(kept, grids, count);
  });
}

veld_status veld_world_grid_value(veld_world* world, const char* grid, veld_vec3 point,
                                  float* value) {
  return VELD_GUARD(world, grid, value).run([&] {
    *value = world->get().grid_value(grid, from_c(point));
  });
}

veld_status veld_world_deposit(veld_world* world, const char* grid, veld_vec3 point, float amount) {
  return VELD_GUARD(world, grid).run([&] { world->get().deposit(grid, from_c(point), amount); });
}
