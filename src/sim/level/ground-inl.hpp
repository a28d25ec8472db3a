// The ground under a vector of agents.
#if defined(VELD_GROUND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VELD_GROUND_INL
#undef VELD_GROUND_INL
#else
#define VELD_GROUND_INL
#endif

#include "space/ground.hpp"

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {

/// The game's own terrain is asked only for the lanes that are `needed`.
inline Lanes ground_under(const Ground& ground, Vecs<3> point, Mask needed) {
  if (!ground.query)
    return ground.field.columns > 0 ? height_on(ground.field, ground.space, point) : 0.0F;
  const std::array<std::array<float, lane_count>, 3> parts = {each_of(point[0]), each_of(point[1]),
                                                              each_of(point[2])};
  std::array<float, lane_count> heights{};
  for_each_lane(needed, [&](std::size_t lane) {
    heights[lane] = ground.height({{parts[0][lane], parts[1][lane], parts[2][lane]}});
  });
  return load(heights.data());
}

}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
