// The nearest few that a sense has listed, for a vector of agents.
#if defined(VELD_FEW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VELD_FEW_INL
#undef VELD_FEW_INL
#else
#define VELD_FEW_INL
#endif

#include <array>
#include <cstring>

#include "sim/state/percepts.hpp"
#include "steer/other.hpp"

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {

template <int N>
class NearestNeighbours {
 public:
  /// Copying whole records and then turning them is far quicker than a gather for each field.
  NearestNeighbours(const Block& block, const NeighbourList& list, std::size_t at)
      : block_(block),
        position_(load<N>(block.herd.position, block.first + at)),
        headroom_(block.on_mesh() ? block.body.height : 0) {
    found_ = load(&list.count[at]);
    size_ = to_word(highest(found_));
    const Neighbour* const neighbours = list.grid->neighbours().data();
    const Traits* const traits = list.grid->traits();
    for (std::size_t slot = 0; slot < size_; ++slot) {
      const std::uint32_t* const places = &list.places[slot][at];
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const auto* const record = reinterpret_cast<const std::byte*>(&neighbours[places[lane]]);
        std::memcpy(&records_[slot][0][4 * lane], record, quarter_line);
        std::memcpy(&records_[slot][1][4 * lane], record + quarter_line, quarter_line);
        std::memcpy(&records_[slot][2][4 * lane], &traits[places[lane]], quarter_line);
      }
    }
  }

  /// The most that any of the agents has.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// The nearest is first.
  [[nodiscard]] VELD_INLINE rule::Other<Lanes, N> operator[](std::size_t slot) const {
    const Vecs<4> place = fields(slot, 0);
    const Vecs<4> motion = fields(slot, 1);
    const Vecs<4> traits = fields(slot, 2);
    Vecs<N> position{};
    Vecs<N> velocity{};
    for (int axis = 0; axis < N; ++axis) {
      position[axis] = place[axis];
      velocity[axis] = motion[axis];
    }
    return {offset_between(position_, position, block_.settings.space),
            velocity,
            traits[0],
            traits[1],
            traits[2],
            place[3],
            found_ > static_cast<float>(slot)};
  }

  /// The same, as it is in the agent's way: a walker heeds nobody overhead, and sees the rest
  /// level.
  [[nodiscard]] rule::Other<Lanes, N> met(std::size_t slot) const {
    rule::Other<Lanes, N> other = (*this)[slot];
    if (N == 2 || !block_.body.walks) return other;
    const Vecs<N> flat = level(other.offset, block_.up());
    // Only a navmesh has floors. Elsewhere, another is on the same ground however far up the slope.
    const Lanes radii = other.radius + block_.body.radius;
    const Lanes headroom = headroom_ > 0 ? Lanes(headroom_) : max(length(flat), radii);
    other.exists = both(other.exists, length(other.offset - flat) <= headroom);
    other.offset = flat;
    other.velocity = level(other.velocity, block_.up());
    return other;
  }

 private:
  static constexpr std::size_t quarter_line = 4 * sizeof(float);
  static_assert(sizeof(Neighbour) == 2 * quarter_line && sizeof(Traits) == quarter_line);

  [[nodiscard]] VELD_INLINE Vecs<4> fields(std::size_t slot, std::size_t part) const {
    Vecs<4> four{};
    hn::LoadInterleaved4(floats, records_[slot][part].data(), four[0].raw, four[1].raw, four[2].raw,
                         four[3].raw);
    return four;
  }

  const Block& block_;
  Vecs<N> position_;
  float headroom_;  // within which another is on its own floor
  Lanes found_;
  std::size_t size_;
  alignas(64) std::array<std::array<std::array<float, 4 * lane_count>, 3>, max_nearest> records_;
};

}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
