#include "io/maps/tiled/objects.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/angle.hpp"
#include "expr/spelling.hpp"
#include "veld/tools/files.hpp"

namespace veld::maps::tiled {
namespace {

constexpr int degrees_per_side = 15;

/// The element that gives the object its form; null for a rectangle.
std::pair<const XmlElement*, Form> find_form(const Object& object) {
  constexpr std::pair<std::string_view, Form> forms[] = {
      {"point", Form::point},     {"ellipse", Form::ellipse},   {"capsule", Form::capsule},
      {"polygon", Form::polygon}, {"polyline", Form::polyline}, {"text", Form::text},
  };
  for (const XmlElement* element : {object.element, object.model}) {
    if (element == nullptr) continue;
    for (const auto& [key, form] : forms) {
      if (const XmlElement* child = child_of(*element, key)) return {child, form};
    }
  }
  return {nullptr, Form::rectangle};
}

Pair pair_of(const Object& object, std::string_view x, std::string_view y) {
  return {number_or_zero(object.value(x)), number_or_zero(object.value(y))};
}

Pair direction(double degrees) {
  const Angle angle = from_degrees(static_cast<float>(std::fmod(degrees, 360)));
  return {angle.cos, angle.sin};
}

/// From the pixels round an object's position. Tiled turns what it shows, whatever the orientation.
Transform placing_of(const Object& object, const Transform& space) {
  const Pair ahead = direction(number_or_zero(object.value("rotation")));
  return {ahead, {-ahead.y, ahead.x}, object.offset + space(pair_of(object, "x", "y"))};
}

Picture picture_of(const Object& object, const Projection& projection) {
  return picture_of_object(object.tile, pair_of(object, "width", "height"), projection);
}

std::vector<Pair> read_points(const XmlElement& outline) {
  const Value points = outline.value("points");
  std::vector<Pair> corners;
  for (const std::string_view word : split_words(points.text)) {
    const std::size_t comma = word.find(',');
    if (comma == std::string_view::npos) {
      throw_at(points.place, fmt::format("a point is written \"x,y\", not {}", in_quotes(word)));
    }
    corners.push_back({number_or_zero({std::string(word.substr(0, comma)), points.place}),
                       number_or_zero({std::string(word.substr(comma + 1)), points.place})});
  }
  return corners;
}

double half_of_least_side(Pair size) { return std::min(std::abs(size.x), std::abs(size.y)) / 2; }

/// From a capsule's centre to that of one of its round ends.
Pair to_end_of_capsule(Pair size) {
  const double radius = half_of_least_side(size);
  return {std::abs(size.x) / 2 - radius, std::abs(size.y) / 2 - radius};
}

std::vector<Pair> corners_in_box(Form form, Pair size) {
  if (form == Form::rectangle) return {{0, 0}, {size.x, 0}, size, {0, size.y}};
  std::vector<Pair> corners;
  for (int degrees = 0; form == Form::ellipse && degrees < 360; degrees += degrees_per_side) {
    corners.push_back((Pair{0.5, 0.5} + direction(degrees) * 0.5) * size);
  }
  if (form != Form::capsule) return corners;
  const Pair to_end = to_end_of_capsule(size);
  const int first = to_end.x > 0 ? -90 : 0;
  for (const double side : {1, -1}) {
    for (int degrees = first; degrees <= first + 180; degrees += degrees_per_side) {
      corners.push_back(size * 0.5 +
                        (to_end + direction(degrees) * half_of_least_side(size)) * side);
    }
  }
  return corners;
}

/// The least and the most that a length grows by, when the unit steps become `x` and `y`.
std::pair<double, double> stretch_of(Pair x, Pair y) {
  const auto length = [](double a, double b) { return std::sqrt(a * a + b * b); };
  const double turned = length(x.x + y.y, x.y - y.x);
  const double mirrored = length(x.x - y.y, x.y + y.x);
  return {std::abs(turned - mirrored) / 2, (turned + mirrored) / 2};
}

/// Far finer than a pixel, and short when it is written.
double rounded(double tiles) { return std::round(tiles * 1e4) / 1e4 + 0.0; }
Pair rounded(Pair tiles) { return {rounded(tiles.x), rounded(tiles.y)}; }

/// Gives a shape its radius and core. `x` and `y` are the outline's unit steps in tiles.
void measure_roundness(const Outline& outline, Pair x, Pair y, Shape& shape) {
  const bool is_capsule = outline.form == Form::capsule;
  const double radius = half_of_least_side(outline.size);
  const Pair radii = is_capsule ? Pair{radius, radius} : outline.size * 0.5;
  const auto [least, most] = stretch_of(x * radii.x, y * radii.y);
  shape.radius = rounded(least);
  constexpr double tolerance = 1e-6;
  if (outline.form == Form::rectangle || shape.radius == 0 || most - least > tolerance * most) {
    return;
  }
  const Pair to_end = is_capsule ? Transform{x, y}(to_end_of_capsule(outline.size)) : Pair{};
  shape.core = {rounded(shape.centre - to_end), rounded(shape.centre + to_end)};
  if (shape.core.front() == shape.core.back()) shape.core.pop_back();
}

}  // namespace

Value Object::value(std::string_view name) const {
  const bool inherits = model != nullptr && element->attribute(name) == nullptr;
  return (inherits ? model : element)->value(name);
}

Form Object::form() const { return find_form(*this).second; }

std::string Object::description() const {
  std::string text = "the object";
  if (const auto id = to_number<int>(element->value("id").text)) text += fmt::format(" {}", *id);
  if (const Value name = value("name"); !name.empty()) text += " " + in_quotes(name.text);
  if (!layer->layer_name.empty()) text += " in the layer " + in_quotes(layer->layer_name.text);
  return text;
}

Outline outline_of(const Object& object, const Transform& space) {
  const auto [element, form] = find_form(object);
  const Pair size = pair_of(object, "width", "height");
  Outline outline{.form = form, .placed = placing_of(object, space) * Transform{space.x, space.y}};
  if (form == Form::polygon || form == Form::polyline) {
    outline.corners = read_points(*element);
  } else {
    outline.corners = corners_in_box(form, size);
    if (!outline.corners.empty()) outline.size = size;
  }
  if (outline.corners.empty()) outline.corners.emplace_back();
  return outline;
}

Outline outline_of(const Object& object, const Projection& projection) {
  const Transform space = projection.object_space();
  const Form form = object.form();
  const bool is_box = form == Form::rectangle || form == Form::ellipse || form == Form::capsule;
  if (object.tile.gid == 0 || !is_box) return outline_of(object, space);
  const Picture picture = picture_of(object, projection);
  const Pair extent = picture.extent();
  Transform base{{extent.x, 0}, {0, extent.y}, picture.centre() - extent * 0.5};
  if (projection.has_diamonds()) {
    // A tileset's offset in y brings the foot of the art to the ground, which does not move.
    const Pair cell = projection.cell_size();
    const Pair half = cell * (extent.x / cell.x / 2);
    const Pair foot = picture.centre() + Pair{0, extent.y / 2 - picture.offset.y};
    base = {half, {-half.x, half.y}, foot - Pair{0, 2 * half.y}};
  }
  return {.form = form,
          .corners = corners_in_box(form, {1, 1}),
          .size = {1, 1},
          .placed = placing_of(object, space) * base};
}

Transform placing_of_image(const Object& object, const Projection& projection) {
  return placing_of(object, projection.object_space()) * picture_of(object, projection).placed;
}

Shape shape_of(const Outline& outline, const Transform& moved, const Projection& projection,
               Tile origin, const Place& place) {
  const Transform placed = moved * outline.placed;
  Shape shape{.corners = outline.corners, .is_line = outline.form == Form::polyline};
  std::vector<Pair>& corners = shape.corners;
  Pair sum;
  for (Pair& corner : corners) {
    corner = projection.point_in_tiles(placed(corner)) - to_pair(origin);
    check_reach(corner, place);
    sum = sum + corner;
    corner = rounded(corner);
  }
  const auto count = static_cast<double>(corners.size());
  shape.centre = rounded(sum / Pair{count, count});

  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  if (!shape.is_line && corners.size() > 1 && corners.back() == corners.front()) corners.pop_back();
  measure_roundness(outline, projection.step_in_tiles(placed.x), projection.step_in_tiles(placed.y),
                    shape);
  return shape;
}

}  // namespace veld::maps::tiled
