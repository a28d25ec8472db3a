#pragma once

#include <cstdint>
#include <span>

#include "base/array.hpp"
#include "sim/index/role_index.hpp"
#include "sim/state/herd.hpp"
#include "steer/formation.hpp"

namespace veld {

namespace behaviours {
struct Formation;
}  // namespace behaviours

/// Gives out the slots of formations. All who take one shape round one leader share them, of
/// whatever species. A member chose its leader in the last step, and finds its slot on its
/// blackboard.
class FormationSlots {
 public:
  void update(const CompiledScene& scene, std::span<Herd> herds, const RoleIndex& roles);

 private:
  struct Member {
    std::uint32_t formation;  // its leader and its shape
    std::uint32_t order;
    const behaviours::Formation* behaviour;
    const RoleSummary::Player* leader;
    Herd* herd;
    std::size_t row;

    /// For a `LeaderKey`.
    [[nodiscard]] float& kept(std::uint32_t key) const;
  };
  struct Tally {
    std::uint32_t members = 0;
    bool changed = false;
  };

  void add_members(const behaviours::Formation& behaviour, const CompiledSpecies& species,
                   std::uint32_t state, Herd& herd, const RoleSummary& leaders);
  void assign(std::span<const Member> members, const Space& space);

  Array<Member> members_;
  Array<Tally> tallies_;  // for each formation that there could be; clear but for `members_`
  Array<rule::SlotRequest> requests_;
};

}  // namespace veld
