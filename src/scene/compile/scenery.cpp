// What stands in the world: its ground, paths, regions and obstacles.

#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"
#include "space/path_legs.hpp"

namespace veld {
namespace {

HeightField compile_heights(const Value& heights, const Space& space, Scope& scope) {
  constexpr std::size_t most_heights = 1 << 24;  // which a float counts exactly
  if (heights.empty()) return {};
  if (space.dimensions != 3) {
    scope.error(heights.place, R"("heights" is for a world with space="3d")");
    return {};
  }
  HeightField field;
  for (std::string_view rest = heights.text; !rest.empty();) {
    const std::string_view row = rest.substr(0, rest.find(';'));
    rest.remove_prefix(std::min(row.size() + 1, rest.size()));
    const Words numbers = split_words(row);
    if (field.columns == 0) field.columns = numbers.size();
    if (!numbers.empty() && numbers.size() != field.columns) {
      scope.error(place_of(heights, trimmed(row)),
                  "this row has " + std::to_string(numbers.size()) +
                      " heights, and the first has " + std::to_string(field.columns) +
                      "; end each row with a semicolon");
      return {};
    }
    for (const std::string_view number : numbers) {
      const std::optional<float> height = scope.constant(heights, number);
      if (!height) return {};
      field.heights.push_back(clamp(*height, -largest_number, largest_number));
    }
  }
  if (field.columns >= 2 && field.rows() >= 2 && field.heights.size() <= most_heights) return field;
  scope.error(heights.place,
              R"("heights" needs two rows of two or more, as in "0 1; 1 2", and at most )" +
                  std::to_string(most_heights) + " in all");
  return {};
}

/// For an obstacle or a region. It has no points if a mistake has been reported.
template <class Element>
Shape compile_shape(const Element& element, float height, const Space& space, Scope& scope) {
  const Attributes attributes(element, scope);
  const std::string tag = "<" + std::string(schema_of<Element>().tag) + "> ";
  Shape shape{attributes.points(&Element::points, space.dimensions),
              attributes.number(&Element::radius).value_or(0),
              to_vec3(attributes.point(&Element::size, space.dimensions).value_or(Point{})), height,
              attributes.number(&Element::angle).value_or(0)};
  if (const auto at = attributes.point(&Element::at, space.dimensions))
    shape.points = {to_vec3(*at)};

  if (element.at.empty() == element.points.empty() ||
      (!element.at.empty() && element.radius.empty() && element.size.empty())) {
    scope.error(element.place, tag + R"(needs either "at" with "radius" or "size", or "points")");
  } else if (const std::string why = why_invalid(shape, space); why.empty()) {
    return shape;
  } else if (!shape.points.empty() && !scope.has_errors()) {  // a bad number stands in as 0
    scope.error(element.place, "this " + tag + why);
  }
  return {};
}

Route compile_path(const Path& path, int dimensions, NamePool& pool, Scope& scope) {
  const Attributes attributes(path, scope);
  Route route{pool.keep(path.name.text), attributes.points(&Path::points, dimensions),
              attributes.number(&Path::width).value_or(0), attributes.choice<bool>(&Path::loop)};
  if (attributes.choice<bool>(&Path::curve))
    route.points = spline_through(route.points, route.loop);
  return route;
}

Area compile_region(const Region& region, const Space& space, NamePool& pool, Scope& scope) {
  const Shape shape = compile_shape(region, 0, space, scope);
  if (!shape.points.empty() && !region.points.empty() &&
      (shape.points.size() > 2) == (shape.radius > 0)) {
    scope.error(
        region.place,
        R"(a <region> takes three "points" or more and no "radius", or two and a "radius")");
  }
  return {pool.keep(region.name.text), shape};
}

}  // namespace

void compile_scenery(const Scene& scene, CompiledSettings& settings, NamePool& pool, Scope& scope) {
  settings.heights = compile_heights(scene.world.heights, settings.space, scope);
  report_repeats(scene.paths, "path", scope);
  for (const Path& path : scene.paths) {
    settings.paths.push_back(compile_path(path, settings.space.dimensions, pool, scope));
  }
  report_repeats(scene.regions, "region", scope);
  for (const Region& region : scene.regions) {
    settings.regions.push_back(compile_region(region, settings.space, pool, scope));
  }
}

std::vector<CompiledObstacle> compile_obstacles(const Scene& scene, const Space& space,
                                                NamePool& pool, Scope& scope) {
  std::vector<CompiledObstacle> obstacles;
  std::set<std::string_view> names;
  for (const Obstacle& obstacle : scene.obstacles) {
    const Attributes attributes(obstacle, scope);
    if (!obstacle.name.empty() && !names.insert(obstacle.name.text).second) {
      scope.error(obstacle.name.place, "there is already an obstacle " +
                                           in_quotes(obstacle.name.text) + "; rename one of them");
    }
    const float height = attributes.number(&Obstacle::height).value_or(0);
    if (height > 0 && space.dimensions == 2) {
      scope.warn(obstacle.height.place, R"("height" does nothing in a 2D world)");
    }
    obstacles.push_back(
        {pool.keep(obstacle.name.text),
         compile_shape(obstacle, space.dimensions == 3 ? height : 0, space, scope),
         attributes.point(&Obstacle::velocity, space.dimensions).value_or(Point{})});
  }
  return obstacles;
}

}  // namespace veld
