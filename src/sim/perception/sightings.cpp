#include "sim/perception/sightings.hpp"

#include <algorithm>

#include "space/neighbours/tree_search.hpp"

namespace veld {
namespace {

/// What one who is far from every camera has found is news until its next step is due.
bool is_asleep(const CompiledSpecies& species, const Herd& herd, std::size_t row,
               std::uint64_t step) {
  if (!species.detail) return false;
  const std::uint32_t stepped = herd.timestamps[species.detail->timestamp + stepped_timestamp][row];
  const std::uint32_t since = (static_cast<std::uint32_t>(step + 1) - stepped) & 0x7FFFFFFFU;
  const std::uint32_t skipped = to_word(herd.blackboard[species.detail->key + skipped_key][row]);
  return stepped != 0 && std::max(since, skipped) > 2 * species.detail->every;
}

}  // namespace

Sightings::Audience Sightings::audience_of(const CompiledSpecies& species,
                                           const CompiledSense& sense, const Herd& herd,
                                           std::size_t row) {
  return {sense.name, team_of(species, herd, row),
          sense.squad_var ? herd.vars[*sense.squad_var][row] : 0};
}

std::optional<float> Sightings::number_of(const Audience& audience) const {
  const auto found = std::lower_bound(audiences_.begin(), audiences_.end(), audience);
  if (found == audiences_.end() || *found != audience) return std::nullopt;
  return static_cast<float>(found - audiences_.begin());
}

void Sightings::add(const CompiledSpecies& species, const CompiledSense& sense, const Herd& herd,
                    std::uint64_t step) {
  for (std::size_t row = 0; row < herd.rows; ++row) {
    const auto kept = [&](std::uint32_t key) {
      return herd.blackboard[sense.memory_key.value_or(0) + key][row];
    };
    if (kept(age_key) != 1 || herd.index[row] == Members::dead) continue;
    if (is_asleep(species, herd, row, step)) continue;
    const Audience audience = audience_of(species, sense, herd, row);
    const KdTree::MemberData finder{.size = sense.share.value_or(0),
                                    .index = herd.index[row],
                                    .place = static_cast<std::uint32_t>(all_.size())};
    all_.push_back({{{kept(last_place_key), kept(last_place_key + 1), kept(last_place_key + 2)}},
                    kept(span_key),
                    {.position = herd.get(herd.position, row), .data = finder},
                    audience});
    if (audiences_.empty() || audiences_.back() != audience) audiences_.push_back(audience);
  }
}

bool Sightings::gather(const CompiledScene& scene, std::span<const Herd> herds,
                       std::uint64_t step) {
  all_.clear();
  audiences_.clear();
  for (std::size_t i = 0; i < herds.size(); ++i) {
    for (const CompiledSense& sense : scene.species[i].senses) {
      if (sense.share) add(scene.species[i], sense, herds[i], step);
    }
  }
  if (all_.empty()) return false;
  std::sort(audiences_.begin(), audiences_.end());
  audiences_.erase(std::unique(audiences_.begin(), audiences_.end()), audiences_.end());
  finders_.clear();
  for (Sighting& sighting : all_) {
    sighting.finder.team = number_of(sighting.audience).value_or(0);
    finders_.add(sighting.finder);
  }
  finders_.build(scene.settings.space, {.team_levels = KdTree::every_team});
  return true;
}

void Sightings::tell(const Block& block) const {
  TreeSearch search;
  for (const CompiledSense& sense : block.species.senses) {
    for (std::size_t at = 0; at < block.count && sense.share; ++at) {
      const auto kept = [&](std::uint32_t key) -> float& {
        return block.blackboard(sense.memory_key.value_or(0) + key)[at];
      };
      if (kept(age_key) == 1) continue;
      const std::size_t row = block.first + at;
      const std::optional<float> audience =
          number_of(audience_of(block.species, sense, block.herd, row));
      if (!audience) continue;
      // As with a noise, the range is the teller's. All are equally loud, so the nearest is first.
      search.start({.position = block.position(at),
                    .range = largest_number,
                    .index = block.herd.index[row],
                    .team = *audience,
                    .other_teams = false,
                    .ranking = Ranking::loudest},
                   1);
      search.run(finders_);
      for (const TreeSearch::Find& find : search.kept()) {
        const Sighting& told = all_[find.member->data.place];
        kept(age_key) = 1;
        kept(span_key) = told.seconds;
        for (int axis = 0; axis < 3; ++axis) kept(last_place_key + axis) = told.place[axis];
      }
    }
  }
}

}  // namespace veld
