#include "nav/flow/goal_sight.hpp"

#include "space/tiles.hpp"

namespace veld::nav {
namespace {

constexpr Sight::RayFan no_rays{.low = 1, .high = 0};

/// It grows with the angle from the x axis, and needs no trigonometry.
float slant_of(float x, float y) { return y / (x + y); }

/// How far the near side of the column or row `away` is from a goal at `within` its own.
float gap_to(int away, float within, int more) {
  return static_cast<float>(std::abs(away) + more) - (away > 0 ? within : 1 - within);
}

/// The goal of the cheapest cell beside this one that has any light, or -1.
std::int32_t goal_beside(const Sight& sight, const March& march, Node node) {
  std::int32_t goal = -1;
  float least = TileMap::wall;
  for (const Node next :
       {node - 1, node + 1, node - march.lattice.columns, node + march.lattice.columns}) {
    const March::Record& record = march.records[next];
    if (record.place != settled_in_sight || record.cost >= least) continue;
    goal = sight.fans[next].goal;
    least = record.cost;
  }
  return goal;
}

}  // namespace

void Sight::place_source(const Cells& cells, std::int32_t goal, Node node, Vec3 point, float cost) {
  const Tile cell = cells.cell(node);
  const Vec3 within = point - cells.position(cell) + Vec3{0.5F, 0.5F};
  constexpr float edge = 1.0F / 1024;  // on the very edge, a ray would have no slant
  sources[goal] = {cell, std::clamp(within.x, edge, 1 - edge), std::clamp(within.y, edge, 1 - edge),
                   cost};
  fans.touch(node) = {.goal = goal};
}

std::int32_t Sight::light(const Cells& cells, March& march, Node node, float cost) {
  March::Record& record = march.records[node];
  if (record.cost == 0) {
    record.place = settled_in_sight;
    return fans[node].goal;
  }
  const std::int32_t goal = goal_beside(*this, march, node);
  if (goal < 0 || cost != sources[goal].cost) return -1;

  const GoalSource& source = sources[goal];
  const Tile away = cells.cell(node) - source.cell;
  const auto fan_from = [&](Tile back) {
    const Node before = node - cells.stride(back);
    const bool lit = march.records[before].place == settled_in_sight && fans[before].goal == goal;
    return lit ? fans[before] : no_rays;
  };
  RayFan fan{.goal = goal};
  bool whole = true;
  if (away.x == 0 || away.y == 0) {
    // In the goal's own row or column, every ray comes through the cell before.
    if (fan_from({sign(away.x), sign(away.y)}).goal < 0) return -1;
  } else {
    const float near_x = gap_to(away.x, source.x, 0);
    const float near_y = gap_to(away.y, source.y, 0);
    const float low = slant_of(gap_to(away.x, source.x, 1), near_y);
    const float middle = slant_of(near_x, near_y);
    const float high = slant_of(near_x, gap_to(away.y, source.y, 1));
    // The rays below the near corner come from the row before, and the rest from the column.
    RayFan flat = fan_from({0, sign(away.y)});
    RayFan steep = fan_from({sign(away.x), 0});
    flat = {std::max(flat.low, low), std::min(flat.high, middle), goal};
    steep = {std::max(steep.low, middle), std::min(steep.high, high), goal};
    if (flat.high == middle && steep.low == middle) {
      fan = {flat.low, steep.high, goal};
    } else {
      fan = flat.high - flat.low > steep.high - steep.low ? flat : steep;
    }
    if (fan.low >= fan.high) return -1;
    whole = fan.low == low && fan.high == high;
  }
  fans.touch(node) = fan;
  record.place = settled_in_sight;

  // A road nearby may be quicker than the straight way.
  const double straight = distance_between(centre_of(away), centre_of({})) * source.cost;
  return whole && record.cost >= 0.999 * straight ? goal : -1;
}

}  // namespace veld::nav
