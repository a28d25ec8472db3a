// Takes each sense of a block through its look, its choice of a target and its memory.
#include <algorithm>
#include <cstddef>

#include "sim/attention.hpp"
#include "sim/candidates.hpp"
#include "sim/looking.hpp"
#include "sim/memory.hpp"
#include "sim/phases.hpp"
#include "sim/role_index.hpp"

namespace veld {
namespace {

Selection everyone_in(const Block& block) {
  Selection who;
  std::fill_n(who.has.begin(), block.count, 1);
  return who;
}

Selection those_due(const CompiledSense& sense, const Block& block) {
  Selection who = everyone_in(block);
  if (sense.look_stamp)
    who.narrow(block.count, [&](std::size_t at) { return is_due(sense, block, at); });
  return who;
}

void make_lists(const Block& block, std::uint32_t number, bool looking) {
  const CompiledSense& sense = block.species.senses[number];
  Reading& reading = block.scratch.readings[number];
  const bool tests = tests_each(sense, block);
  const auto list = [&](Ranking ranking, FewList& result) {
    if (!tests) return list_few(block, number, ranking, result);
    const bool steers = sense.needs.few || sense.needs.bodies;
    Candidates(block, number, steers ? everyone_in(block) : those_due(sense, block))
        .list(ranking, result);
  };
  const bool wants_few = sense.needs.few || (looking && sense.adds_up_few());
  if (wants_few) list(tests ? Ranking::nearest : Ranking::centres, reading.few);
  if (!sense.needs.bodies) return;
  if (block.roles.grids_of_few(sense).sizes_matter(block.species.body.radius)) {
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
void correct_for_crowds(const Block& block, std::uint32_t number, const Grid& grid) {
  const CompiledSense& sense = block.species.senses[number];
  const Needs& needs = sense.needs;
  Reading& reading = block.scratch.readings[number];
  const bool counts = needs.count && !sense.whole;
  const bool finds_nearest = needs.nearest && !sense.chooses();
  if (grid.thinned().empty() || !(counts || finds_nearest)) return;
  PlayerTrees thinned(block, sense, grid, Players::thinned);
  TreeSearch search;
  those_due(sense, block).for_each([&](std::size_t at) {
    const Viewpoint view = viewpoint_of(sense, block, at);
    const float sampled = reading.count[at];
    if (finds_nearest || (needs.means && sampled == 0)) {
      const Point offset = get(reading.to_nearest, at, block.herd.dimensions);
      search.start(
          view, 1,
          sampled > 0 ? Rank::of(dot(offset, offset), to_word(reading.nearest_index[at])) : Rank{});
      search.run(thinned.suited_to(view));
      for (const auto& find : search.kept())
        set_target(reading, at, grid.at(find.member->merits.place), block);
      count_target(reading, at, block.herd.dimensions);
    }
    if (counts) reading.count[at] = sampled + thinned.count(view);
  });
}

void look_plainly(const Block& block, std::uint32_t number) {
  const CompiledSense& sense = block.species.senses[number];
  Reading& reading = block.scratch.readings[number];
  if (sense.chooses() && !sense.needs.count && !sense.needs.steering_sums()) {
    reading.count.fill(0);
  } else {
    scan(block, number);
    correct_for_crowds(block, number, block.roles.grid(sense));
  }
  if (!sense.chooses()) return;
  Candidates(block, number, those_due(sense, block)).choose();
  for (std::size_t at = 0; at < block.count; ++at) count_target(reading, at, block.herd.dimensions);
}

void look_with_tests(const Block& block, std::uint32_t number) {
  const CompiledSense& sense = block.species.senses[number];
  const Needs& needs = sense.needs;
  Reading& reading = block.scratch.readings[number];
  Candidates candidates(block, number, those_due(sense, block));
  reading.count.fill(0);
  if (needs.steering_sums()) candidates.add_up();
  const bool sums_count = needs.steering_sums() && block.roles.grid(sense).thinned().empty();
  const bool counts = needs.count && !sums_count;
  const Channel exact_count = counts ? candidates.count() : Channel{};
  if (needs.nearest || (counts && needs.means)) {
    candidates.choose();
    for (std::size_t at = 0; at < block.count; ++at)
      count_target(reading, at, block.herd.dimensions);
  }
  if (counts) reading.count = exact_count;
}

void take_reading(const Block& block, std::uint32_t number) {
  const CompiledSense& sense = block.species.senses[number];
  if (!sense.hears.empty()) return hear(block, number);
  if (sense.adds_up_few()) {
    add_up_few(block, number);
    if (sense.chooses()) {
      Candidates(block, number, those_due(sense, block))
          .choose_among(block.scratch.readings[number].few);
    }
  } else if (sense.scans()) {
    const bool samples_a_team = sense.teams != Teams::any && sense.needs.steering_sums() &&
                                !block.roles.grid(sense).thinned().empty();
    (samples_a_team || tests_each(sense, block) ? look_with_tests : look_plainly)(block, number);
  }
  if (sense.whole) take_whole(block, number);
  read_facts(block, number);
}

}  // namespace

std::optional<float> true_count(const Block& block, std::uint32_t sense, std::size_t at) {
  const CompiledSense& compiled = block.species.senses[sense];
  Reading& reading = block.scratch.readings[sense];
  if (!compiled.needs.sums()) return (compiled.needs.few ? reading.few : reading.bodies).count[at];
  if (compiled.needs.count || compiled.adds_up_few() || compiled.whole) return reading.count[at];
  if (!compiled.hears.empty()) return count_heard(block, sense, at);

  const bool scanned = !tests_each(compiled, block) && !compiled.chooses();
  const bool looking = looks(compiled, block.herd, block.step);
  if (!looking && !scanned) return std::nullopt;
  float count = reading.count[at];
  if (looking && !(scanned && block.roles.grid(compiled).thinned().empty())) {
    const Reading before = reading;
    Selection one;
    one.has[at] = 1;
    count = Candidates(block, sense, one).count()[at];
    reading = before;
  }
  return compiled.most > 0 ? min(count, to_real(compiled.most)) : count;
}

void phase::sense(const Block& block) {
  for (std::uint32_t i = 0; i < block.species.senses.size(); ++i) {
    const CompiledSense& sense = block.species.senses[i];
    const Due due = looks(sense, block.herd, block.step)
                        ? find_due(block, sense.look_stamp, sense.every)
                        : Due::none;
    const bool looking = due != Due::none;
    if (sense.lists(looking)) make_lists(block, i, looking);
    if (looking) take_reading(block, i);
    remember(block, i, due);
    recall(block, i, due);
    if (sense.alert_note) delay_reaction(block, i);
    if (sense.trace_note) keep_trace(block, i);
  }
}

}  // namespace veld
