#include "sim/brain/decider.hpp"
#include "sim/brain/requests.hpp"

namespace veld {
namespace {

void start_tracks(const DecideJob& job) {
  for (std::uint32_t track = 1; track < job.species.tracks.size(); ++track)
    Decider(job, track).start_track();
}

}  // namespace

void phase::decide(const DecideJob& job) {
  const CompiledSpecies& species = job.species;
  const bool has_controls = !job.commanded.commands.controls.empty();
  if (!has_controls && species.handlers.empty() && species.step_rules.empty() &&
      species.transitions.empty() && !species.started_key && species.tracks.size() == 1) {
    return;
  }
  job.buffers.living = Selection::of_first(job.count);
  if (species.may_wait()) begin_requests(job);
  Decider first(job, 0);
  if (has_controls) first.follow_the_game();
  if (species.started_key) first.start_newborns();

  // A track runs before the one that may end it.
  start_tracks(job);
  for (auto track = static_cast<std::uint32_t>(species.tracks.size()); track-- > 1;)
    Decider(job, track).run_rules();
  first.run_rules();
  start_tracks(job);

  if (!species.may_wait()) return;
  end_requests(job);
  if (species.started_key) first.park_newborns();
}

}  // namespace veld
