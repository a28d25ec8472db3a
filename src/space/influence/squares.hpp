#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "base/array.hpp"
#include "base/vec.hpp"
#include "space/terrain.hpp"

namespace veld {

/// How a grid of values lies on the ground.
struct SquareLayout {
  std::array<int, 2> axes{0, 1};
  std::array<std::uint32_t, 2> cells{1, 1};
  std::array<float, 2> cell{1, 1};
  bool wraps = false;
};

/// The squares of a grid of values, among the walls of a map. A square with no wall has one value.
/// One that holds both walls and open tiles is **cut**, and has a value for each **part**: tiles
/// that join side by side within it. A **slot** is where a value is kept. The first slots are the
/// squares' own, in rows along x, and those of the parts follow.
class Squares {
 public:
  static constexpr std::uint32_t none = 0xFFFFFFFF;

  /// A stretch of tiles or of squares along one axis.
  struct Stretch {
    int first = 0;
    int last = 0;

    [[nodiscard]] int size() const { return last - first + 1; }
  };

  struct Cut {
    struct Member {
      std::uint32_t part = none;  // none in a wall
      std::uint32_t parent = 0;   // its neighbour in a tree that spans the part
    };

    Array<Member> tiles{};         // all that the square overlaps, in rows
    Array<std::uint32_t> slots{};  // one for each part
    bool has_walls = false;
  };
  using Cuts =
      std::map<std::size_t, Cut, std::less<>, ScopedAllocator<std::pair<const std::size_t, Cut>>>;

  /// A length of the side of a square that is open on both sides.
  struct Opening {
    std::uint32_t slot = none;
    std::uint32_t beyond = none;
    int axis = 0;
    int way = 1;
    float share = 0;  // of the side
    Stretch tiles{};  // along the side
  };

  Squares(const SquareLayout& layout, const TileMap* map);

  [[nodiscard]] std::size_t count() const {
    return std::size_t{layout_.cells[0]} * layout_.cells[1];
  }
  /// For each slot, 1 if it is in use and else 0. That of a cut square is not.
  [[nodiscard]] std::span<float> open() { return open_; }
  [[nodiscard]] std::span<const float> open() const { return open_; }
  /// False if no square overlaps two tiles.
  [[nodiscard]] bool can_be_cut() const { return can_be_cut_; }
  [[nodiscard]] const Cuts& cuts() const { return cuts_; }

  /// The place one further along an axis, or the same one at an edge that does not wrap.
  [[nodiscard]] std::size_t beside(std::size_t place, int axis, int way) const {
    const std::size_t last = layout_.cells[axis] - 1;
    if (place != (way < 0 ? 0 : last)) return place + way;
    return layout_.wraps ? last - place : place;
  }
  [[nodiscard]] std::size_t neighbour(std::size_t square, int axis, int way) const;
  [[nodiscard]] bool is_near_cut(std::size_t square) const;

  struct Spot {
    std::size_t square = 0;
    std::size_t slot = 0;
  };
  /// Nothing outside the world, and in a wall.
  [[nodiscard]] std::optional<Spot> spot_at(Point point) const;
  [[nodiscard]] Point centre(std::size_t square) const;
  /// Some point in a part of a cut square.
  [[nodiscard]] Point point_in(std::size_t square, std::uint32_t part) const;

  // The rest is for a grid on a map.

  template <class Visit>
  void for_each_square_on(Tile tile, const Visit& visit) const {
    const Stretch columns = squares_on(tile.x, 0);
    const Stretch rows = squares_on(tile.y, 1);
    for (int row = rows.first; row <= rows.last; ++row) {
      for (int column = columns.first; column <= columns.last; ++column)
        visit(static_cast<std::size_t>(row) * layout_.cells[0] + column);
    }
  }
  /// The slot of each tile that a square overlaps, or none.
  [[nodiscard]] Array<std::uint32_t> slots_of_tiles(std::size_t square) const;
  /// Finds a square's parts. They have no slots until they are adopted.
  [[nodiscard]] Cut cut(std::size_t square, const TileMap& map) const;
  void adopt(std::size_t square, Cut cut);

  /// Calls `visit` with those of one side of a square.
  template <class Visit>
  void for_each_opening(std::size_t square, int axis, int way, const Visit& visit) const {
    for (int from = 0; const auto opening = first_opening(square, axis, way, from);) {
      visit(*opening);
      from = opening->tiles.last + 1;
    }
  }
  /// Each opening into a cut square once, in an order that follows from the map alone.
  [[nodiscard]] std::span<const Opening> openings();
  /// The direction from a point of a square to one of its openings, round the walls between them.
  [[nodiscard]] Point way_to(const Opening& opening, std::size_t square, Point point) const;

 private:
  /// The tiles that a square overlaps.
  struct Overlap {
    std::array<Stretch, 2> along{};

    [[nodiscard]] std::uint32_t size() const { return along[0].size() * along[1].size(); }
    [[nodiscard]] bool has(Tile tile) const;
    [[nodiscard]] std::uint32_t number_of(Tile tile) const;
    [[nodiscard]] Tile tile(std::uint32_t number) const;
  };

  [[nodiscard]] Stretch squares_on(int tile, int axis) const;
  [[nodiscard]] Overlap overlap_of(std::size_t square) const;
  [[nodiscard]] const Cut* cut_of(std::size_t square) const;
  [[nodiscard]] std::uint32_t slot_of(std::size_t square, Tile tile) const;
  /// `from` is the first tile along the side to look at.
  [[nodiscard]] std::optional<Opening> first_opening(std::size_t square, int axis, int way,
                                                     int from) const;
  [[nodiscard]] Tile tile_under(Point point) const;
  /// The middle of as much of a tile as is in a square.
  [[nodiscard]] Point middle_of(Tile tile, std::size_t square) const;

  SquareLayout layout_;
  std::array<int, 2> map_size_{};
  bool can_be_cut_ = false;
  Array<float> open_;
  Cuts cuts_;
  Array<std::uint32_t> free_slots_;
  Array<Opening> openings_;
  bool openings_are_stale_ = true;
};

}  // namespace veld
