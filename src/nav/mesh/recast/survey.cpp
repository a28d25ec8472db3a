#include "nav/mesh/recast/survey.hpp"

#include <numbers>

#include "base/digest.hpp"
#include "base/vec.hpp"
#include "expr/spelling.hpp"
#include "nav/mesh/graph.hpp"
#include "nav/mesh/tiling/tiles.hpp"
#include "space/edges.hpp"

namespace veld::navmesh {
namespace {

/// Recast counts an agent's radius in half cells in 8 bits.
constexpr float most_cells_in_radius = 100;
/// A level with more cells in its box in plan is suspected of a wrong scale.
constexpr double vast_cells = 1 << 25;
/// How many times an agent's height the walls of a level in centimetres are, at the least.
constexpr float giant_heights = 50;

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
      cell(settings.cell.value_or(default_cell(*this))),
      drop(settings.drop),
      jump(settings.jump),
      cell_is_given(settings.cell.has_value()) {
  check_setting("height", height, 1e-3F, 1e6F);
  check_setting("radius", radius, 0, 1e6F);
  check_setting("climb", climb, 0, height);
  check_setting("slope", settings.slope, 0, 85);
  check_setting("cell", cell, std::max(radius / most_cells_in_radius, 1e-4F), 1e6F);
  const float wanted_side = settings.tile.value_or(256 * cell);
  check_setting("tile", wanted_side, 15.5F * cell, 1024.4F * cell);
  tile_cells = std::max(static_cast<int>(std::lround(wanted_side / cell)), 16);
  check_setting("drop", drop, 0, 1e6F);
  check_setting("jump", jump, 0, 1e6F);
  if (link_reach() > side()) {
    throw Error("a navmesh's drops and jumps reach " + rough_text(link_reach()) +
                ", which is farther than the side of a tile; give a larger tile");
  }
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

MeshData empty_mesh(const MeshSettings& settings, Up up) {
  const BuildSettings config(settings);
  Digest bake(up == Up::z ? 1U : 0U, config.radius, config.height, config.climb, settings.slope,
              config.cell, config.side(), config.drop, config.jump);
  MeshData mesh{.up = up,
                .climb = std::max(config.climb, config.layer),
                .height = config.height,
                .links = settings.links,
                .radius = config.radius};
  for (const AreaRule& rule : settings.areas) {
    mesh.areas.push_back({rule.name, rule.cost, rule.open});
    bake.add(Digest(std::string_view(rule.name), rule.walkable ? 1U : 0U).value());
    if (!rule.box) continue;
    for (const auto [x, y, z] : *rule.box) bake.add(Digest(x, y, z).value());
  }
  mesh.tiling = {config.side(), bake.value()};
  return mesh;
}

Facing facing_of(const LevelTriangle& triangle, Up up, float flattest) {
  const std::array<double, 3> normal = normal_of(triangle);
  const double rise = normal[axis_of(up)];
  if (std::abs(rise) <= flattest * size_of(normal)) return Facing::sideways;
  return rise > 0 || triangle.double_sided ? Facing::up : Facing::down;
}

Survey::Survey(const Level& level, const BuildSettings& config) : level_(level), config_(config) {
  for (const LevelTriangle& triangle : level.triangles) {
    Box own;
    for (const Vec3 corner : triangle.corners) {
      if (!in_range(corner)) throw Error(level.name + ": a vertex is not a number, or beyond 1e9");
      own.add(corner);
      box_.add(corner);
    }
    const std::array<double, 3> normal = normal_of(triangle);
    const double size = size_of(normal);
    const double shadow = std::abs(normal[axis_of(level.up)]);
    const Point2 extent = plan_of(own.high - own.low, level.up);
    const auto squares_of_side = [&](double side) {
      return shadow / (side * side) + (double{extent.x} + extent.y) / side + 1;
    };
    surface_ += size;
    shadows_ += squares_of_side(config.cell);
    squares_ += squares_of_side(config.side());
    if (shadow < size / 10) {
      walls_ += size;
      wall_heights_ += size * height_of(own.high - own.low, level.up);
    }
    for (int i = 0; i < 3 && size > 0; ++i) {
      const Vec3 edge = triangle.corners[i] - triangle.corners[(i + 1) % 3];
      shortest_edge_ = std::min(shortest_edge_, length(to_point(edge)));
    }
    const Facing facing = facing_of(triangle, level.up, config.flattest);
    if (facing == Facing::up) floors_ += size;
    if (facing == Facing::down) ceilings_ += size;
    if (facing_of(triangle, other_than(level.up), config.flattest) == Facing::up)
      other_floors_ += size;
  }
  if (!level.triangles.empty()) check_size();
}

bool Survey::is_vast() const {
  const Point2 cells = plan_of(box_.high - box_.low, level_.up) * (1 / config_.cell);
  return !config_.cell_is_given && (cells.x + 64.0) * (cells.y + 64.0) > vast_cells;
}

void Survey::check_whole() const {
  if (level_.triangles.empty()) throw Error(level_.name + ": it is empty: there are no triangles");
  if (surface_ == 0) {
    throw Error(level_.name + ": it is degenerate: each of its triangles is a point or a line");
  }
  if (floors_ == 0) throw Error(why_no_ground());
  if (is_vast() && wall_heights_ > walls_ * giant_heights * config_.height) {
    throw Error(size_text() + ", and its walls are about " +
                rough_text(static_cast<float>(wall_heights_ / walls_)) +
                " high, which is too large to build. Check the scale (0.01 turns centimetres into "
                "metres), or remove a sky box. If it is meant to be so, give a cell");
  }
}

std::string Survey::scale_warning() const {
  if (!is_vast() || shortest_edge_ < 10 * config_.height) return "";
  return size_text() + ", and its shortest edge is " + rough_text(shortest_edge_) +
         ". Check the scale (0.01 turns centimetres into metres). If it is meant to be so, give a "
         "cell";
}

std::string Survey::size_text() const {
  const Vec3 size = box_.high - box_.low;
  return level_.name + ": it is " + rough_text(size.x) + " by " + rough_text(size.y) + " by " +
         rough_text(size.z) + ", for an agent of radius " + rough_text(config_.radius) +
         " and height " + rough_text(config_.height);
}

void Survey::check_size() const {
  if (shadows_ > static_cast<double>(max_mesh_cells) || squares_ > max_shape_squares) {
    throw Error(size_text() +
                ", which is too large to build. Check the scale (0.01 turns centimetres into "
                "metres), remove a sky box or a stray vertex, or give a larger cell");
  }
  // Floats must tell the cells apart, with bits to spare.
  const Vec3 reach = upper(box_.high, box_.low * -1);
  if (std::max({reach.x, reach.y, reach.z}) > 2e5F * config_.cell ||
      height_of(reach, level_.up) > 1e7F * config_.layer) {
    throw Error(level_.name + ": it lies between " + point_text(box_.low) + " and " +
                point_text(box_.high) +
                ", too far out for 32-bit floats; move it to the origin, or remove a stray vertex");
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
