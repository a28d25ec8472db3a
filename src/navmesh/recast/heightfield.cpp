#include "navmesh/recast/heightfield.hpp"

#include <algorithm>

namespace veld::navmesh {
namespace {

using Floats = std::array<float, 3>;
Floats floats_of(Vec3 point) { return {point.x, point.y, point.z}; }

void mark_areas(rcContext& log, const TileOrder& order, rcCompactHeightfield& ground) {
  const Gauge& gauge = order.gauge;
  for (std::size_t i = 0; i < order.rules.size(); ++i) {
    const AreaRule& rule = order.rules[i];
    const auto area = static_cast<unsigned char>(first_rule_area + i);
    if (rule.box) {
      // Within the level, so that its cells can be counted in an int.
      const Vec3 slack{gauge.cell, gauge.layer, gauge.cell};
      const auto within = [&](Vec3 point) {
        return floats_of(
            upper(order.level.low - slack * 4, lower(order.level.high + slack * 4, point)));
      };
      const auto& [a, b] = *rule.box;
      rcMarkBoxArea(&log, within(lower(a, b)).data(),
                    within(upper(a, b) + Vec3{0, gauge.layer, 0}).data(), area, ground);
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
  complaints_.emplace_back(text);
}

void RecastLog::require(bool done, const std::string& step) const {
  if (done) return;
  throw Error("Recast could not " + step +
              (complaints_.empty() ? "" : " (" + complaints_.back() + ")") +
              "; the level may be too intricate, so try a larger cell");
}

Owned<rcHeightfield> rasterize(RecastLog& log, const TileOrder& order,
                               const std::function<unsigned char(const Face&)>& area_of) {
  const Gauge& gauge = order.gauge;
  const int border = gauge.border_cells();
  const Vec3 size = order.level.high - order.level.low;
  const auto cells = [&](float span, int index) {
    return std::clamp(gauge.cells_over(span) + 1 - index * tile_cells, 0, tile_cells) + 2 * border;
  };
  const auto place = [&](int across, int along) {
    return Vec3{static_cast<float>(across), 0, static_cast<float>(along)} * gauge.cell;
  };
  const int width = cells(size.x, order.column);
  const int depth = cells(size.z, order.row);
  // Recast rounds heights up. From just over a layer down, the lowest floor keeps its own.
  const Vec3 low = order.level.low - Vec3{0, gauge.layer * 0.999F, 0} +
                   place(order.column * tile_cells - border, order.row * tile_cells - border);
  const Vec3 high = low + place(width, depth) + Vec3{0, size.y + 2 * gauge.layer, 0};

  auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
  log.require(rcCreateHeightfield(&log, *solid, width, depth, floats_of(low).data(),
                                  floats_of(high).data(), gauge.cell, gauge.layer),
              "make its grid");
  for (const Face* face : order.faces) {
    const auto& [a, b, c] = face->corners;
    log.require(
        rcRasterizeTriangle(&log, floats_of(a).data(), floats_of(b).data(), floats_of(c).data(),
                            area_of(*face), *solid, gauge.climb_layers()),
        "sample the level");
  }
  return solid;
}

Owned<rcCompactHeightfield> find_ground(RecastLog& log, const TileOrder& order) {
  const Gauge& gauge = order.gauge;
  const int height = gauge.height_layers();
  const int climb = gauge.climb_layers();
  const auto solid = rasterize(log, order, &Face::area);
  rcFilterLowHangingWalkableObstacles(&log, climb, *solid);
  rcFilterLedgeSpans(&log, height, climb, *solid);
  rcFilterWalkableLowHeightSpans(&log, height, *solid);
  auto ground = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  log.require(rcBuildCompactHeightfield(&log, height, climb, *solid, *ground), "find the ground");
  if (ground->spanCount == 0) return ground;
  mark_areas(log, order, *ground);
  log.require(rcErodeWalkableArea(&log, gauge.cells_over(gauge.radius), *ground),
              "keep clear of the walls");
  return ground;
}

}  // namespace veld::navmesh
