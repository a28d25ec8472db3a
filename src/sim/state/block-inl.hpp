// A block, a vector of agents at a time.
#if defined(VELD_BLOCK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VELD_BLOCK_INL
#undef VELD_BLOCK_INL
#else
#define VELD_BLOCK_INL
#endif

#include "sim/state/steering.hpp"
#include "steer/combine.hpp"

#include "base/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace veld::HWY_NAMESPACE {

inline Mask in_state(const Block& block, std::size_t at, std::uint32_t state) {
  return both(first_lanes(block.count - at), load(block.states + at) == state);
}

inline bool is_anyone_in(const Block& block, std::uint32_t state) {
  std::size_t at = 0;
  while (at < block.count && !any(in_state(block, at, state))) at += lane_count;
  return at < block.count;
}

/// Where a behaviour of that state, with these weights, counts.
inline Mask has_weight(const Block& block, std::size_t at, std::uint32_t state, Lanes weights) {
  return both(in_state(block, at, state), weights >= rule::least_weight);
}

template <int N>
inline rule::Demand<Lanes, N> load_demand(const DemandChannels& demand, std::size_t at) {
  return {load<N>(demand.pull, at), load(&demand.weight[at])};
}

template <int N>
inline void store_where(Mask who, rule::Demand<Lanes, N> value, DemandChannels& demand,
                        std::size_t at) {
  store_where(who, value.pull, demand.pull, at);
  store_where(who, value.weight, &demand.weight[at]);
}

}  // namespace veld::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
