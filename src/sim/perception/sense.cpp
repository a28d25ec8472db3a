#include "sim/perception/sense.hpp"

#include "sim/perception/cached_readings.hpp"
#include "sim/perception/candidates.hpp"
#include "sim/perception/looking.hpp"
#include "sim/perception/stored_targets.hpp"

namespace veld {
namespace {

Selection those_due(const CompiledSense& sense, const SenseJob& job) {
  Selection who = Selection::of_first(job.count);
  if (sense.look_timestamp)
    who.narrow(job.count, [&](std::size_t at) { return job.buffers.due[at] > 0; });
  return who;
}

void make_lists(const SenseJob& job, std::uint32_t number, bool looking) {
  const CompiledSense& sense = job.species.senses[number];
  Reading& reading = job.percepts.readings[number];
  const bool tests = tests_each(sense, job);
  const auto list = [&](Ranking ranking, NeighbourList& result) {
    if (!tests) return list_nearest(job, number, ranking, result);
    const bool steers = sense.needs.few || sense.needs.bodies;
    Candidates(job, number, steers ? Selection::of_first(job.count) : those_due(sense, job))
        .list(ranking, result);
  };
  const bool wants_few = sense.needs.few || (looking && sense.adds_up_few());
  if (wants_few) list(tests ? Ranking::nearest : Ranking::centres, reading.few);
  if (!sense.needs.bodies) return;
  if (job.roles.grids_of_nearest(sense).sizes_matter(job.species.body.radius)) {
    list(Ranking::gaps, reading.bodies);
  } else if (wants_few) {
    reading.bodies.grid = reading.few.grid;
    reading.bodies.count = reading.few.count;
    std::copy_n(reading.few.places.begin(), sense.few(), reading.bodies.places.begin());
  } else {
    list(Ranking::centres, reading.bodies);
  }
}

/// Where the sample of a crowd missed all whom an agent finds, its target stands for them.
void count_target(Reading& reading, std::size_t at, int dimensions) {
  if (reading.count[at] > 0 || reading.distance[at] == infinity) return;
  reading.count[at] = 1;
  set(reading.to_centre, at, get(reading.to_nearest, at, dimensions));
  set(reading.mean_velocity, at, get(reading.nearest_velocity, at, dimensions));
}

/// The scan saw only a sample of each crowded patch. This makes its count and its nearest exact.
void correct_for_crowds(const SenseJob& job, std::uint32_t number, const Grid& grid) {
  const CompiledSense& sense = job.species.senses[number];
  const Needs& needs = sense.needs;
  Reading& reading = job.percepts.readings[number];
  const bool counts = needs.count && !sense.whole;
  const bool finds_nearest = needs.nearest && !sense.chooses();
  if (grid.thinned().empty() || !(counts || finds_nearest)) return;
  PlayerTrees thinned(job, sense, grid, Players::thinned);
  TreeSearch search;
  those_due(sense, job).for_each([&](std::size_t at) {
    const Viewpoint view = viewpoint_of(sense, job, at);
    const float sampled = reading.count[at];
    if (finds_nearest || (needs.means && sampled == 0)) {
      const Point offset = get(reading.to_nearest, at, job.herd.dimensions);
      search.start(
          view, 1,
          sampled > 0 ? Rank::of(dot(offset, offset), to_word(reading.nearest_index[at])) : Rank{});
      search.run(thinned.suited_to(view));
      for (const auto& find : search.kept())
        set_target(reading, at, grid.at(find.member->data.place), job);
      count_target(reading, at, job.herd.dimensions);
    }
    if (counts) reading.count[at] = sampled + thinned.count(view);
  });
}

void look_plainly(const SenseJob& job, std::uint32_t number) {
  const CompiledSense& sense = job.species.senses[number];
  Reading& reading = job.percepts.readings[number];
  if (sense.chooses() && !sense.needs.count && !sense.needs.steering_sums()) {
    reading.count.fill(0);
  } else {
    scan(job, number);
    correct_for_crowds(job, number, job.roles.grid(sense));
  }
  if (!sense.chooses()) return;
  Candidates(job, number, those_due(sense, job)).choose();
  for (std::size_t at = 0; at < job.count; ++at) count_target(reading, at, job.herd.dimensions);
}

void look_with_tests(const SenseJob& job, std::uint32_t number) {
  const CompiledSense& sense = job.species.senses[number];
  const Needs& needs = sense.needs;
  Reading& reading = job.percepts.readings[number];
  Candidates candidates(job, number, those_due(sense, job));
  reading.count.fill(0);
  if (needs.steering_sums()) candidates.add_up();
  const bool sums_count = needs.steering_sums() && job.roles.grid(sense).thinned().empty();
  const bool counts = needs.count && !sums_count;
  const Channel exact_count = counts ? candidates.count() : Channel{};
  if (needs.nearest || (counts && needs.means)) {
    candidates.choose();
    for (std::size_t at = 0; at < job.count; ++at) count_target(reading, at, job.herd.dimensions);
  }
  if (counts) reading.count = exact_count;
}

void take_reading(const SenseJob& job, std::uint32_t number) {
  const CompiledSense& sense = job.species.senses[number];
  if (!sense.hears.empty()) return hear(job, number);
  if (sense.adds_up_few()) {
    add_up_nearest(job, number);
    if (sense.chooses()) {
      Candidates(job, number, those_due(sense, job))
          .choose_among(job.percepts.readings[number].few);
    }
  } else if (sense.scans()) {
    const bool samples_a_team = sense.teams != Teams::any && sense.needs.steering_sums() &&
                                !job.roles.grid(sense).thinned().empty();
    (samples_a_team || tests_each(sense, job) ? look_with_tests : look_plainly)(job, number);
  }
  if (sense.whole) add_up_whole(job, number);
  const auto claims_it = [&](const CompiledClaim& claim) { return claim.sense == number; };
  if (sense.needs.nearest && std::ranges::any_of(job.species.claims, claims_it))
    heed_claims(job, number, those_due(sense, job));
  read_facts(job, number);
}

}  // namespace

std::optional<float> true_count(const SenseJob& job, std::uint32_t sense, std::size_t at) {
  const CompiledSense& compiled = job.species.senses[sense];
  Reading& reading = job.percepts.readings[sense];
  if (!compiled.needs.sums()) return (compiled.needs.few ? reading.few : reading.bodies).count[at];
  if (compiled.needs.count || compiled.adds_up_few() || compiled.whole || compiled.is_stored())
    return reading.count[at];
  if (!compiled.hears.empty()) return count_heard(job, sense, at);

  const bool scanned = !tests_each(compiled, job) && !compiled.chooses();
  const bool looking = looks(compiled, job.herd, job.step);
  if (!looking && !scanned) return std::nullopt;
  float count = reading.count[at];
  if (looking && !(scanned && job.roles.grid(compiled).thinned().empty())) {
    const Reading before = reading;

    count = Candidates(job, sense, Selection::of_one(at)).count()[at];
    reading = before;
  }
  return compiled.most > 0 ? min(count, to_real(compiled.most)) : count;
}

void phase::sense(const SenseJob& job) {
  // These come first, so that any sense can read them.
  for (std::uint32_t i = 0; i < job.species.senses.size(); ++i) {
    const CompiledSense::Source source = job.species.senses[i].source;
    if (source == CompiledSense::memories) read_memory(job, i, job.commanded, job.percepts);
    if (source == CompiledSense::orders) read_order(job, i, job.commanded, job.percepts);
  }
  for (const CompiledSpot& spot : job.species.spots)
    read_spot(job, spot, job.commanded, job.percepts);
  for (std::uint32_t i = 0; i < job.species.senses.size(); ++i) {
    const CompiledSense& sense = job.species.senses[i];
    if (sense.is_stored()) continue;
    const Due due = looks(sense, job.herd, job.step)
                        ? find_due(job, sense.look_timestamp, sense.every, job.buffers.due)
                        : Due::none;
    const bool looking = due != Due::none;
    if (sense.lists(looking)) make_lists(job, i, looking);
    if (looking) take_reading(job, i);
    cache_reading(job, i, due);
    restore_reading(job, i, due);
    if (sense.reaction_key) delay_reaction(job, i);
    if (sense.memory_key) remember_target(job, i);
  }
  job.notify(&Observer::on_sensed, job);
}

}  // namespace veld
