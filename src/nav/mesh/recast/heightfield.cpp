#include "nav/mesh/recast/heightfield.hpp"

namespace veld::navmesh {
namespace {

using Floats = std::array<float, 3>;
Floats floats_of(Vec3 point) { return {point.x, point.y, point.z}; }

void mark_areas(rcContext& log, const TileInput& input, rcCompactHeightfield& ground) {
  const BuildSettings& config = input.config;
  for (std::size_t i = 0; i < input.rules.size(); ++i) {
    const AreaRule& rule = input.rules[i];
    const auto area = static_cast<unsigned char>(first_rule_area + i);
    if (rule.box) {
      // Within the level, so that its cells can be counted in an int.
      const Vec3 slack{config.cell, config.layer, config.cell};
      const auto within = [&](Vec3 point) {
        return floats_of(
            upper(input.level.low - slack * 4, lower(input.level.high + slack * 4, point)));
      };
      const auto& [a, b] = *rule.box;
      rcMarkBoxArea(&log, within(lower(a, b)).data(),
                    within(upper(a, b) + Vec3{0, config.layer, 0}).data(), area, ground);
    }
    if (!rule.walkable)
      std::replace(ground.areas, ground.areas + ground.spanCount, area, steep_area);
  }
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

Owned<rcHeightfield> rasterize(RecastLog& log, const TileInput& input,
                               const std::function<unsigned char(const Face&)>& area_of) {
  const BuildSettings& config = input.config;
  const int border = config.border_cells();
  const Vec3 size = input.level.high - input.level.low;
  const auto cells = [&](float span, int index) {
    return std::clamp(config.cells_over(span) + 1 - index * tile_cells, 0, tile_cells) + 2 * border;
  };
  const auto place = [&](int across, int along) {
    return Vec3{static_cast<float>(across), 0, static_cast<float>(along)} * config.cell;
  };
  const int width = cells(size.x, input.column);
  const int depth = cells(size.z, input.row);
  // Recast rounds heights up. From just over a layer down, the lowest floor keeps its own.
  const Vec3 low = input.level.low - Vec3{0, config.layer * 0.999F, 0} +
                   place(input.column * tile_cells - border, input.row * tile_cells - border);
  const Vec3 high = low + place(width, depth) + Vec3{0, size.y + 2 * config.layer, 0};

  auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
  log.require(rcCreateHeightfield(&log, *solid, width, depth, floats_of(low).data(),
                                  floats_of(high).data(), config.cell, config.layer),
              "make its grid");
  for (const Face* face : input.faces) {
    const auto& [a, b, c] = face->corners;
    log.require(
        rcRasterizeTriangle(&log, floats_of(a).data(), floats_of(b).data(), floats_of(c).data(),
                            area_of(*face), *solid, config.climb_layers()),
        "sample the level");
  }
  return solid;
}

Owned<rcCompactHeightfield> find_ground(RecastLog& log, const TileInput& input) {
  const BuildSettings& config = input.config;
  const int height = config.height_layers();
  const int climb = config.climb_layers();
  const auto solid = rasterize(log, input, &Face::area);
  rcFilterLowHangingWalkableObstacles(&log, climb, *solid);
  // This also drops ground whose two neighbours differ by over its limit, as those of a step do.
  rcFilterLedgeSpans(&log, height, 2 * climb, *solid);
  rcFilterWalkableLowHeightSpans(&log, height, *solid);
  auto ground = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  log.require(rcBuildCompactHeightfield(&log, height, climb, *solid, *ground), "find the ground");
  if (ground->spanCount == 0) return ground;
  mark_areas(log, input, *ground);
  log.require(rcErodeWalkableArea(&log, config.cells_over(config.radius), *ground),
              "keep clear of the walls");
  return ground;
}

}  // namespace veld::navmesh
