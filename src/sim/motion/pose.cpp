// Keeps what a pose is made from: the smoothed heading, and the lean.
#include "sim/motion/motion.hpp"
#include "steer/flight.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sim/motion/pose.cpp"
#include <hwy/foreach_target.h>

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {
namespace {

template <int N>
void pose(const Block& block, std::uint32_t key) {
  const CompiledBody& body = block.body;
  const std::span facings = std::span(block.herd.blackboard).subspan(key);
  for (std::size_t at = 0; at < block.count; at += lane_count) {
    const std::size_t row = block.first + at;
    const Vecs<N> heading = load<N>(block.herd.heading, row);
    const Vecs<N> facing = load<N>(facings, row);
    const rule::Orientation<Lanes, N> last{select(dot(facing, facing) > 0.0F, facing, heading),
                                           load(block.blackboard(key + N) + at)};
    const auto next = rule::carry(last, heading, length(load<N>(block.herd.velocity, row)),
                                  body.smoothing, body.most_lean, block.dt(), block.up());
    store(next.facing, facings, row);
    store(next.lean, block.blackboard(key + N) + at);
  }
}

}  // namespace
}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void veld::phase::pose(const Block& block) {
  if (const auto key = block.species.orientation_key) VELD_DISPATCH_FOR(block, pose)(block, *key);
}
#endif
