#include "nav/detour.hpp"

#include "nav/tile_search/steps.hpp"
#include "space/tiles.hpp"

namespace veld::nav {
namespace {

constexpr int lattice_side = 192;
constexpr int lattice_middle = lattice_side / 2;
constexpr int cost_of_a_node = 2;

float spacing_for(float radius) { return max(radius, 0.05F) * 0.75F; }
Tile lattice_cell(Node node) {
  return {static_cast<int>(node % lattice_side), static_cast<int>(node / lattice_side)};
}
Node lattice_node(Tile cell) { return static_cast<Node>(cell.y * lattice_side + cell.x); }
Point level_way(Tile way, const Sightlines& lines) {
  return direction(unit_along(0) * static_cast<float>(way.x) +
                   unit_along(3 - up_axis(lines.level.space())) * static_cast<float>(way.y));
}
bool is_in_lattice(Tile cell) {
  return cell.x >= 0 && cell.x < lattice_side && cell.y >= 0 && cell.y < lattice_side;
}

}  // namespace

bool is_narrow(const Sightlines& lines, const MeshSpot& spot) {
  const float least = 1.9F * lines.level.body().radius;
  const auto room = [&](Tile way) {
    return length(
        to_point(lines.walk(spot, level_way(way, lines) * least).end.position - spot.position));
  };
  return std::ranges::any_of(std::array<Tile, 4>{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}}, [&](Tile way) {
    return room(way) + room(Tile{} - way) < 0.99F * least;
  });
}

float DetourSearch::reach_for(float radius) {
  return spacing_for(radius) * (lattice_middle * 0.5F);
}

Point DetourSearch::place_of(Node node) const {
  const Tile cell = lattice_cell(node) - Tile{lattice_middle, lattice_middle};
  return origin_ + (unit_along(0) * static_cast<float>(cell.x) +
                    unit_along(across_) * static_cast<float>(cell.y)) *
                       spacing_;
}

Node DetourSearch::node_at(Point point) const {
  const auto place = [&](int axis) {
    return static_cast<int>(
        clamp(floor((point[axis] - origin_[axis]) / spacing_ + 0.5F) + lattice_middle, 0.0F,
              lattice_side - 1.0F));
  };
  return lattice_node({place(0), place(across_)});
}

void DetourSearch::mark(const Disc& disc) {
  const Point rim{{disc.radius, disc.radius, disc.radius}};
  const Tile low = lattice_cell(node_at(disc.centre - rim));
  const Tile high = lattice_cell(node_at(disc.centre + rim));
  for (int y = low.y; y <= high.y; ++y) {
    for (Node node = lattice_node({low.x, y}); node <= lattice_node({high.x, y}); ++node) {
      if (length(level(place_of(node) - disc.centre, 3 - across_)) < disc.radius) taken_[node] = 1;
    }
  }
}

bool DetourSearch::is_clear(const Sightlines& lines, Node from, Node to) const {
  const Tile span = lattice_cell(to) - lattice_cell(from);
  const int parts = 2 * std::max(std::abs(span.x), std::abs(span.y));
  for (int part = 2; part < parts; ++part) {
    if (taken_[node_at(lerp(place_of(from), place_of(to),
                            static_cast<float>(part) / static_cast<float>(parts)))] != 0)
      return false;
  }
  return !lines.walk(spots_[from], place_of(to) - place_of(from)).blocked;
}

/// Each corner is the farthest node of the way that is a clear walk from the last.
Detour DetourSearch::corners_to(const Sightlines& lines, Node start, Node end) {
  way_.assign(1, end);
  while (way_.back() != start) way_.push_back(search_.parents[way_.back()]);
  Detour detour;
  for (std::size_t from = way_.size() - 1; from > 0 && detour.count < detour.corners.size();) {
    std::size_t to = from - 1;
    while (to > 0 && is_clear(lines, way_[from], way_[to - 1])) --to;
    detour.corners[detour.count++] = to_point(spots_[way_[to]].position);
    from = to;
  }
  return detour;
}

void DetourSearch::reserve() {
  constexpr std::size_t nodes = std::size_t{lattice_side} * lattice_side;
  if (spots_.size() == nodes) return;
  search_.make_room(nodes);
  search_.records.reserve(nodes / page_size + 1);
  search_.parents.reserve(nodes / page_size + 1);
  search_.taken.reserve(nodes / 16);
  search_.open.entries.reserve(nodes / 16);
  way_.reserve(std::size_t{2} * lattice_side);
  taken_.resize(nodes);
  spots_.resize(nodes);
}

Node DetourSearch::begin(const Sightlines& lines, const MeshSpot& from,
                         std::span<const Disc> discs) {
  reserve();
  origin_ = to_point(from.position);
  spacing_ = spacing_for(lines.level.body().radius);
  across_ = 3 - up_axis(lines.level.space());
  std::ranges::fill(taken_, 0);
  for (const Disc& disc : discs) mark(disc);
  const Node start = node_at(origin_);
  spots_[start] = from;
  search_.start(start);
  return start;
}

template <class Estimate>
void DetourSearch::expand(const Sightlines& lines, Node node, const Estimate& left_from) {
  for (std::size_t way = 0; way < compass.size(); ++way) {
    const Tile cell = lattice_cell(node) + compass[way];
    const Node next = lattice_node(cell);
    const double cost = search_.records[node].cost + (way < 4 ? 1 : diagonal_length);
    if (!is_in_lattice(cell) || taken_[next] != 0 || !search_.would_take(next, cost)) continue;
    const Walk walk = lines.walk(spots_[node], place_of(next) - place_of(node));
    if (walk.blocked) continue;
    spots_[next] = walk.end;
    search_.offer(next, node, cost, [&] { return left_from(next); });
  }
}

DetourSearch::Result DetourSearch::find_room(const Sightlines& lines, const MeshSpot& from,
                                             std::span<const Disc> discs, std::int64_t budget) {
  const Node start = begin(lines, from, discs);
  const float room = 1.25F * lines.level.body().radius;
  const auto has_room = [&](Node node) {
    return std::ranges::none_of(compass, [&](Tile way) {
      return lines.walk(spots_[node], level_way(way, lines) * room).blocked;
    });
  };
  Node last = start;
  bool reaches = false;
  std::int64_t left = budget;
  search_.run(no_node, left, [&](Node node) {
    last = node;
    reaches = has_room(node);
    reaches ? search_.open.entries.clear() : expand(lines, node, [](Node /*next*/) { return 0.0; });
    return 2 * cost_of_a_node;
  });
  const Detour detour = corners_to(lines, start, last);
  return {.detour = detour,
          .reaches = reaches && detour.count < detour.corners.size(),
          .spent = budget - left};
}

DetourSearch::Result DetourSearch::find(const Sightlines& lines, const MeshSpot& from, Point target,
                                        std::span<const Disc> discs, std::int64_t budget) {
  const Node start = begin(lines, from, discs);
  const Node goal = node_at(target);
  const auto left_from = [&](Node node) {
    return open_length(lattice_cell(goal) - lattice_cell(node), diagonal_length);
  };
  Node nearest = start;
  std::int64_t left = budget;
  search_.run(no_node, left, [&](Node node) {
    if (left_from(node) < left_from(nearest)) nearest = node;
    // The target itself may be a little in a wall, as the lattice does not follow those.
    left_from(node) < 1.5 ? search_.open.entries.clear() : expand(lines, node, left_from);
    return cost_of_a_node;
  });

  Result result{.reaches = left_from(nearest) < 1.5,
                .target_is_taken = taken_[goal] != 0,
                .spent = budget - left};
  // A step or two nearer is not worth the walk.
  if (result.reaches || left_from(nearest) + 3 < left_from(start))
    result.detour = corners_to(lines, start, nearest);
  return result;
}

}  // namespace veld::nav
