// A sense that states claim keeps the target at which the agent holds a place, and otherwise passes
// over those that are full.

#include "sim/perception/candidates.hpp"
#include "sim/perception/looking.hpp"

namespace veld {
namespace {

/// Runs a search that overwrites the whole reading, and keeps only the targets that it finds.
/// Those who found one leave `who`.
template <class Search>
void look_again(const SenseJob& job, std::uint32_t sense, Selection& who, const Search& search) {
  if (who.empty()) return;
  Reading& reading = job.percepts.readings[sense];
  const Channel distance = reading.distance;
  const Channel index = reading.nearest_index;
  const VecChannel offset = reading.to_nearest;
  const VecChannel velocity = reading.nearest_velocity;
  Candidates candidates(job, sense, who);
  search(candidates);

  const std::optional<std::uint32_t> stick_key = job.species.senses[sense].target_key;
  for (std::size_t at = 0; at < job.count; ++at) {
    if (who.has[at] != 0 && reading.finds(at)) {
      who.has[at] = 0;
      continue;
    }
    reading.distance[at] = distance[at];
    reading.nearest_index[at] = index[at];
    set(reading.to_nearest, at, get(offset, at, job.herd.dimensions));
    set(reading.nearest_velocity, at, get(velocity, at, job.herd.dimensions));
    if (stick_key && who.has[at] != 0) job.blackboard(*stick_key)[at] = index[at] + 1;
  }
}

}  // namespace

void heed_claims(const SenseJob& job, std::uint32_t sense, Selection who) {
  const Reading& reading = job.percepts.readings[sense];
  const auto found = [&](std::size_t at) { return to_word(reading.nearest_index[at]); };
  who.narrow(job.count, [&](std::size_t at) { return reading.finds(at); });

  Selection astray;
  Channel held{};  // 1 more than the index
  for (const CompiledClaim& claim : job.species.claims) {
    for (std::size_t at = 0; at < job.count && claim.sense == sense; ++at) {
      const AgentClaim own(claim, job.herd, job.first + at);
      if (who.has[at] == 0 || !own.has_place()) continue;
      who.has[at] = 0;
      astray.has[at] = own.target().index != found(at) ? 1 : 0;
      held[at] = to_real(own.target().index + 1);
    }
  }
  look_again(job, sense, astray,
             [&](Candidates& candidates) { candidates.choose_only(held.data()); });

  for (const CompiledClaim& claim : job.species.claims) {
    if (claim.sense != sense) continue;
    const ClaimTable::Places places = job.commanded.claims.places(claim, job.commanded.ids);
    who.narrow(job.count,
               [&](std::size_t at) { return who.has[at] != 0 && !places.has_vacancy(found(at)); });
    look_again(job, sense, who, [&](Candidates& candidates) { candidates.choose_vacant(places); });
  }
}

}  // namespace veld
