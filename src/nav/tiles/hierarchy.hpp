// A coarse graph over a grid, as in HPA*. The cells are cut into square clusters. Its nodes are
// portals across their borders, and its edges the cheapest ways between those within a cluster.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/array.hpp"
#include "nav/tiles/cells.hpp"

namespace veld::nav {

inline constexpr int cluster_side = 16;

/// How the clusters lie on a map. They are numbered row by row.
struct Clusters {
  explicit Clusters(const Cells& cells)
      : columns((cells.map.width() + cluster_side - 1) / cluster_side),
        rows((cells.map.height() + cluster_side - 1) / cluster_side) {}

  int columns;
  int rows;

  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(columns * rows); }
  /// For a cell on the map.
  [[nodiscard]] std::uint32_t at(Tile cell) const {
    return static_cast<std::uint32_t>(cell.y / cluster_side * columns + cell.x / cluster_side);
  }
  [[nodiscard]] TileRange cells_of(std::uint32_t cluster, const Cells& cells) const;

  /// Visits each that meets a range, perhaps more than once. The range may reach beyond the map.
  template <class Visit>
  void for_each_in(TileRange range, const Cells& cells, const Visit& visit) const {
    const auto next = [](int place, int wrapped, int size) {
      if (wrapped < 0) return 0;
      if (wrapped >= size) return farthest_tile * 2;
      return place + std::min(cluster_side - wrapped % cluster_side, size - wrapped);
    };
    for (int y = range.low.y; y <= range.high.y;) {
      for (int x = range.low.x; x <= range.high.x;) {
        const Tile cell = cells.wrapped({x, y});
        if (cells.map.contains(cell)) visit(at(cell));
        x = next(x, cell.x, cells.map.width());
      }
      y = next(y, cells.wrapped({0, y}).y, cells.map.height());
    }
  }
};

/// It follows from the cells alone, whatever changes led to them.
class Hierarchy {
 public:
  /// A cluster numbers the portals on its right and lower borders, by where they are.
  static constexpr std::uint32_t portals_a_cluster = cluster_side;

  struct Portal {
    Node node = no_node;
    Tile cell{};   // on this side
    Vec3 point{};  // on the border
  };
  struct Portals {
    std::array<Portal, 2 * portals_a_cluster> items;
    std::size_t count = 0;

    [[nodiscard]] std::span<const Portal> all() const { return std::span(items).first(count); }
  };
  /// A cost for each of a cluster's portals.
  using Costs = std::array<float, 2 * portals_a_cluster>;

  /// A map that one step's budget covers is better off without.
  [[nodiscard]] static bool pays_on(const Cells& cells);

  explicit Hierarchy(const Cells& cells);

  /// Notes that the costs of these cells have changed. It allocates nothing.
  void outdate(const Cells& cells, TileRange changed);
  /// Works the clusters round those changes out again. The rest needs this first.
  void refresh(const Cells& cells);

  [[nodiscard]] Portals portals_of(const Cells& cells, std::uint32_t cluster) const;
  /// From one of them to each.
  [[nodiscard]] Costs costs_from(std::uint32_t cluster, const Portals& portals,
                                 std::size_t from) const;
  /// The same from any cell of the cluster, which takes as long as working it out.
  [[nodiscard]] static Costs costs_from(const Cells& cells, const Portals& portals, Tile from);

  /// A cell within one of where a portal is, or would be.
  [[nodiscard]] static Tile cell_near(const Cells& cells, Node portal);
  /// The cluster beyond one that numbers it. That is the same one at the edge of the map.
  [[nodiscard]] static std::uint32_t cluster_beyond(const Cells& cells, Node portal);

 private:
  struct Cluster {
    std::array<std::int8_t, portals_a_cluster> offsets{};  // along the border; -1 for no portal
    float plain_cost = 0;  // of all its cells, if they are open and alike; or else 0
    bool is_outdated = false;
    Array<float> costs;  // between each two portals, unless it is plain
  };

  void place_portals(const Cells& cells, std::uint32_t cluster);
  void join_portals(const Cells& cells, std::uint32_t cluster);

  Array<Cluster> clusters_;
  Array<std::uint32_t> outdated_;
};

}  // namespace veld::nav
