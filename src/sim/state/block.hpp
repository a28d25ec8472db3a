// The phases of a step run over a block of agents at a time, while it is in the cache.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>

#include "base/dispatch.hpp"
#include "sim/state/herd.hpp"
#include "sim/state/observer.hpp"
#include "space/edges.hpp"

namespace veld {

inline constexpr std::size_t block_size = 256;

inline constexpr std::uint32_t no_state = 0xFFFFFFFF;

/// A number for each agent of a block.
struct alignas(64) Channel : std::array<float, block_size> {};
using VecChannel = std::array<Channel, 3>;

/// Some rows of one herd. They are all of the world that a phase may write.
struct Block {
  const CompiledSettings& settings;
  const CompiledSpecies& species;
  Herd& herd;
  std::uint32_t herd_number;
  std::size_t first;
  std::size_t count;
  std::uint64_t step;
  Simd simd;
  // These three may differ in each pass of steering and motion.
  const CompiledBody& body;
  const void* body_settings;
  const std::uint32_t* states;  // that steer its agents, from its first row on; `no_state` for
                                // those who sit the pass out
  Observer* observer = nullptr;
  std::uint32_t steps = 1;  // that their move stands for: more if they are far from every camera
  std::uint32_t level_number = herd_number;  // among the navigator's, for this pass

  /// The seconds that their move takes. Use it in place of the world's `step_seconds`.
  [[nodiscard]] float dt() const { return settings.step_seconds() * to_real(steps); }
  /// The steps since an agent last sensed and decided. What counts steps there adds this.
  [[nodiscard]] float elapsed(std::size_t at) const {
    return species.detail ? 1 + blackboard(species.detail->key + skipped_key)[at] : 1;
  }
  [[nodiscard]] int up() const { return up_axis(settings.space); }
  /// The axis that its agents cannot move along, or 0 if there is none.
  [[nodiscard]] int level_axis() const { return body.walks ? up() : 0; }
  [[nodiscard]] bool on_mesh() const { return species.spot_key && body.walks; }
  /// The column of a key, from the block's first row on.
  [[nodiscard]] float* blackboard(std::uint32_t key) const { return &herd.blackboard[key][first]; }
  [[nodiscard]] Point position(std::size_t at) const { return herd.get(herd.position, first + at); }

  template <class Hook, class... Arguments>
  void notify(Hook hook, const Arguments&... arguments) const {
    if (observer != nullptr) (observer->*hook)(arguments...);
  }
};

/// Orders signals or actions in a way that does not depend on which thread made them.
template <class Item>
bool in_row_order(const Item& a, const Item& b) {
  return std::tie(a.herd, a.row, a.order) < std::tie(b.herd, b.row, b.order);
}

inline Point get(const VecChannel& channel, std::size_t at, int dimensions) {
  return {{channel[0][at], channel[1][at], dimensions == 3 ? channel[2][at] : 0}};
}

inline void set(VecChannel& channel, std::size_t at, Point value) {
  for (int axis = 0; axis < 3; ++axis) channel[axis][at] = value[axis];
}

/// A behaviour's `at`, for one agent. `live_at` has its values, if it is a formula.
inline Point point_of(const CompiledBehaviour& behaviour, const VecChannel& live_at, std::size_t at,
                      const Space& space) {
  if (behaviour.live_at.empty()) return behaviour.at;
  return keep_wrapped(get(live_at, at, space.dimensions), space);
}

/// Whether a sense looks in this step, rather than remembers.
inline bool looks(const CompiledSense& sense, const Herd& herd, std::uint64_t step) {
  return sense.needs.sums() && (step % sense.every == 0 || step == herd.redefined_at ||
                                (sense.look_timestamp && herd.some_catch_up));
}

}  // namespace veld
