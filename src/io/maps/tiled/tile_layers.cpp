#include "io/maps/tiled/layers.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <unordered_map>

namespace veld::maps::tiled {
namespace {

constexpr double edge_margin = 1e-3;  // of a tile

/// What a tile paints round the place where a layer has it.
struct Footprint {
  std::optional<Cost> cost{};  // of the tiles from `first` to `last`
  Tile first{};
  Tile last{};
  std::vector<std::pair<Shape, Cost>> shapes{};
};

/// The tiles along an axis that a stretch covers over half of, or else the one at its middle.
std::pair<int, int> tiles_under(double from, double to) {
  const double first = std::floor(from + 0.5);
  const double last = std::ceil(to - 0.5) - 1;
  if (first <= last) return {static_cast<int>(first), static_cast<int>(last)};
  const double away = (from + to - 1) / 2;
  const int nearest = static_cast<int>(std::copysign(std::ceil(std::abs(away) - 0.5), away));
  return {nearest, nearest};
}

/// So that what runs along a tile's edge is in that tile, however it is flipped.
void pull_inwards(Shape& shape) {
  const auto pulled = [&](double part) {
    return part + std::clamp(0.5 - part, -edge_margin, edge_margin);
  };
  for (Pair& corner : shape.corners) corner = {pulled(corner.x), pulled(corner.y)};
  shape.centre = {pulled(shape.centre.x), pulled(shape.centre.y)};
}

class TilePainter {
 public:
  TilePainter(const Layer& layer, Level& level, const Rules& rules, Canvas& canvas)
      : layer_(layer), level_(level), rules_(rules), canvas_(canvas) {}

  void put(Gid gid, Tile tile) {
    const auto [known, added] = footprints_.try_emplace(gid);
    if (added) known->second = footprint_of(level_.tile(gid));
    const auto& [cost, first, last, shapes] = known->second;
    if (cost && first.x <= 0 && first.y <= 0 && last.x >= 0 && last.y >= 0) {
      canvas_.paint(tile, *cost);
    }
    if (cost && (first != Tile{} || last != Tile{})) {
      canvas_.paint(tile + first, tile + last, cost->yielding(), layer_.place);
    }
    for (const auto& [shape, its_cost] : shapes) {
      canvas_.draw(shape, tile, its_cost.yielding(), false, layer_.place);
    }
  }

 private:
  Footprint footprint_of(const TileKind& tile) {
    const Lineage lineage = tile.lineage + layer_.lineage;
    Footprint footprint{.cost = rules_.cost_of(lineage)};
    const bool is_wall = footprint.cost && footprint.cost->is_wall();
    if (!footprint.cost && level_.shapes_of(tile).empty()) return footprint;

    const Projection& projection = level_.projection();
    const Picture picture = picture_in_cell(tile, projection);
    const Pair sides = picture.extent() / projection.cell_size();
    const bool is_large = std::max(sides.x, sides.y) > 1 + edge_margin;
    if (!is_wall || is_large) add_shapes(tile, picture, lineage, footprint);
    if (is_wall && !footprint.shapes.empty()) footprint.cost.reset();
    // Among diamonds a picture shows height, and tells nothing of the ground under it.
    if (!footprint.cost || projection.has_diamonds()) return footprint;

    const Pair centre = projection.point_in_tiles(picture.centre()) + remainder();
    const Pair from = centre - sides * 0.5;
    const Pair to = centre + sides * 0.5;
    check_reach(from, layer_.place);
    check_reach(to, layer_.place);
    std::tie(footprint.first.x, footprint.last.x) = tiles_under(from.x, to.x);
    std::tie(footprint.first.y, footprint.last.y) = tiles_under(from.y, to.y);
    return footprint;
  }

  void add_shapes(const TileKind& tile, const Picture& picture, const Lineage& lineage,
                  Footprint& footprint) {
    const Transform moved = Transform{.shift = layer_.offset} * picture.placed;
    for (const Object& object : level_.shapes_of(tile)) {
      canvas_.spend(work_of_a_shape, object.place());
      const std::optional<Cost> cost = rules_.cost_of_shape(object.lineage() + lineage);
      if (!cost || (!cost->is_wall() && footprint.cost && footprint.cost->is_wall())) continue;
      const Outline& outline = level_.outline_in_image(object, tile);
      canvas_.spend(work_of_a_shape * static_cast<double>(outline.corners.size()), object.place());
      Shape shape = shape_of(outline, moved, level_.projection(), layer_.shift, object.place());
      pull_inwards(shape);
      if (shape.corners.size() > 1) footprint.shapes.emplace_back(std::move(shape), *cost);
    }
  }

  /// The part of the layer's offset that is no whole tile.
  [[nodiscard]] Pair remainder() const {
    return level_.projection().step_in_tiles(layer_.offset) - to_pair(layer_.shift);
  }

  const Layer& layer_;
  Level& level_;
  const Rules& rules_;
  Canvas& canvas_;
  std::unordered_map<Gid, Footprint> footprints_;
};

}  // namespace

void paint_tiles(const Layer& layer, Level& level, const Rules& rules, Tile origin,
                 Canvas& canvas) {
  TilePainter painter(layer, level, rules, canvas);
  level.for_each_tile(layer, [&](Tile tile, Gid gid) { painter.put(gid, tile - origin); });
}

}  // namespace veld::maps::tiled
