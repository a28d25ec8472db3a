#include "nav/tiles/nearest.hpp"

namespace veld::nav {
namespace {

bool is_candidate(const Cells& cells, Tile cell, Node reached_from) {
  if (!cells.map.contains(cell)) return false;
  const Regions::Label label = cells.regions.labels[cells.node(cell)];
  return label != Regions::closed &&
         (reached_from == no_node || label == cells.regions.labels[reached_from]);
}

}  // namespace

Node covering_cell(const Cells& cells, Vec3 point, Node reached_from) {
  if (!std::isfinite(point.x) || !std::isfinite(point.y)) return no_node;
  const Tile own = cells.cell_at(point);
  if (is_candidate(cells, own, reached_from)) return cells.node(own);
  NearestCell nearest{.point = point, .reached_from = reached_from};
  const Tile tile = tile_at(point);
  for (int y = 0; y < cells.side; ++y) {
    for (int x = 0; x < cells.side; ++x) nearest.consider(cells, cells.wrapped(tile - Tile{x, y}));
  }
  return nearest.best;
}

void NearestCell::consider(const Cells& cells, Tile cell) {
  if (!is_candidate(cells, cell, reached_from)) return;
  const double distance =
      distance_between(flattened(point), cells.nearest_image(cells.position(cell), point));
  if (distance < best_distance || (distance == best_distance && cells.node(cell) < best)) {
    best = cells.node(cell);
    best_distance = distance;
  }
}

bool NearestCell::run(const Cells& cells, std::int64_t& budget) {
  const Tile last{cells.map.width() - 1, cells.map.height() - 1};
  const Tile own = cells.cell_at(point);
  const Tile middle{std::clamp(own.x, 0, last.x), std::clamp(own.y, 0, last.y)};
  const int widest = std::max({middle.x, middle.y, last.x - middle.x, last.y - middle.y});
  for (; ring <= widest && ring - 0.5 <= best_distance; ++ring) {
    if (budget <= 0) return false;
    const Tile low{std::max(middle.x - ring, 0), std::max(middle.y - ring, 0)};
    const Tile high{std::min(middle.x + ring, last.x), std::min(middle.y + ring, last.y)};
    for (int x = low.x; x <= high.x; ++x) {
      consider(cells, {x, middle.y - ring});
      consider(cells, {x, middle.y + ring});
    }
    for (int y = low.y; y <= high.y; ++y) {
      consider(cells, {middle.x - ring, y});
      consider(cells, {middle.x + ring, y});
    }
    budget -= 1 + (high.x - low.x + high.y - low.y) / 8;
  }
  return true;
}

}  // namespace veld::nav
