// Finds the pieces of obstacles that a vector of agents may meet.
#if defined(VELD_PIECES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VELD_PIECES_INL
#undef VELD_PIECES_INL
#else
#define VELD_PIECES_INL
#endif

#include <span>

#include "sim/level/surroundings.hpp"

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {

/// Goes through some lanes in groups that stand close together, with one search for each group:
/// `for (NearPieces<N> near(...); near.next();)`. A lane gets all the pieces within its reach and
/// perhaps more, so a rule must give the same bits whatever lies beyond that.
template <int N>
class NearPieces {
 public:
  /// With a `wall_radius`, walls are pieces too, for a ball of that radius.
  NearPieces(const Block& block, const Surroundings& around, Vecs<N> position, Lanes reach,
             Mask lanes, std::optional<float> wall_radius = {})
      : block_(block),
        around_(around),
        position_(position),
        reach_(reach + length(position) * 0x1p-17F),
        waiting_(lanes),
        group_(lanes),
        wall_radius_(block.settings.has_walls() || block.on_mesh() ? wall_radius : std::nullopt) {}

  /// Skips a group that has no pieces near it.
  bool next() {
    if (around_.obstacles.empty() && !wall_radius_) return false;
    while (any(waiting_)) {
      search();
      if (!pieces().empty()) return true;
    }
    return false;
  }

  [[nodiscard]] Mask group() const { return group_; }
  [[nodiscard]] std::span<const Piece> pieces() const { return around_.found.pieces; }

 private:
  HWY_NOINLINE void search() {
    const std::size_t leader = first_true(waiting_);
    const bool among_walls = wall_radius_ && block_.settings.walls_in(block_.body);
    const float close =
        each_of(reach_)[leader] + (among_walls ? 4 : 2 * around_.obstacles.spacing());
    group_ = waiting_;
    for (int axis = 0; axis < N; ++axis) {
      const Lanes apart = abs(position_[axis] - each_of(position_[axis])[leader]);
      group_ = both(group_, !(apart > close));
    }
    waiting_ = both(waiting_, !group_);

    Bounds box;
    for (int axis = 0; axis < N; ++axis) {
      box.low[axis] = lowest(select(group_, position_[axis] - reach_, infinity));
      box.high[axis] = highest(select(group_, position_[axis] + reach_, -infinity));
    }
    around_.obstacles.find(box, around_.found);
    if (wall_radius_) around_.level.add_walls(box, *wall_radius_, around_.found.pieces);
  }

  const Block& block_;
  const Surroundings& around_;
  Vecs<N> position_;
  Lanes reach_;
  Mask waiting_;
  Mask group_;
  std::optional<float> wall_radius_;
};

}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
