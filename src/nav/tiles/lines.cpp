#include "nav/tiles/cells.hpp"

namespace veld::nav {
namespace {

/// A body that rests against a wall is clear of it. Yet even a point is this large, so that it
/// cannot slip between two corners.
constexpr double touch = 0.001;

struct LineSegment {
  double x;
  double y;
  double across;
  double down;

  LineSegment(Vec3 from, Vec3 to) : x(from.x), y(from.y), across(to.x - x), down(to.y - y) {}

  [[nodiscard]] double square_distance_to(double point_x, double point_y) const {
    const double square = across * across + down * down;
    const double ahead = (point_x - x) * across + (point_y - y) * down;
    const double share = square > 0 ? std::clamp(ahead / square, 0.0, 1.0) : 0;
    const double off_x = x + share * across - point_x;
    const double off_y = y + share * down - point_y;
    return off_x * off_x + off_y * off_y;
  }

  [[nodiscard]] bool crosses(Tile tile) const {
    const double to_x = tile.x + 0.5 - (x + across / 2);
    const double to_y = tile.y + 0.5 - (y + down / 2);
    return 2 * std::abs(to_x) <= 1 + std::abs(across) && 2 * std::abs(to_y) <= 1 + std::abs(down) &&
           2 * std::abs(to_x * down - to_y * across) <= std::abs(across) + std::abs(down);
  }

  [[nodiscard]] bool comes_within(double radius, Tile tile) const {
    if (crosses(tile)) return true;
    const auto from_end = [&](double end_x, double end_y) {
      const double off_x = std::max(std::abs(tile.x + 0.5 - end_x) - 0.5, 0.0);
      const double off_y = std::max(std::abs(tile.y + 0.5 - end_y) - 0.5, 0.0);
      return off_x * off_x + off_y * off_y;
    };
    return std::min({from_end(x, y), from_end(x + across, y + down),
                     square_distance_to(tile.x, tile.y), square_distance_to(tile.x + 1, tile.y),
                     square_distance_to(tile.x, tile.y + 1),
                     square_distance_to(tile.x + 1, tile.y + 1)}) < radius * radius;
  }
};

/// A map that wraps has no end, but a line that goes round it for long is not walked.
bool is_on_map(const Cells& cells, Vec3 point) {
  const float beyond = cells.wraps ? 2.0F * max_map_side : 0;
  return point.x >= -beyond && point.x < std::max(static_cast<float>(cells.map.width()), beyond) &&
         point.y >= -beyond && point.y < std::max(static_cast<float>(cells.map.height()), beyond);
}

int whole_below(double number) {
  const int whole = static_cast<int>(number);
  return whole > number ? whole - 1 : whole;
}

/// The share of a line that lies before it leaves a column or a row.
double share_before_leaving(int tile, double start, double change) {
  if (change == 0) return std::numeric_limits<double>::infinity();
  return ((change > 0 ? tile + 1 : tile) - start) / change;
}

}  // namespace

bool has_room_along(const Cells& cells, Vec3 from, Vec3 to) {
  if (!is_on_map(cells, from) || !is_on_map(cells, to)) return false;
  const double radius = std::max(cells.radius - touch, touch);
  const LineSegment line(from, to);
  const double share_a_row = line.down == 0 ? 0 : 1 / line.down;
  // From the start, so that a wall nearby ends it soon.
  const int way = line.down < 0 ? -1 : 1;
  const int end = whole_below(to.y + way * radius) + way;
  for (int y = whole_below(from.y - way * radius); y != end; y += way) {
    // The stretch of the line that is near enough to this row.
    const double a = std::clamp((y - radius - line.y) * share_a_row, 0.0, 1.0);
    const double b = std::clamp((y + 1 + radius - line.y) * share_a_row, 0.0, 1.0);
    const double first = line.x + a * line.across;
    const double second = line.x + (line.down == 0 ? 1 : b) * line.across;
    const int last = whole_below(std::max(first, second) + radius);
    for (int x = whole_below(std::min(first, second) - radius); x <= last; ++x) {
      if (cells.map.blocked(cells.wrapped({x, y})) && line.comes_within(radius, {x, y}))
        return false;
    }
  }
  return true;
}

double cost_along(const Cells& cells, Vec3 from, Vec3 to) {
  const double length = distance_between(flattened(from), flattened(to));
  if (cells.uniform() || !is_on_map(cells, from)) return length * cells.least_cost();
  const LineSegment line(from, to);
  double sum = 0;
  double done = 0;
  for (Tile tile = tile_at(from); done < 1;) {
    const double by_x = share_before_leaving(tile.x, line.x, line.across);
    const double by_y = share_before_leaving(tile.y, line.y, line.down);
    const double next = std::min({by_x, by_y, 1.0});
    const float cost = cells.map.cost(cells.wrapped(tile));
    sum += (next - done) * (cost == TileMap::wall ? cells.least_cost() : cost);
    done = next;
    if (by_x <= by_y) tile.x += line.across > 0 ? 1 : -1;
    if (by_y <= by_x) tile.y += line.down > 0 ? 1 : -1;
  }
  return length * sum;
}

}  // namespace veld::nav
