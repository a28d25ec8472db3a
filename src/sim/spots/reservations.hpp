#pragma once

#include <cstdint>

#include "base/array.hpp"
#include "space/edges.hpp"

namespace veld {

/// The places that agents hold for the spots of one name, in a hashed grid.
class Reservations {
 public:
  /// Empties it, for up to `count` places. No `apart` that follows is above `widest`.
  void reset(const Space& space, float widest, std::size_t count);
  void add(std::uint32_t holder, Point place, float apart);
  void remove(std::uint32_t holder, Point place);
  /// Whether another's place is nearer than the `apart` of either.
  [[nodiscard]] bool is_taken(std::uint32_t asker, Point place, float apart) const;

 private:
  struct Held {
    Point place{};
    float apart = 0;  // below 0 once it is given up
    std::uint32_t holder = 0;
    std::uint32_t next = 0;  // this and `first_` hold 1 more than a place in `held_`, or else 0
  };

  [[nodiscard]] std::size_t bucket_of(Point place) const;

  Space space_{};
  int across_ = 1;  // the axis of the plan that is not x
  float widest_ = 0;
  Point cells_a_unit_{};
  Array<Held> held_;
  Array<std::uint32_t> first_;
};

}  // namespace veld
