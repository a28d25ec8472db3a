#include "io/maps/tiled/layers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "expr/spelling.hpp"
#include "space/obstacles/convex_shape.hpp"
#include "veld/tools/files.hpp"

namespace veld::maps::tiled {
namespace {

Value written(std::span<const Pair> points, const Object& object) {
  std::string text;
  for (const auto& [x, y] : points) text += fmt::format("{}{} {}", text.empty() ? "" : "; ", x, y);
  return {text, object.place()};
}

Value written(Pair point, const Object& object) { return written({&point, 1}, object); }

Vec3 to_vec3(Pair point) { return {static_cast<float>(point.x), static_cast<float>(point.y)}; }

/// Why a scene would refuse a polygon as an obstacle; empty if it would not.
std::string fault_of(const std::vector<Pair>& corners) {
  veld::Shape polygon;
  polygon.points.reserve(corners.size());
  for (const Pair corner : corners) polygon.points.push_back(to_vec3(corner));
  const std::string why = why_invalid(polygon, {});
  return why.substr(0, why.find(';'));
}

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

  void add(const Object& object) {
    if (object.form() == Form::text) return;
    const Lineage lineage = object.lineage();
    const Value species = species_of(lineage);
    const bool is_path = is_marked(lineage, "path");
    if (species.empty() && !is_path) {
      add_scenery(object, lineage);
      return;
    }
    const Shape shape = counted_shape(outline_of(object, level_.projection()), {}, object);
    if (!species.empty()) add_spawn(object, shape, species);
    if (is_path || shape.is_line) add_path(object, shape);
  }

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

  static Role role_of(const Lineage& lineage, std::optional<Cost> cost) {
    return {cost, (cost && cost->is_wall()) || is_marked(lineage, "obstacle")};
  }

  void add_scenery(const Object& object, const Lineage& lineage) {
    Role role = role_of(lineage, rules_.cost_of(lineage));
    if (role.cost && object.tile.gid != 0) role.cost = role.cost->yielding();
    const std::vector<Part> parts = collision_shapes_of(object);
    // Collision shapes tell better than a picture's box what is in the way.
    const auto replaces_box = [&](const Part& part) { return part.role.is_obstacle; };
    if (std::any_of(parts.begin(), parts.end(), replaces_box)) {
      role.is_obstacle = false;
      if (role.cost && role.cost->is_wall()) role.cost.reset();
    }
    if (role.cost || role.is_obstacle || object.form() == Form::polyline) {
      const Part whole{counted_shape(outline_of(object, level_.projection()), {}, object), role,
                       &object};
      add_part(whole, object);
      if (whole.shape.is_line && !role.is_obstacle) add_path(object, whole.shape);
    }
    for (const Part& part : parts) add_part(part, object);
  }

  /// Those of its tile's that are obstacles or have a cost.
  std::vector<Part> collision_shapes_of(const Object& object) {
    std::vector<Part> parts;
    for (const Object& drawn : level_.shapes_of(object.tile)) {
      canvas_.spend(work_of_a_shape, object.place());
      const Lineage lineage = object.own + drawn.lineage() + object.inherited;
      Role role = role_of(lineage, rules_.cost_of_shape(lineage));
      if (!role.cost && !role.is_obstacle) continue;
      if (role.cost) role.cost = role.cost->yielding();
      Shape shape = counted_shape(level_.outline_in_image(drawn, object.tile),
                                  placing_of_image(object, level_.projection()), object);
      if (shape.corners.size() > 1) parts.push_back({std::move(shape), role, &drawn});
    }
    return parts;
  }

  void add_part(const Part& part, const Object& owner) {
    if (part.shape.corners.size() < 2) return;
    if (part.role.is_obstacle) add_obstacle(part, owner);
    if (part.role.cost) canvas_.draw(part.shape, {}, *part.role.cost, true, owner.place());
  }

  /// Empty if the object is no spawn.
  Value species_of(const Lineage& lineage) {
    Value named = property_of(lineage, "species");
    if (!request_.species) return named;
    Value name = named.empty() ? class_of(lineage) : named;
    const Words& known = *request_.species;
    if (name.empty() || std::find(known.begin(), known.end(), name.text) != known.end())
      return name;

    const std::string_view closest = closest_word(name.text, known);
    if (!named.empty() || (!closest.empty() && typing_distance(name.text, closest) <= 1)) {
      report_.warn(name.place, fmt::format("no species {}, so this spawns nothing{}",
                                           in_quotes(name.text), did_you_mean(name.text, known)));
    }
    return {};
  }

  /// A template or a tile can repeat its corners far past what a file holds.
  Shape counted_shape(const Outline& outline, const Transform& moved, const Object& object) {
    Shape shape = shape_of(outline, moved, level_.projection(), map_.origin, object.place());
    corners_ += outline.corners.size();
    if (corners_ > max_file_items) {
      throw_at(object.place(),
               fmt::format("the objects have more than {} corners, the limit", max_file_items));
    }
    return shape;
  }

  /// Tiled's names may be empty, repeated or hold spaces, and its ids tell them apart.
  std::string new_path_name(const Object& object) {
    const std::string given =
        fmt::format("{}", fmt::join(split_words(object.value("name").text), "_"));
    const Value id = object.value("id");
    std::string name = given;
    if (name.empty() || path_names_.contains(name)) {
      name = fmt::format("{}_{}", given.empty() ? "path" : given,
                         id.empty() ? std::to_string(map_.paths.size() + 1) : id.text);
    }
    while (!path_names_.insert(name).second) name += fmt::format("_{}", map_.paths.size() + 1);
    return name;
  }

  void add_spawn(const Object& object, const Shape& shape, const Value& species) {
    const bool walks = object.form() == Form::polyline || is_marked(object.lineage(), "path");
    const Pair start = walks ? shape.corners.front() : shape.centre;
    Spawn spawn{.species = species,
                .count = amount_of(object.lineage(), "count"),
                .at = written(start, object),
                .place = object.place()};
    if (!spawn.count.empty() && spawn.count.text != "1" && shape.radius > 0 && !walks) {
      spawn.radius = {number_text(shape.radius), spawn.place};
    }
    if (spawn.radius.empty() || shape.radius < 1) canvas_.keep_open({to_vec3(start), spawn.place});
    map_.spawns.push_back(spawn);
  }

  void add_path(const Object& object, const Shape& shape) {
    if (shape.corners.size() < 2) return;
    Path path{.name = {new_path_name(object), object.place()},
              .points = written(shape.corners, object),
              .place = object.place()};
    const Value width = property_of(object.lineage(), "width");
    if (to_number<float>(width.text) > 0.0F) path.width = width;
    if (object.form() != Form::polyline || is_true(property_of(object.lineage(), "loop"))) {
      path.loop = {"true", path.place};
    }
    map_.paths.push_back(path);
  }

  void add_obstacle(const Part& part, const Object& owner) {
    const Shape& shape = part.shape;
    const Place& place = owner.place();
    if (!shape.core.empty()) {
      Obstacle round{.radius = {number_text(shape.radius), place}, .place = place};
      (shape.core.size() == 1 ? round.at : round.points) = written(shape.core, owner);
      map_.obstacles.push_back(round);
      return;
    }
    std::vector<Pair> corners = shape.corners;
    if (!shape.is_line) {
      const std::string fault = fault_of(corners);
      if (fault.empty()) {
        map_.obstacles.push_back({.points = written(corners, owner), .place = place});
        return;
      }
      report_.warn(
          part.object->place(),
          fmt::format("{} {}, so each of its sides is read as a thin wall; move its corners "
                      "in Tiled",
                      part.object->description(), fault));
      corners.push_back(corners.front());
    }
    for (std::size_t i = 0; i + 1 < corners.size(); ++i) {
      map_.obstacles.push_back(
          {.points = written(std::span(corners).subspan(i, 2), owner), .place = place});
    }
  }

  LoadedMap& map_;
  Canvas& canvas_;
  Level& level_;
  const Rules& rules_;
  const Request& request_;
  Report& report_;
  std::set<std::string> path_names_;
  std::size_t corners_ = 0;
};

}  // namespace

void add_layers(LoadedMap& map, Level& level, const Rules& rules, const Request& request,
                Report& report) {
  Canvas canvas(map.tiles);
  for (const StartOrGoal& point : request.starts_and_goals) canvas.keep_open(point);
  Features features(map, canvas, level, rules, request, report);
  for (const Layer& layer : level.layers()) {
    paint_tiles(layer, level, rules, map.origin, canvas);
    for (const Object& object : layer.objects) features.add(object);
  }
  canvas.finish(report);
}

}  // namespace veld::maps::tiled
