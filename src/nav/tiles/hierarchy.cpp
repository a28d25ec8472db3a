#include "nav/tiles/hierarchy.hpp"

#include <cstdlib>
#include <numbers>

namespace veld::nav {
namespace {

constexpr int portals_a_border = Hierarchy::portals_a_cluster / 2;
/// No sum of so many overflows.
constexpr float dearest_cell = 1e28F;

/// The move across the right border, or the lower.
constexpr Tile across(int border) { return compass[static_cast<std::size_t>(border)]; }

Tile cell_on_border(TileRange range, int border, int offset) {
  return border == 0 ? Tile{range.high.x, range.low.y + offset}
                     : Tile{range.low.x + offset, range.high.y};
}

float capped_cost(const Cells& cells, Tile cell) {
  return std::min(cells.costs[cells.node(cell)], dearest_cell);
}

/// The least costs to all the cells of a cluster from several at once. Sweeps to and fro need no
/// heap, and a compiler makes vectors of them.
class ClusterSweep {
 public:
  static constexpr std::size_t sources = 8;
  using Costs = std::array<float, sources>;

  ClusterSweep(const Cells& cells, TileRange range) : cells_(cells), range_(range) {
    Costs unreached;
    unreached.fill(TileMap::wall);
    costs_.fill(unreached);
  }

  Costs& operator[](Tile cell) { return costs_[range_.widened(1).place_of(cell)]; }

  void run() {
    sweep(true);
    for (bool forward = false; sweep(forward);) forward = !forward;
  }

 private:
  /// Returns whether it lowered any.
  bool sweep(bool forward) {
    const int step = forward ? 1 : -1;
    const unsigned behind = forward ? 0b11001100U : 0b00110011U;
    const Tile first = forward ? range_.low : range_.high;
    bool lowered = false;
    for (int row = 0; row < range_.height(); ++row) {
      for (int column = 0; column < range_.width(); ++column)
        lowered = lower(first + Tile{column * step, row * step}, behind) || lowered;
    }
    return lowered;
  }

  bool lower(Tile cell, unsigned ways) {
    ways &= cells_.moves[cells_.node(cell)];
    if (ways == 0) return false;
    const float cost = capped_cost(cells_, cell);
    Costs& own = (*this)[cell];
    Costs least = own;
    for (; ways != 0; ways &= ways - 1) {
      const auto way = static_cast<std::size_t>(std::countr_zero(ways));
      const float move = way < 4 ? cost : cost * std::numbers::sqrt2_v<float>;
      const Costs& other = (*this)[cell + compass[way]];
      for (std::size_t i = 0; i < sources; ++i) {
        const float sum = other[i] + move;
        least[i] = sum < least[i] ? sum : least[i];
      }
    }
    return std::exchange(own, least) != least;
  }

  const Cells& cells_;
  TileRange range_;
  std::array<Costs, (cluster_side + 2) * (cluster_side + 2)> costs_;  // with a rim
};

/// Ways are smoothed, so an edge costs less than its moves, by as much as it would on open ground.
/// Smoothing gains less where costs vary.
float any_angle_share(const Hierarchy::Portal& from, const Hierarchy::Portal& to, bool is_uneven) {
  const double moves = 1 + open_length(to.cell - from.cell, diagonal_length);
  const auto share = static_cast<float>(distance_between(from.point, to.point) / moves);
  return is_uneven ? (1 + share) / 2 : share;
}

float plain_cost_of(const Cells& cells, TileRange range) {
  const float cost = cells.costs[cells.node(range.low)];
  bool alike = cost != TileMap::wall;
  for (int y = range.low.y; y <= range.high.y && alike; ++y) {
    const float* const row = &cells.costs[cells.node({range.low.x, y})];
    alike = std::count(row, row + range.width(), cost) == range.width();
  }
  return alike ? std::min(cost, dearest_cell) : 0;
}

}  // namespace

TileRange Clusters::cells_of(std::uint32_t cluster, const Cells& cells) const {
  const auto number = static_cast<int>(cluster);
  const Tile low{number % columns * cluster_side, number / columns * cluster_side};
  return {low,
          {std::min(low.x + cluster_side, cells.map.width()) - 1,
           std::min(low.y + cluster_side, cells.map.height()) - 1}};
}

bool Hierarchy::pays_on(const Cells& cells) {
  constexpr std::size_t most_tiles_without = 16384;
  return cells.map.costs().size() > most_tiles_without;
}

Hierarchy::Hierarchy(const Cells& cells) : clusters_(Clusters(cells).count()) {
  outdated_.reserve(clusters_.size());
  outdate(cells, {{}, {cells.map.width() - 1, cells.map.height() - 1}});
  refresh(cells);
}

/// A cell on a border may move a portal of the cluster beyond.
void Hierarchy::outdate(const Cells& cells, TileRange changed) {
  Clusters(cells).for_each_in(changed.widened(1), cells, [&](std::uint32_t cluster) {
    if (!std::exchange(clusters_[cluster].is_outdated, true)) outdated_.push_back(cluster);
  });
}

void Hierarchy::refresh(const Cells& cells) {
  for (const std::uint32_t cluster : outdated_) place_portals(cells, cluster);
  for (; !outdated_.empty(); outdated_.pop_back()) {
    join_portals(cells, outdated_.back());
    clusters_[outdated_.back()].is_outdated = false;
  }
}

/// Each opening in each half of a border gets one: where it is cheapest to cross, so that a road
/// has one, and else in its middle.
void Hierarchy::place_portals(const Cells& cells, std::uint32_t cluster) {
  const TileRange range = Clusters(cells).cells_of(cluster, cells);
  auto& offsets = clusters_[cluster].offsets;
  offsets.fill(-1);
  for (int border = 0; border < 2; ++border) {
    const int length = border == 0 ? range.height() : range.width();
    const auto crossing = [&](int offset) {
      const Tile cell = cell_on_border(range, border, offset);
      return static_cast<double>(cells.costs[cells.node(cell)]) +
             cells.costs[cells.node(cells.wrapped(cell + across(border)))];
    };
    for (int first = 0, last = 0; first < length; first = ++last) {
      if (crossing(first) == TileMap::wall) continue;
      while (last + 1 < length && last + 1 != cluster_side / 2 &&
             crossing(last + 1) != TileMap::wall) {
        ++last;
      }
      const auto rank = [&](int offset) {
        return std::pair(crossing(offset), std::abs(2 * offset - first - last));
      };
      int best = first;
      for (int offset = first + 1; offset <= last; ++offset) {
        if (rank(offset) < rank(best)) best = offset;
      }
      const int slot = border * portals_a_border + best / 2;
      offsets[static_cast<std::size_t>(slot)] = static_cast<std::int8_t>(best);
    }
  }
}

void Hierarchy::join_portals(const Cells& cells, std::uint32_t cluster) {
  const TileRange range = Clusters(cells).cells_of(cluster, cells);
  Cluster& own = clusters_[cluster];
  own.plain_cost = plain_cost_of(cells, range);
  if (own.plain_cost > 0) return;
  const Portals portals = portals_of(cells, cluster);
  const std::size_t count = portals.count;
  own.costs.resize(count * count);
  bool is_uneven = false;
  range.for_each([&](Tile cell) { is_uneven = is_uneven || cells.uneven.has(cells.node(cell)); });
  for (std::size_t first = 0; first < count; first += ClusterSweep::sources) {
    const std::span<const Portal> sources =
        portals.all().subspan(first, std::min(count - first, ClusterSweep::sources));
    ClusterSweep sweep(cells, range);
    for (std::size_t i = 0; i < sources.size(); ++i)
      sweep[sources[i].cell][i] = capped_cost(cells, sources[i].cell);
    sweep.run();
    for (std::size_t i = 0; i < sources.size(); ++i) {
      for (std::size_t to = 0; to < count; ++to) {
        const float cost = sweep[portals.items[to].cell][i];
        own.costs[(first + i) * count + to] =
            cost == TileMap::wall
                ? cost
                : cost * any_angle_share(sources[i], portals.items[to], is_uneven);
      }
    }
  }
}

Hierarchy::Portals Hierarchy::portals_of(const Cells& cells, std::uint32_t cluster) const {
  const Clusters layout(cells);
  const TileRange range = layout.cells_of(cluster, cells);
  Portals portals;
  // `back` leads from the right or lower border to the one that the portals are on.
  const auto add = [&](std::uint32_t owner, int border, Tile back, float outward) {
    const Vec3 out = (centre_of(across(border)) - centre_of({})) * outward;
    for (int slot = border * portals_a_border; slot < (border + 1) * portals_a_border; ++slot) {
      const std::int8_t offset = clusters_[owner].offsets[static_cast<std::size_t>(slot)];
      if (offset < 0) continue;
      const Tile cell = cell_on_border(range, border, offset) - back;
      portals.items[portals.count++] = {owner * portals_a_cluster + static_cast<Node>(slot), cell,
                                        centre_of(cell) + out};
    }
  };
  for (int border = 0; border < 2; ++border) {
    add(cluster, border, {}, 0.5F);
    const Tile before = cells.wrapped(range.low - across(border));
    const Tile back = border == 0 ? Tile{range.width() - 1, 0} : Tile{0, range.height() - 1};
    if (cells.map.contains(before)) add(layout.at(before), border, back, -0.5F);
  }
  return portals;
}

Hierarchy::Costs Hierarchy::costs_from(std::uint32_t cluster, const Portals& portals,
                                       std::size_t from) const {
  const Cluster& own = clusters_[cluster];
  Costs costs{};
  for (std::size_t to = 0; to < portals.count; ++to) {
    const double length = distance_between(portals.items[from].point, portals.items[to].point);
    costs[to] = own.plain_cost > 0 ? own.plain_cost * static_cast<float>(length)
                                   : own.costs[from * portals.count + to];
  }
  return costs;
}

Hierarchy::Costs Hierarchy::costs_from(const Cells& cells, const Portals& portals, Tile from) {
  const Clusters layout(cells);
  ClusterSweep sweep(cells, layout.cells_of(layout.at(from), cells));
  sweep[from][0] = 0;
  sweep.run();
  Costs costs{};
  for (std::size_t to = 0; to < portals.count; ++to) costs[to] = sweep[portals.items[to].cell][0];
  return costs;
}

Tile Hierarchy::cell_near(const Cells& cells, Node portal) {
  const TileRange range = Clusters(cells).cells_of(portal / portals_a_cluster, cells);
  const auto slot = static_cast<int>(portal % portals_a_cluster);
  const Tile cell = cell_on_border(range, slot / portals_a_border, slot % portals_a_border * 2);
  return {std::min(cell.x, range.high.x), std::min(cell.y, range.high.y)};
}

std::uint32_t Hierarchy::cluster_beyond(const Cells& cells, Node portal) {
  const int border = static_cast<int>(portal % portals_a_cluster) / portals_a_border;
  const Tile cell = cells.wrapped(cell_near(cells, portal) + across(border));
  return cells.map.contains(cell) ? Clusters(cells).at(cell) : portal / portals_a_cluster;
}

}  // namespace veld::nav
