#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "nav/levels.hpp"

namespace veld::nav {

inline FlowField field_to(const Grid& grid, const std::vector<Vec3>& goals,
                          float range = TileMap::wall) {
  FlowField field;
  field.start(grid, goals, range);
  field.run(grid);
  return field;
}

inline FlowField field_from(const Grid& grid, const std::vector<Vec3>& threats,
                            FleeRules rules = {}) {
  FlowField field;
  field.start_fleeing(grid, threats, rules);
  field.run(grid);
  return field;
}

/// Follows a field until it says to stop. Each move ends where it leaves its tile.
inline std::vector<Vec3> drift(const FlowField& field, Vec3 from) {
  std::vector<Vec3> trail{from};
  while (trail.size() < 5000) {
    const Vec3 at = trail.back();
    const Flow flow = field.view().at(at);
    if (flow.x == 0 && flow.y == 0) break;
    const auto to_edge = [](float place, float way) {
      return way == 0 ? TileMap::wall : (std::floor(place) + (way > 0 ? 1.0F : 0) - place) / way;
    };
    const float by_x = to_edge(at.x, flow.x);
    const float by_y = to_edge(at.y, flow.y);
    const Vec3 low = centre_of(tile_at(at)) - Vec3{0.499F, 0.499F};
    const Vec3 end = at + Vec3{flow.x, flow.y} * std::min(by_x, by_y);
    const Vec3 over = by_x < by_y ? Vec3{std::copysign(0.002F, flow.x), 0}
                                  : Vec3{0, std::copysign(0.002F, flow.y)};
    trail.push_back(over + Vec3{std::clamp(end.x, low.x, low.x + 0.998F),
                                std::clamp(end.y, low.y, low.y + 0.998F)});
  }
  return trail;
}

}  // namespace veld::nav
