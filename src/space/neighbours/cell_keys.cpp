#include "space/neighbours/cell_layout.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "space/neighbours/cell_keys.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {

static KeySpan cell_keys(CellLayout layout, Members members, std::size_t first, std::size_t end,
                         std::uint32_t* keys) {
  const auto outside = static_cast<float>(layout.cell_count());
  Lanes low = outside;
  Lanes high = 0.0F;
  Lanes count = 0.0F;
  for (std::size_t row = first; row < end; row += lane_count) {
    Lanes key = 0.0F;
    for (int i = 2; i >= 0; --i) {
      const Axis& axis = layout.axes[i];
      if (axis.cells == 1) continue;
      const Lanes place = axis.fold(axis.coordinate(load(&(*members.position)[i][row])));
      key = key * axis.cells + select((to_word(key) & 1U) == 1U, axis.cells - 1 - place, place);
    }
    const Mask member =
        both(both(first_lanes(end - row), !(load(members.index + row) == Members::dead)),
             (load(members.roles + row) & members.role_bits) == members.role_bits);
    store(to_word(select(member, key, outside)), keys + row);
    low = min(low, select(member, key, outside));
    high = max(high, select_or_zero(member, key));
    count = count + select_or_zero(member, 1.0F);
  }
  return {to_word(lowest(low)), to_word(highest(high)), to_word(sum_of_whole(count))};
}

}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace veld {

KeySpan cell_keys(Simd simd, const CellLayout& layout, const Members& members, std::size_t first,
                  std::size_t end, std::uint32_t* keys) {
  return VELD_DISPATCH(simd, cell_keys)(layout, members, first, end, keys);
}

}  // namespace veld
#endif
