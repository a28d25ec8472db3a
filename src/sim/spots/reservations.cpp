#include "sim/spots/reservations.hpp"

#include <bit>

namespace veld {

void Reservations::reset(const Space& space, float widest, std::size_t count) {
  space_ = space;
  across_ = 3 - up_axis(space);
  widest_ = widest;
  // All that is near a place is then in the cells of the four corners round it.
  const float side = max(2.01F * widest, 1e-3F);
  for (int axis = 0; axis < 3; ++axis) {
    const float size = max(to_point(space.size)[axis], tiny);
    cells_a_unit_[axis] = space.edges == Edges::wrap ? floor(size / side) / size : 1 / side;
  }
  held_.clear();
  held_.reserve(2 * std::bit_ceil(count));
  first_.assign(2 * std::bit_ceil(count), 0);
}

std::size_t Reservations::bucket_of(Point place) const {
  const auto cell = [&](int axis) {
    return static_cast<std::uint32_t>(
        static_cast<std::int64_t>(floor(clamp(place[axis] * cells_a_unit_[axis], -1e15F, 1e15F))));
  };
  return (cell(0) + (cell(across_) * 0x9E3779B1U >> 8U)) & (first_.size() - 1);
}

void Reservations::add(std::uint32_t holder, Point place, float apart) {
  std::uint32_t& first = first_[bucket_of(place)];
  held_.push_back({place, apart, holder, first});
  first = static_cast<std::uint32_t>(held_.size());
}

void Reservations::remove(std::uint32_t holder, Point place) {
  for (std::uint32_t at = first_[bucket_of(place)]; at != 0; at = held_[at - 1].next) {
    if (held_[at - 1].holder == holder) held_[at - 1].apart = -1;
  }
}

bool Reservations::is_taken(std::uint32_t asker, Point place, float apart) const {
  for (unsigned corner = 0; corner < 4; ++corner) {
    Point probe = place;
    probe[0] += (corner & 1U) != 0 ? widest_ : -widest_;
    probe[across_] += (corner & 2U) != 0 ? widest_ : -widest_;
    for (std::uint32_t at = first_[bucket_of(keep_wrapped(probe, space_))]; at != 0;
         at = held_[at - 1].next) {
      const Held& other = held_[at - 1];
      const Point offset = offset_between(place, other.place, space_);
      const float least = max(apart, other.apart);
      if (other.holder != asker && other.apart >= 0 && dot(offset, offset) < least * least)
        return true;
    }
  }
  return false;
}

}  // namespace veld
