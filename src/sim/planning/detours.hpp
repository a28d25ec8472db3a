#pragma once

#include <span>

#include "nav/detour.hpp"
#include "sim/planning/planner.hpp"
#include "sim/state/id_pool.hpp"

namespace veld {

class Navigator;
struct Walker;

/// Finds detours for the agents that are held up by those who stand, or by an obstacle.
class Detours {
 public:
  void clear() {
    requests_.clear();
    requests_.reserve(64);  // the first jam may come long after the world is warm
  }
  void add_request(Address address) { requests_.push_back(address); }
  [[nodiscard]] bool busy() const { return !requests_.empty(); }
  /// Returns the nodes that it spent. Those that it does not come to ask again.
  std::int64_t work(const CompiledScene& scene, std::span<Herd> herds, Navigator& navigator,
                    const Occlusion& occlusion, std::int64_t budget);

 private:
  /// Returns how many agents it went through.
  std::size_t find_those_who_stand(const Walker& walker);
  std::int64_t go_round(const Walker& walker, std::int64_t budget);

  Array<Address> requests_;
  Array<nav::Disc> discs_;
};

}  // namespace veld
