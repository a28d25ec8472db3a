#include "nav/mesh/recast/survey.hpp"

#include <numbers>

#include "expr/spelling.hpp"
#include "nav/mesh/graph.hpp"
#include "space/edges.hpp"

namespace veld::navmesh {
namespace {

/// Recast counts a span's height in 13 bits, and an agent's radius in half cells in 8.
constexpr float most_layers = 8000;
constexpr float most_cells_in_radius = 100;

Up other_than(Up up) { return up == Up::y ? Up::z : Up::y; }
std::string axis_text(Up up) { return up == Up::y ? "y" : "z"; }

/// At right angles to the triangle, and as long as it is large.
std::array<double, 3> normal_of(const LevelTriangle& triangle) {
  const Vec3 a = triangle.corners[1] - triangle.corners[0];
  const Vec3 b = triangle.corners[2] - triangle.corners[0];
  const auto half = [](double p, double q, double r, double s) { return (p * q - r * s) / 2; };
  return {half(a.y, b.z, a.z, b.y), half(a.z, b.x, a.x, b.z), half(a.x, b.y, a.y, b.x)};
}

double size_of(const std::array<double, 3>& normal) {
  return std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
}

void check_setting(const std::string& name, float value, float least, float most) {
  if (value >= least && value <= most) return;
  throw Error("a navmesh's " + name + " must be from " + rough_text(least) + " to " +
              rough_text(most) + ", not " + number_text(value));
}

/// A climb is a whole number of layers, so that no step within it is rounded to one beyond it.
float layer_for(float climb, float height) {
  const float thinnest = height / 64;
  if (!(climb > thinnest)) return thinnest;
  const float wanted = std::max(std::ceil(climb / (height / 16) - 1e-3F), 4.0F);
  return climb / std::min(wanted, std::floor(climb / thinnest));
}

/// The steepest ground is to rise by less than a climb over two cells.
float default_cell(const BuildSettings& config) {
  const float widest = config.radius > 0 ? config.radius / 2 : config.height / 9;
  const float climb = std::floor(config.climb / config.layer + 1e-3F) * config.layer;
  const float run = config.flattest / std::sqrt(1 - config.flattest * config.flattest);
  return std::min(widest, std::max(widest / 2, climb * run * 0.501F));
}

}  // namespace

BuildSettings::BuildSettings(const MeshSettings& settings)
    : radius(settings.radius),
      height(settings.height),
      climb(settings.climb.value_or(height / 4)),
      layer(layer_for(climb, height)),
      flattest(std::cos(settings.slope * std::numbers::pi_v<float> / 180) - 1e-6F),
      cell(settings.cell.value_or(default_cell(*this))) {
  check_setting("height", height, 1e-3F, 1e6F);
  check_setting("radius", radius, 0, 1e6F);
  check_setting("climb", climb, 0, height);
  check_setting("slope", settings.slope, 0, 85);
  check_setting("cell", cell, std::max(radius / most_cells_in_radius, 1e-4F), 1e6F);
  if (settings.areas.size() > max_mesh_areas) {
    throw Error("a navmesh has at most " + std::to_string(max_mesh_areas) + " areas");
  }
  for (const AreaRule& rule : settings.areas) {
    check_cost(rule.name, rule.cost);
    if (rule.box && !std::ranges::all_of(*rule.box, [](Vec3 p) { return in_range(p); })) {
      throw Error("the box of " + in_quotes(rule.name) + " is not a number, or is beyond 1e9");
    }
  }
}

Facing facing_of(const LevelTriangle& triangle, Up up, float flattest) {
  const std::array<double, 3> normal = normal_of(triangle);
  const double rise = normal[axis_of(up)];
  if (std::abs(rise) <= flattest * size_of(normal)) return Facing::sideways;
  return rise > 0 || triangle.double_sided ? Facing::up : Facing::down;
}

Survey::Survey(const Level& level, const BuildSettings& config) : level_(level), config_(config) {
  if (level.triangles.empty()) throw Error(level.name + ": it is empty: there are no triangles");
  for (const LevelTriangle& triangle : level.triangles) {
    Box own;
    for (const Vec3 corner : triangle.corners) {
      if (!in_range(corner)) throw Error(level.name + ": a vertex is not a number, or beyond 1e9");
      own.add(corner);
      box_.add(corner);
    }
    const Point2 cells = plan_of(own.high - own.low, level.up) * (1 / config.cell);
    const double size = size_of(normal_of(triangle));
    surface_ += size;
    shadows_ += (cells.x + 1.0) * (cells.y + 1.0);
    const Facing facing = facing_of(triangle, level.up, config.flattest);
    if (facing == Facing::up) floors_ += size;
    if (facing == Facing::down) ceilings_ += size;
    if (facing_of(triangle, other_than(level.up), config.flattest) == Facing::up)
      other_floors_ += size;
  }
  if (surface_ == 0) {
    throw Error(level.name + ": it is degenerate: each of its triangles is a point or a line");
  }
  if (floors_ == 0) throw Error(why_no_ground());
  check_size();
}

std::string Survey::size_text() const {
  const Vec3 size = box_.high - box_.low;
  return level_.name + ": it is " + rough_text(size.x) + " by " + rough_text(size.y) + " by " +
         rough_text(size.z) + ", for an agent of radius " + rough_text(config_.radius) +
         " and height " + rough_text(config_.height);
}

void Survey::check_size() const {
  const Vec3 size = box_.high - box_.low;
  const Point2 cells = plan_of(size, level_.up) * (1 / config_.cell);
  const double count = (cells.x + 64.0) * (cells.y + 64.0);
  const double most = max_mesh_cells;
  if (count > most || height_of(size, level_.up) > most_layers * config_.layer) {
    throw Error(size_text() +
                ", which is too large to build. Check the scale (0.01 turns centimetres into "
                "metres), remove a sky box or a stray vertex, or give a larger cell");
  }
  if (shadows_ > 64 * most) {
    throw Error(size_text() +
                ", and too many large triangles lie over each other to build it. Check the scale, "
                "or give a larger cell");
  }
  // Floats must tell the cells apart, with bits to spare.
  const Vec3 reach = upper(box_.high, box_.low * -1);
  if (std::max({reach.x, reach.y, reach.z}) > 2e5F * config_.cell) {
    throw Error(level_.name + ": it lies at " + point_text(box_.low) +
                ", too far out for 32-bit floats; move it to the origin");
  }
}

std::string Survey::axis_warning() const {
  const Vec3 size = box_.high - box_.low;
  const Up other = other_than(level_.up);
  const bool lies_flatter = height_of(size, other) < height_of(size, level_.up);
  if (other_floors_ <= floors_ || !lies_flatter) return "";
  return level_.name + ": more of it faces along " + axis_text(other) + " than along " +
         axis_text(level_.up) + ", so its up axis is probably " + axis_text(other);
}

std::string Survey::why_no_ground() const {
  if (std::string doubt = axis_warning(); !doubt.empty()) {
    return doubt + "; as it is, there is no ground to stand on";
  }
  if (ceilings_ > 2 * floors_) {
    return level_.name +
           ": there is no ground to stand on, since its level faces point down; flip the normals, "
           "so that corners run anticlockwise as seen from above";
  }
  if (floors_ == 0) {
    return level_.name + ": all of it is too steep to stand on; check the slope and the up axis";
  }
  const Point2 plan = plan_of(box_.high - box_.low, level_.up);
  if (std::min(plan.x, plan.y) < 16 * std::max(config_.radius, config_.cell)) {
    return size_text() + ", which is too small to stand on; check the scale";
  }
  return size_text() +
         ", and no walkable ground is wide enough or has the headroom; check the scale and the "
         "areas";
}

}  // namespace veld::navmesh
