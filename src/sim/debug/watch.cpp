#include "sim/debug/explanation.hpp"
#include "sim/orders/order_events.hpp"

#include "scene/values/scope.hpp"

namespace veld {
namespace {

/// A copy whose senses look at once.
CompiledSpecies looking_at_once(CompiledSpecies species) {
  for (CompiledSense& sense : species.senses) {
    sense.every = 1;
    sense.look_timestamp.reset();
  }
  return species;
}

/// The same, and they serve only each other's formulas so far.
CompiledSpecies only_for_formulas(const CompiledSpecies& original) {
  CompiledSpecies species = looking_at_once(original);
  const bool interwoven =
      std::any_of(species.senses.begin(), species.senses.end(),
                  [](const CompiledSense& sense) { return sense.has_formulas(); });
  for (CompiledSense& sense : species.senses) {
    const Needs& needs = sense.needs;
    sense.needs = interwoven
                      ? Needs{.count = needs.count, .nearest = needs.nearest, .facts = needs.facts}
                      : Needs{};
  }
  return species;
}

/// Senses write in a herd's blackboard. While this lives, the herd has a copy of that.
class BlackboardCopy {
 public:
  explicit BlackboardCopy(Herd& herd)
      : herd_(herd), kept_(herd.blackboard), kept_timestamps_(herd.timestamps) {
    swap();
  }
  BlackboardCopy(const BlackboardCopy&) = delete;
  BlackboardCopy& operator=(const BlackboardCopy&) = delete;
  ~BlackboardCopy() { swap(); }

 private:
  void swap() {
    herd_.blackboard.swap(kept_);
    herd_.timestamps.swap(kept_timestamps_);
  }

  Herd& herd_;
  std::vector<Column<float>> kept_;
  std::vector<Column<std::uint32_t>> kept_timestamps_;
};

std::vector<float> values_of(std::span<const Program> programs, const CompiledSpecies& species,
                             Simulation& simulation, std::size_t herd_number) {
  const Space& space = simulation.settings().space;
  RoleIndex roles({&species, 1});
  for (const CompiledSense& sense : species.senses) {
    if (sense.needs.any()) roles.want(sense, true);
  }
  if (takes_lines_of_sight(species)) {
    simulation.obstacles.refresh(space);
    simulation.eyes.update(simulation.compiled, simulation.herds, simulation.ids.size(),
                           simulation.ground());
  }
  roles.build(simulation.compiled, simulation.herds, simulation.ids.size(), simulation.sort);
  Array<PendingSignal> signals = simulation.signals;
  address_signals(signals, simulation.ids, simulation.herds);
  const auto work = std::make_unique<Workspace>();
  work->fit(species);
  const Surroundings around =
      simulation.surroundings(simulation.level_of(herd_number), work->found);
  track_targets(simulation);
  simulation.claim_table.count(simulation.compiled, simulation.herds, simulation.ids,
                               simulation.step);
  const Commanded commanded = simulation.commanded(roles);

  Herd& herd = simulation.herds[herd_number];
  const BlackboardCopy copy(herd);
  std::vector<float> values(herd.alive * programs.size());
  std::size_t before = 0;  // the living in the blocks so far
  for (std::size_t first = 0; first < herd.rows; first += block_size) {
    const Block block = simulation.block(herd_number, first, species);
    const Incoming incoming{signals_to(block, signals), simulation.noises, work->noise_sources};
    const Evaluator evaluate{block, around, work->percepts, simulation.grids, work->stack};
    phase::sense(
        {block, around, roles, incoming, commanded, evaluate, work->sense, work->percepts});
    std::size_t rank = before;
    for (std::size_t which = 0; which < programs.size(); ++which) {
      const Channel& result = evaluate(programs[which]);
      rank = before;
      for (std::size_t at = 0; at < block.count; ++at) {
        if (herd.index[first + at] != Members::dead)
          values[rank++ * programs.size() + which] = result[at];
      }
    }
    before = rank;
  }
  return values;
}

}  // namespace

std::vector<float> watch(Simulation& simulation, std::size_t herd,
                         std::span<const std::string> expressions) {
  CompiledSpecies species = only_for_formulas(simulation.compiled.species[herd]);
  Report report;
  Scope scope(species, report, &simulation.settings());
  std::vector<Program> programs;
  programs.reserve(expressions.size());
  for (const std::string& expression : expressions) {
    programs.push_back(scope.formula(expression).value_or(Program{}));
  }
  report.throw_errors();
  return values_of(programs, species, simulation, herd);
}

void find_targets(Simulation& simulation, std::size_t herd, std::uint32_t sense,
                  Array<std::optional<Target>>& targets) {
  CompiledSpecies species = only_for_formulas(simulation.compiled.species[herd]);
  species.senses[sense].needs.nearest = true;
  const auto programs = std::to_array<Program>({{{Op::sense_known, sense}},
                                                {{Op::sense_index, sense}},
                                                {{Op::sense_place, sense, 0}},
                                                {{Op::sense_place, sense, 1}},
                                                {{Op::sense_place, sense, 2}}});
  const std::vector<float> values = values_of(programs, species, simulation, herd);
  grow_to(targets, simulation.ids.size());
  auto next = values.begin();
  for (const std::uint32_t index :
       std::span(simulation.herds[herd].index).first(simulation.herds[herd].rows)) {
    if (index == Members::dead) continue;
    const bool is_an_agent = next[0] != 0 && next[1] >= 0 && species.senses[sense].hears.empty();
    const Target target{is_an_agent ? simulation.ids.id(to_word(next[1])) : AgentId{},
                        {next[2], next[3], next[4]}};
    targets[index] = next[0] != 0 ? std::optional(target) : std::nullopt;
    next += programs.size();
  }
}

std::vector<float> watch(Simulation& simulation, std::size_t herd, const Program& program) {
  return values_of({&program, 1}, looking_at_once(simulation.compiled.species[herd]), simulation,
                   herd);
}

}  // namespace veld
