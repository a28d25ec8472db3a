#include "nav/mesh/recast/heightfield.hpp"

#include "nav/mesh/graph.hpp"

namespace veld::navmesh {
namespace {

using Floats = std::array<float, 3>;
Floats floats_of(Vec3 point) { return {point.x, point.y, point.z}; }

/// Recast counts a span's height in 13 bits.
constexpr float most_layers = 8000;
/// Recast rounds heights up, so a floor at a whole layer is lifted to just under the next.
constexpr float lift = 1 - 1.0F / 1024;

/// `coordinate` in units from the `first`, in steps so coarse that every tile's floats hold them.
float in_units(float coordinate, float unit, int first) {
  return static_cast<float>(std::round(double{coordinate} / unit * 1024) / 1024 - first);
}

}  // namespace

void RecastLog::doLog(rcLogCategory category, const char* message, int length) {
  const std::string_view text(message, static_cast<std::size_t>(length));
  // That one only tells of an array that has grown.
  if (category == RC_LOG_PROGRESS || text.find("Expanding max") != std::string_view::npos) return;
  messages_.emplace_back(text);
}

void RecastLog::require(bool done, const std::string& step) const {
  if (done) return;
  throw Error("Recast could not " + step +
              (messages_.empty() ? "" : " (" + messages_.back() + ")") +
              "; the level may be too intricate, so try a larger cell");
}

TileGrid::TileGrid(const TileInput& input) : input_(input) {
  const BuildSettings& config = input.config;
  for (const Face* face : input.faces) {
    const Clipped part =
        input.squares().clip(face->corners, input.square, config.border() + config.cell);
    part.add_triangles_to(parts_);
    sources_.resize(parts_.size(), face);
    for (std::size_t i = 0; i < part.count; ++i) box.add(part.corners[i]);
  }
  if (parts_.empty()) return;
  if (box.high.y - box.low.y > most_layers * config.layer) {
    throw Error(
        "its heights near " + point_text(box.low) + " span " + rough_text(box.high.y - box.low.y) +
        ", which is too large to build. Check the scale, or remove a sky box or a stray vertex");
  }
  const auto cells_with_faces = [&](float low, float high, int index) {
    const auto cell_at = [&](float at) {
      return static_cast<int>(std::floor(in_units(at, config.cell, 0)));
    };
    const int first = std::max(cell_at(low), index * config.tile_cells);
    return std::pair(first, std::min(cell_at(high) + 1, (index + 1) * config.tile_cells) - first);
  };
  const auto [column, width] = cells_with_faces(box.low.x, box.high.x, input.square.column);
  const auto [row, depth] = cells_with_faces(box.low.z, box.high.z, input.square.row);
  if (width <= 0 || depth <= 0) return;
  const int border = config.border_cells();
  first_column = column - border;
  first_row = row - border;
  first_layer = static_cast<int>(std::floor(in_units(box.low.y, config.layer, 0)));
  columns = width + 2 * border;
  rows = depth + 2 * border;
}

Vec3 TileGrid::local(Vec3 point) const {
  const BuildSettings& config = input_.config;
  return {in_units(point.x, config.cell, first_column),
          in_units(point.y, config.layer, first_layer) + lift,
          in_units(point.z, config.cell, first_row)};
}

Vec3 TileGrid::world(Vec3 local) const {
  const BuildSettings& config = input_.config;
  const auto across = [&](double cells) {
    const double tiles = cells / config.tile_cells;
    return tiles == std::floor(tiles) ? input_.squares().seam(static_cast<std::int32_t>(tiles))
                                      : static_cast<float>(cells * config.cell);
  };
  return {across(double{local.x} + first_column),
          static_cast<float>((double{local.y} - 1 + first_layer) * config.layer),
          across(double{local.z} + first_row)};
}

Owned<rcHeightfield> TileGrid::rasterize(
    RecastLog& log, const std::function<unsigned char(const Face&)>& area_of) const {
  const Floats low{};
  const Floats high{static_cast<float>(columns), local(box.high).y + 2, static_cast<float>(rows)};
  auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
  log.require(rcCreateHeightfield(&log, *solid, columns, rows, low.data(), high.data(), 1, 1),
              "make its grid");
  for (std::size_t i = 0; i < parts_.size(); ++i) {
    const auto corner = [&](int which) { return floats_of(local(parts_[i][which])); };
    log.require(rcRasterizeTriangle(&log, corner(0).data(), corner(1).data(), corner(2).data(),
                                    area_of(*sources_[i]), *solid, input_.config.climb_layers()),
                "sample the level");
  }
  return solid;
}

void TileGrid::mark_areas(RecastLog& log, rcCompactHeightfield& ground) const {
  const BuildSettings& config = input_.config;
  // Near the faces, so that its cells can be counted in an int.
  const Box near = box.widened(Vec3{config.cell, config.layer, config.cell} * 4);
  const auto within = [&](Vec3 point) {
    return floats_of(local(upper(near.low, lower(near.high, point))));
  };
  for (std::size_t i = 0; i < input_.rules.size(); ++i) {
    const AreaRule& rule = input_.rules[i];
    const auto area = static_cast<unsigned char>(first_rule_area + i);
    if (rule.box) {
      const auto& [a, b] = *rule.box;
      rcMarkBoxArea(&log, within(lower(a, b)).data(),
                    within(upper(a, b) + Vec3{0, config.layer, 0}).data(), area, ground);
    }
    if (!rule.walkable)
      std::replace(ground.areas, ground.areas + ground.spanCount, area, steep_area);
  }
}

Owned<rcCompactHeightfield> TileGrid::find_ground(RecastLog& log) const {
  const BuildSettings& config = input_.config;
  const int height = config.height_layers();
  const int climb = config.climb_layers();
  const auto solid = rasterize(log, &Face::area);
  rcFilterLowHangingWalkableObstacles(&log, climb, *solid);
  // This also drops ground whose two neighbours differ by over its limit, as those of a step do.
  rcFilterLedgeSpans(&log, height, 2 * climb, *solid);
  rcFilterWalkableLowHeightSpans(&log, height, *solid);
  auto ground = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  log.require(rcBuildCompactHeightfield(&log, height, climb, *solid, *ground), "find the ground");
  if (ground->spanCount == 0) return ground;
  mark_areas(log, *ground);
  ground->ch = config.layer / config.cell;  // the later steps measure distances in space
  log.require(rcErodeWalkableArea(&log, config.cells_over(config.radius), *ground),
              "keep clear of the walls");
  return ground;
}

}  // namespace veld::navmesh
