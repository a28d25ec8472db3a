#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/claims/agent_claim.hpp"
#include "sim/state/id_pool.hpp"

namespace veld {

/// Who holds which places as a step begins. It is counted anew from the agents in every step.
class ClaimTable {
  struct Tally {
    std::uint32_t held = 0;
    std::uint32_t waiting = 0;
  };
  struct Pool {
    std::string_view name;
    bool is_offered = false;
    Array<std::uint32_t> places_by_herd{};  // of the target; if states give the number, the most
    Array<Tally> by_index{};
  };

 public:
  /// One pool, as the states of one claim see it. Each call takes the index of a living target.
  class Places {
   public:
    Places(const Pool& pool, const CompiledClaim& claim, const IdPool& ids)
        : pool_(pool), claim_(claim), ids_(ids) {}

    [[nodiscard]] std::uint32_t at(std::uint32_t target) const {
      return claim_.places ? *claim_.places : pool_.places_by_herd[ids_[target].herd];
    }
    [[nodiscard]] bool has_vacancy(std::uint32_t target) const {
      return pool_.by_index[target].held < at(target);
    }
    [[nodiscard]] bool has_queue(std::uint32_t target) const {
      return pool_.by_index[target].waiting > 0;
    }
    [[nodiscard]] const CompiledClaim& claim() const { return claim_; }

   private:
    const Pool& pool_;
    const CompiledClaim& claim_;
    const IdPool& ids_;
  };

  /// Takes back the places at the dead, and gives the free ones to those who have asked.
  void settle(const CompiledScene& scene, std::span<Herd> herds, IdPool& ids, std::uint64_t step);
  /// Only counts, and changes no agent.
  void count(const CompiledScene& scene, std::span<Herd> herds, const IdPool& ids,
             std::uint64_t step);

  [[nodiscard]] Places places(const CompiledClaim& claim, const IdPool& ids) const {
    return {pools_[pool_of(claim)], claim, ids};
  }
  /// In the order of their ids.
  [[nodiscard]] std::vector<AgentId> holders(const CompiledClaim& claim, AgentId target) const;

 private:
  struct Claimant {
    std::uint32_t pool = 0;
    std::uint32_t target = 0;
    AgentId agent{};
    Address address{};
    const CompiledClaim* claim = nullptr;
    bool holds = false;
    bool has_had_its_turn = false;
    float square = 0;  // of its distance
  };

  [[nodiscard]] std::uint32_t pool_of(const CompiledClaim& claim) const;
  void make_pools(const CompiledScene& scene, std::size_t indices);
  void count_herd(const CompiledClaim& claim, Herd& herd, std::size_t number, const IdPool& ids,
                  std::uint64_t step);
  void grant(std::span<Claimant*> rivals, const Space& space, std::span<Herd> herds, IdPool& ids);

  Array<Pool> pools_;  // of which the first `used_` are in use
  std::size_t used_ = 0;
  Array<Claimant> claimants_;
  Array<Claimant> lapsed_;
  Array<Claimant*> rivals_;  // who ask for a place that is free
};

}  // namespace veld
