#include "sim/claims/claim_table.hpp"

#include <algorithm>
#include <tuple>

#include "space/edges.hpp"

namespace veld {

std::uint32_t ClaimTable::pool_of(const CompiledClaim& claim) const {
  std::uint32_t number = 0;
  while (number < used_ && (pools_[number].name != claim.pool ||
                            pools_[number].is_offered == claim.places.has_value()))
    ++number;
  return number;
}

void ClaimTable::make_pools(const CompiledScene& scene, std::size_t indices) {
  for (const Claimant& last : claimants_) pools_[last.pool].by_index[last.target] = {};
  claimants_.clear();
  lapsed_.clear();
  used_ = 0;
  for (const CompiledSpecies& species : scene.species) {
    for (const CompiledClaim& claim : species.claims) {
      const std::uint32_t number = pool_of(claim);
      grow_to(pools_, number + 1);
      Pool& pool = pools_[number];
      if (number == used_) {
        pool.name = claim.pool;
        pool.is_offered = !claim.places;
        pool.places_by_herd.assign(scene.species.size(), 0);
        grow_to(pool.by_index, indices);
        ++used_;
      }
      for (std::size_t herd = 0; herd < scene.species.size(); ++herd) {
        const CompiledOffer* const offer = find_named(scene.species[herd].offers, claim.pool);
        pool.places_by_herd[herd] = std::max(
            pool.places_by_herd[herd], claim.places.value_or(offer != nullptr ? offer->places : 0));
      }
    }
  }
}

void ClaimTable::count_herd(const CompiledClaim& claim, Herd& herd, std::size_t number,
                            const IdPool& ids, std::uint64_t step) {
  const std::uint32_t pool_number = pool_of(claim);
  Pool& pool = pools_[pool_number];
  for (std::size_t row = 0; row < herd.rows; ++row) {
    const AgentClaim own(claim, herd, row);
    if (own.status() == ClaimStatus::none || herd.index[row] == Members::dead) continue;
    const AgentId target = own.target();
    const Claimant claimant{pool_number,   target.index, ids.id(herd.index[row]),
                            {number, row}, &claim,       own.has_place()};
    // One that has been out of the world for a step has lost its place, and a reload may leave
    // fewer.
    const bool stands =
        ids.alive(target) &&
        (!claimant.holds ||
         (own.word(held_word) - static_cast<std::uint32_t>(step) <= 1 &&
          pool.by_index[target.index].held < pool.places_by_herd[ids[target.index].herd]));
    (stands ? claimants_ : lapsed_).push_back(claimant);
    if (stands)
      ++(claimant.holds ? pool.by_index[target.index].held : pool.by_index[target.index].waiting);
  }
}

void ClaimTable::count(const CompiledScene& scene, std::span<Herd> herds, const IdPool& ids,
                       std::uint64_t step) {
  make_pools(scene, ids.size());
  for (std::size_t number = 0; number < herds.size(); ++number) {
    for (const CompiledClaim& claim : scene.species[number].claims)
      count_herd(claim, herds[number], number, ids, step);
  }
}

/// The nearest comes first, but nobody has two turns while another waits for one.
void ClaimTable::grant(std::span<Claimant*> rivals, const Space& space, std::span<Herd> herds,
                       IdPool& ids) {
  const auto claim_of = [&](const Claimant* one) {
    return AgentClaim(*one->claim, herds[one->address.herd], one->address.row);
  };
  const auto position_of = [&](Address address) {
    return herds[address.herd].get(herds[address.herd].position, address.row);
  };
  const std::uint32_t target = rivals[0]->target;
  const Point place = position_of(ids.locate(target, herds));
  std::uint32_t first_asked = claim_of(rivals[0]).word(asked_word);
  for (const Claimant* const one : rivals)
    first_asked = std::min(first_asked, claim_of(one).word(asked_word));
  for (Claimant* const one : rivals) {
    const Point offset = offset_between(position_of(one->address), place, space);
    one->square = dot(offset, offset);
    one->has_had_its_turn = claim_of(one).word(held_word) > first_asked;
  }
  std::ranges::sort(rivals, [](const Claimant* a, const Claimant* b) {
    return std::tie(a->has_had_its_turn, a->square, a->agent.index, a->claim->key) <
           std::tie(b->has_had_its_turn, b->square, b->agent.index, b->claim->key);
  });
  Pool& pool = pools_[rivals[0]->pool];
  for (Claimant* const one : rivals) {
    if (!Places(pool, *one->claim, ids).has_vacancy(target)) continue;
    ++pool.by_index[target].held;
    --pool.by_index[target].waiting;
    one->holds = true;
    claim_of(one).set(ClaimStatus::granted);
    claim_of(one).word(asked_word) = 0;
  }
}

void ClaimTable::settle(const CompiledScene& scene, std::span<Herd> herds, IdPool& ids,
                        std::uint64_t step) {
  count(scene, herds, ids, step);
  rivals_.clear();
  for (Claimant& one : claimants_) {
    if (!one.holds && Places(pools_[one.pool], *one.claim, ids).has_vacancy(one.target))
      rivals_.push_back(&one);
  }
  const auto by_place = [](const Claimant* a, const Claimant* b) {
    return std::tie(a->pool, a->target) < std::tie(b->pool, b->target);
  };
  std::ranges::sort(rivals_, by_place);  // `grant` orders those that tie
  for (auto first = rivals_.begin(); first != rivals_.end();) {
    const auto end = std::upper_bound(first, rivals_.end(), *first, by_place);
    grant({&*first, static_cast<std::size_t>(end - first)}, scene.settings.space, herds, ids);
    first = end;
  }
  for (const Claimant& one : lapsed_)
    AgentClaim(*one.claim, herds[one.address.herd], one.address.row).set(ClaimStatus::none);
  for (const Claimant& one : claimants_) {
    if (!one.holds) continue;
    const AgentClaim own(*one.claim, herds[one.address.herd], one.address.row);
    own.word(held_word) = static_cast<std::uint32_t>(step + 1);
    // Until it takes a place that it has been given, this tells since when it has had it.
    if (own.status() == ClaimStatus::granted && own.word(asked_word) == 0)
      own.word(asked_word) = own.word(held_word);
  }
}

std::vector<AgentId> ClaimTable::holders(const CompiledClaim& claim, AgentId target) const {
  const std::uint32_t pool = pool_of(claim);
  std::vector<AgentId> found;
  for (const Claimant& one : claimants_) {
    if (one.holds && one.pool == pool && one.target == target.index) found.push_back(one.agent);
  }
  std::ranges::sort(found, [](AgentId a, AgentId b) { return a.index < b.index; });
  return found;
}

}  // namespace veld
