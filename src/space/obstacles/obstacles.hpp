#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/archive.hpp"
#include "base/array.hpp"
#include "space/obstacles/convex_shape.hpp"
#include "space/obstacles/piece_tree.hpp"
#include "veld/space.hpp"

namespace veld {

template <>
inline constexpr bool is_packed<ObstacleId> = true;
template <>
inline constexpr bool is_packed<Bounds> = true;

void transfer(Archive& archive, Shape& shape);
[[nodiscard]] bool is_same(const Shape& a, const Shape& b);

/// A world's obstacles, and their index. Those that stand still are in one tree, and the new and
/// the moving in a second, so that a change does not rebuild the first.
class Obstacles {
 public:
  /// What a search works in.
  struct Found {
    Array<Piece> pieces;
    ConvexShape figure;
  };

  ObstacleId add(Shape shape, Point velocity = {});
  /// Makes room for `more`, so that adding them cannot fail unless they have a velocity.
  void reserve(std::size_t more);
  // These take the id of one that it `has`.
  void remove(ObstacleId id);
  void move(ObstacleId id, Point position);
  void turn(ObstacleId id, float degrees);
  void replace(ObstacleId id, Shape shape, Point velocity);
  [[nodiscard]] Point velocity(ObstacleId id) const;

  [[nodiscard]] bool has(ObstacleId id) const;
  [[nodiscard]] bool empty() const { return shapes_.empty(); }
  [[nodiscard]] std::span<const Shape> shapes() const { return shapes_; }
  [[nodiscard]] std::span<const ObstacleId> ids() const { return ids_; }

  /// Whether it has no velocity, and has not been moved or turned lately.
  [[nodiscard]] bool stands_still(ObstacleId id) const;
  /// Those that stand still are the same for as long as this is. It is not stored.
  [[nodiscard]] std::uint64_t still_version() const { return still_version_; }

  /// Brings the index up to date. Searches need this after any change.
  void refresh(const Space& space);
  /// Has the next refresh build it anew, as it must for another space.
  void forget_index();
  /// Works out how far each moves in the first of `steps` of `dt`, and refreshes.
  void begin_step(const Space& space, float dt, int steps);
  void end_step();

  /// Lists the pieces that meet a box, in an order that depends on no index. One that is across a
  /// wrapped edge is placed on the box's side of it.
  void find(const Bounds& box, Found& found) const;
  /// The move that takes a point out of the obstacle it is deepest in, to `radius` from it.
  /// Nothing if it is over `slack` from them all. With `flat`, the move is level.
  [[nodiscard]] std::optional<Point> way_out(Point point, float radius, float slack, bool flat,
                                             Found& found) const;

  /// Whether one may have come to lie on any agent since the last step, or on one at a point.
  [[nodiscard]] bool may_cover() const { return disturbed_.has_value(); }
  [[nodiscard]] bool may_cover(Point point) const;
  /// The farthest that one moves in this step.
  [[nodiscard]] float longest_shift() const { return longest_shift_; }
  /// About how far apart their pieces are; infinite if they are few.
  [[nodiscard]] float spacing() const { return spacing_; }

  /// Reading keeps as much of the index as still holds.
  void transfer(Archive& archive);
  /// What earlier versions lack.
  void transfer_motion(Archive& archive);

 private:
  /// An obstacle of the second tree.
  struct DynamicObstacle {
    ObstacleId id{};
    std::vector<Vec3> outline{};  // from its first point, so that moving does not deform it
    Point velocity{};
    std::optional<Point> goal{};
    Point shift{};
    Point remainder{};   // what rounding has left out of its position
    float restless = 0;  // the seconds until it counts as standing still again

    [[nodiscard]] bool stands_still() const {
      return restless == 0 && velocity.parts == Point{}.parts;
    }

    friend void transfer(Archive& archive, DynamicObstacle& dynamic) {
      archive(dynamic.id, dynamic.outline, dynamic.velocity, dynamic.goal);
      if (!archive.reads()) return;
      dynamic.shift = dynamic.remainder = {};
      dynamic.restless = 0;
    }
  };

  [[nodiscard]] std::size_t place_of(ObstacleId id) const;
  DynamicObstacle& make_dynamic(ObstacleId id);
  void build_nodes(PieceTree& tree, std::size_t place, Point shift);
  void outdate(ObstacleId id);
  void disturb(DynamicObstacle& dynamic);
  void rebuild_fixed();
  [[nodiscard]] bool has_many_pieces();
  [[nodiscard]] bool is_dynamic(ObstacleId id) const;
  void check(const Archive& archive) const;
  void collect(const Bounds& box, Array<Piece>& pieces) const;

  Space space_;
  std::uint32_t next_id_ = 0;
  Array<ObstacleId> ids_;  // this and the next two lists of ids are in order
  std::vector<Shape> shapes_;
  Array<DynamicObstacle> dynamic_;
  Array<ObstacleId> outdated_;     // in the first tree
  std::uint32_t fixed_below_ = 0;  // no id from here on is in the first tree

  PieceTree fixed_tree_;
  PieceTree dynamic_tree_;
  ConvexShape figure_;
  Shape read_shape_;  // these two serve `transfer`
  Array<ObstacleId> to_be_dynamic_;
  std::uint64_t still_version_ = 0;
  bool stale_ = false;
  std::optional<Bounds> disturbed_;
  Array<ObstacleId> changed_;  // since the last refresh
  float longest_shift_ = 0;
  float spacing_ = infinity;
};

}  // namespace veld
