#include "picture/scenery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "picture/grids.hpp"
#include "picture/navmesh.hpp"
#include "picture/shapes.hpp"
#include "svg.hpp"

namespace veld::cli {
namespace {

constexpr double most_patches = 512.0 * 512;
constexpr double most_patches_a_side = 2048;
constexpr std::string_view obstacle_colour = "#8fa0ad";
constexpr std::string_view region_colour = "#dbe6c3";
constexpr std::string_view path_colour = "#cbbfe0";

enum Shade { wall, some_wall, cheap, costly, costlier, costliest };
constexpr auto shade_colours = std::to_array<std::string_view>(
    {"#8b857a", "#c4bfb2", "#ffffff", "#dde5c4", "#c1d5b2", "#9fc0a6"});

std::optional<Shade> shade_of(Patch patch) {
  if (patch.wall_share > 0) return patch.wall_share >= 0.5 ? wall : some_wall;
  if (patch.cost == 1) return std::nullopt;
  if (patch.cost < 1) return cheap;
  if (patch.cost <= 2) return costly;
  return patch.cost <= 4 ? costlier : costliest;
}

/// The patches of one shade, as a stroke for each run of them in a row.
class Runs {
 public:
  void add(Tile at, float cost) {
    least_cost_ = std::min(least_cost_, cost);
    most_cost_ = std::max(most_cost_, cost);
    if (at != start_ + Tile{length_, 0}) {
      data_ += last_run();
      pen_ = start_ + Tile{length_, 0};
      start_ = at;
      length_ = 0;
    }
    ++length_;
  }

  [[nodiscard]] bool empty() const { return length_ == 0; }
  [[nodiscard]] std::string data() const { return "M0 .5" + data_ + last_run(); }

  [[nodiscard]] std::string label(Shade shade) const {
    if (shade == wall || shade == some_wall) return shade == wall ? "wall" : "partly wall";
    return fmt::format("cost {:.3g}", least_cost_) +
           (most_cost_ > least_cost_ ? fmt::format(" to {:.3g}", most_cost_) : "");
  }

 private:
  [[nodiscard]] std::string last_run() const {
    return empty() ? "" : fmt::format("m{} {}h{}", start_.x - pen_.x, start_.y - pen_.y, length_);
  }

  std::string data_;
  Tile pen_;
  Tile start_;
  int length_ = 0;
  float least_cost_ = TileMap::wall;
  float most_cost_ = 0;
};

std::string line_through(const std::vector<Vec3>& positions, bool closed, const View& view) {
  std::vector<Point> points;
  for (const Vec3 position : positions) extend(points, view.point(position));
  if (points.size() == 1) return svg::dot(points.front());
  return svg::line(points) + (closed ? "z" : "");
}

std::string draw_paths(const World& world, const View& view) {
  std::string content;
  for (const Route& route : world.paths()) {
    const std::string data = line_through(route.points, route.loop, view);
    const Colour colour = svg::plain(path_colour);
    content += svg::stroke(data, {colour, std::max(route.width * view.scale(), 2.0)}, 0.7) +
               svg::stroke(data, {svg::ink_colour(), 1, "5 5"}, 0.35);
  }
  return svg::group("paths", content);
}

std::string draw_regions(const World& world, const View& view) {
  std::string content;
  for (const Area& region : world.regions()) {
    content += draw_shape(region.shape, world.space(), view, region_colour);
  }
  return svg::group("regions", content);
}

std::string draw_obstacles(const World& world, const View& view) {
  std::string content;
  for (const Shape& shape : world.obstacles()) {
    content += draw_shape(shape, world.space(), view, obstacle_colour);
  }
  return svg::group("obstacles", content);
}

}  // namespace

std::string cut_to(const View& view, std::string_view content) {
  if (content.empty()) return {};
  return fmt::format(R"(<svg x="{0}" y="{0}" width="{1:.1f}" height="{2:.1f}" )"
                     "viewBox=\"{0} {0} {1:.1f} {2:.1f}\">\n{3}</svg>\n",
                     View::margin, view.size().x, view.size().y, content);
}

Patch survey(const TileMap& map, Tile corner, int side) {
  double ground = 0;
  double cost = 0;
  for (int y = std::max(corner.y, 0); y < std::min(corner.y + side, map.height()); ++y) {
    for (int x = std::max(corner.x, 0); x < std::min(corner.x + side, map.width()); ++x) {
      if (map.blocked({x, y})) continue;
      ++ground;
      cost += map.cost({x, y});
    }
  }
  return {1 - ground / side / side, ground > 0 ? static_cast<float>(cost / ground) : 1};
}

Scenery draw_tiles(const TileMap& map, const View& view) {
  const Tile low = tile_at(view.box().low);
  const Tile size = tile_at(view.box().high) - low;
  const auto side = static_cast<int>(std::ceil(std::max(
      std::sqrt(size.x / most_patches * size.y), std::max(size.x, size.y) / most_patches_a_side)));
  std::array<Runs, shade_colours.size()> shades;
  for (int y = 0; y * side < size.y; ++y) {
    for (int x = 0; x * side < size.x; ++x) {
      const Patch patch = survey(map, low + Tile{x * side, y * side}, side);
      if (const auto shade = shade_of(patch)) shades.at(*shade).add({x, y}, patch.cost);
    }
  }

  Scenery scenery;
  for (std::size_t i = 0; i < shades.size(); ++i) {
    if (shades[i].empty()) continue;
    scenery.keys.push_back({shade_colours[i], shades[i].label(static_cast<Shade>(i))});
    scenery.content += fmt::format(
        "<path stroke=\"{0}\" stroke-linecap=\"butt\" "
        "transform=\"translate({1} {1}) scale({2:.6f})\" d=\"{3}\"/>\n",
        shade_colours[i], View::margin, side * view.scale(), shades[i].data());
  }
  scenery.content = cut_to(view, svg::group("tiles", scenery.content));
  return scenery;
}

std::string draw_tile_edges(const View& view) {
  constexpr double least_pixels = 7;
  if (view.scale() < least_pixels) return {};
  const auto [low, high] = view.box();
  const Tile size = tile_at(high) - tile_at(low);
  std::string data;
  for (int i = 1; i < size.x; ++i) {
    const float x = low.x + static_cast<float>(i);
    data += svg::line(view.point({x, low.y}), view.point({x, high.y}));
  }
  for (int i = 1; i < size.y; ++i) {
    const float y = low.y + static_cast<float>(i);
    data += svg::line(view.point({low.x, y}), view.point({high.x, y}));
  }
  return svg::stroke(data, {svg::ink_colour(), 0.6}, 0.12);
}

Scenery draw_scenery(const World& world, const View& view) {
  Scenery scenery;
  if (world.map() != nullptr) {
    scenery = draw_tiles(*world.map(), view);
    scenery.content += draw_tile_edges(view);
  }
  if (const auto& mesh = world.scene().world.navmesh.data) scenery = draw_navmesh(*mesh, view);
  const Scenery grids = draw_grids(world, view);
  scenery.keys.insert(scenery.keys.end(), grids.keys.begin(), grids.keys.end());
  scenery.content +=
      cut_to(view, grids.content + draw_regions(world, view) + draw_hills(world, view) +
                       draw_paths(world, view) + draw_obstacles(world, view));
  if (!world.obstacles().empty()) scenery.keys.push_back({obstacle_colour, "obstacle"});
  if (!world.regions().empty()) scenery.keys.push_back({region_colour, "region"});
  if (!world.paths().empty()) scenery.keys.push_back({path_colour, "path"});
  return scenery;
}

}  // namespace veld::cli
