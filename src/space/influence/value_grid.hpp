#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/archive.hpp"
#include "base/array.hpp"
#include "base/compensated.hpp"
#include "base/vec.hpp"
#include "space/influence/squares.hpp"

namespace veld {

class Jobs;

/// How a grid lies on the ground, and what one step does to it.
struct GridPlan {
  std::string_view name{};
  SquareLayout layout{};
  float start = 0;
  std::uint32_t passes = 0;
  std::array<float, 2> spread{};  // the share of the difference from a neighbour, in one pass
  float kept = 1;
  float faded = 0;  // 1 less `kept`, with all its digits
  float regrowth = 0;
  float most = 0;
};

/// A number for each square of the ground, which spreads, fades and regrows. Nothing passes through
/// the walls of a map.
class ValueGrid {
 public:
  ValueGrid(const GridPlan& plan, const TileMap* map);

  /// Call it after the tile has changed.
  void update_tile(Tile tile, const TileMap& map);
  void step(Jobs& jobs);

  /// 0 outside the world, and in a wall.
  [[nodiscard]] float value_at(Point point) const;
  /// The rise for each unit along the world's axes, between the squares round a point.
  [[nodiscard]] Point slope_at(Point point) const;
  /// The same, counting only the squares that are higher, or with a `sign` of -1 lower. So it is
  /// zero on a peak, and never leads into a wall.
  [[nodiscard]] Point way_up(Point point, float sign) const;
  void add(Point point, float amount);

  /// All who take from the grid in a step `ask` first, then `take`, and then it is `settled`.
  /// Where a square holds less than was asked, each gets the same share.
  void ask(Point point, float amount);
  [[nodiscard]] float take(Point point, float asked) const;
  void settle();

  [[nodiscard]] const GridPlan& plan() const { return plan_; }
  /// In rows along x. That of a cut square is the sum of its parts.
  [[nodiscard]] std::span<const float> values() const {
    return std::span(values_).first(squares_.count());
  }

  /// Gives each open square the value that another grid has at its centre.
  void take_over(const ValueGrid& other);

  // An archive is read in this order, with the map's changes in the middle.
  void transfer(Archive& archive);
  /// As `update_tile`, but it leaves the values to be read.
  void restore_tile(Tile tile, const TileMap& map);
  void transfer_parts(Archive& archive);
  /// For an archive that has no parts: the one at a cut square's centre gets its value.
  void restore_without_parts();

 private:
  /// Makes room for so many slots.
  void fit(std::size_t slots);
  void keep_remainders();
  [[nodiscard]] Compensated get(std::size_t slot) const {
    return {values_[slot], has_remainders_ ? remainders_[slot] : 0};
  }
  void set(std::size_t slot, Compensated sum) {
    values_[slot] = sum.value;
    if (has_remainders_) remainders_[slot] = sum.remainder;
  }
  void add_up_parts(std::size_t square);
  void add_up_parts();
  void recut(std::size_t square, const TileMap& map);
  void share_out(std::size_t square, const TileMap& map);
  /// How much higher it is beyond one side of a square; 0 if that is closed.
  [[nodiscard]] float rise(Squares::Spot spot, int axis, int way) const;
  [[nodiscard]] Point way_up_among_walls(Squares::Spot spot, Point point, float sign) const;
  void spread_row(std::size_t row);
  void spread(Jobs& jobs, std::size_t tasks);
  /// False if a square's regrowth is too small for what it now holds.
  [[nodiscard]] bool fade_and_regrow(std::size_t first, std::size_t end);
  void fade_and_regrow_with_remainders(std::size_t first, std::size_t end);

  GridPlan plan_;
  Squares squares_;
  // These have a number for each slot.
  Array<float> values_;
  Array<float> next_;
  Array<float> asked_;
  Array<float> remainders_;  // once some change has been too small for its square
  bool has_remainders_ = false;
  Array<Squares::Spot> asked_of_;
};

}  // namespace veld
