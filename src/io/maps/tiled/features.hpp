#pragma once

#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "io/maps/request.hpp"
#include "io/maps/tiled/canvas.hpp"
#include "io/maps/tiled/level.hpp"
#include "io/maps/tiled/objects.hpp"
#include "io/maps/tiled/rules.hpp"
#include "scene/report.hpp"
#include "veld/map_file.hpp"

namespace veld::maps::tiled {

/// Adds objects to a map as its spawns, paths, obstacles, walls and costs. An object that is none
/// of these is the game's own, and its shape is not even read.
class Features {
 public:
  Features(LoadedMap& map, Canvas& canvas, Level& level, const Rules& rules, const Request& request,
           Report& report)
      : map_(map),
        canvas_(canvas),
        level_(level),
        rules_(rules),
        request_(request),
        report_(report) {}

  void add(const Object& object);

 private:
  /// What becomes of a piece of scenery.
  struct Role {
    std::optional<Cost> cost{};
    bool is_obstacle = false;
  };
  struct Part {
    Shape shape{};
    Role role{};
    const Object* object = nullptr;
  };

  static Role role_of(const Lineage& lineage, std::optional<Cost> cost);
  Value species_of(const Lineage& lineage);
  Shape counted_shape(const Outline& outline, const Transform& moved, const Object& object);
  std::vector<Part> collision_shapes_of(const Object& object);
  std::string new_path_name(const Object& object);
  void add_scenery(const Object& object, const Lineage& lineage);
  void add_part(const Part& part, const Object& owner);
  void add_spawn(const Object& object, const Shape& shape, const Value& species);
  void add_path(const Object& object, const Shape& shape);
  void add_obstacle(const Part& part, const Object& owner);

  LoadedMap& map_;
  Canvas& canvas_;
  Level& level_;
  const Rules& rules_;
  const Request& request_;
  Report& report_;
  std::set<std::string> path_names_;
  std::size_t corners_ = 0;
};

}  // namespace veld::maps::tiled
