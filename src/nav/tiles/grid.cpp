
#include "base/boxed.hpp"
#include "base/float_mode.hpp"
#include "nav/tiles/nearest.hpp"
#include "veld/nav.hpp"

template class veld::Boxed<veld::nav::Cells>;

namespace veld::nav {

Grid::Grid(TileMap map, float radius, Edges edges) {
  if (std::isnan(radius) || radius < 0 || radius > max_radius) {
    throw Error("to find its way on tiles, a body's radius must be from 0 to " +
                std::to_string(static_cast<int>(max_radius)));
  }
  cells_->map = std::move(map);
  cells_->radius = radius;
  cells_->wraps = edges == Edges::wrap;
  cells_->build();
}

const TileMap& Grid::map() const { return cells_->map; }
float Grid::radius() const { return cells_->radius; }
bool Grid::uniform() const { return cells_->uniform(); }
void Grid::set_cost(Tile tile, float cost) { cells_->set_cost(tile, cost); }
std::uint64_t Grid::version() const { return cells_->version; }

bool Grid::fits(Vec3 point) const {
  const StandardFloatMode mode;
  return covering_cell(*cells_, point) != no_node;
}

bool Grid::connected(Vec3 from, Vec3 to) const {
  const StandardFloatMode mode;
  const Node start = covering_cell(*cells_, from);
  return start != no_node && covering_cell(*cells_, to, start) != no_node;
}

bool Grid::clear(Vec3 from, Vec3 to) const {
  const StandardFloatMode mode;
  return has_room_along(*cells_, from, to);
}

double Grid::straight_cost(Vec3 from, Vec3 to) const {
  const StandardFloatMode mode;
  return has_room_along(*cells_, from, to) ? cost_along(*cells_, from, to) : TileMap::wall;
}

}  // namespace veld::nav
