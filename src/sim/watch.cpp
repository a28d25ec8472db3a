#include <algorithm>
#include <memory>
#include <string>

#include "scene/scope.hpp"
#include "sim/phases.hpp"
#include "sim/simulation.hpp"

namespace veld {
namespace {

/// A copy whose senses look at once.
CompiledSpecies with_open_eyes(CompiledSpecies species) {
  for (CompiledSense& sense : species.senses) {
    sense.every = 1;
    sense.look_stamp.reset();
  }
  return species;
}

/// The same, and they serve only each other's formulas so far.
CompiledSpecies as_onlooker(const CompiledSpecies& original) {
  CompiledSpecies species = with_open_eyes(original);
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

/// Senses write in a herd's notes. While this lives, the herd has a copy of them.
class NotesOnLoan {
 public:
  explicit NotesOnLoan(Herd& herd) : herd_(herd), notes_(herd.notes) { herd_.notes.swap(notes_); }
  NotesOnLoan(const NotesOnLoan&) = delete;
  NotesOnLoan& operator=(const NotesOnLoan&) = delete;
  ~NotesOnLoan() { herd_.notes.swap(notes_); }

 private:
  Herd& herd_;
  std::vector<Column<float>> notes_;
};

std::vector<float> values_of(std::span<const Program> programs, const CompiledSpecies& species,
                             Simulation& simulation, std::size_t herd_number) {
  const Space& space = simulation.settings().space;
  RoleIndex roles({&species, 1});
  for (const CompiledSense& sense : species.senses) {
    if (sense.needs.any()) roles.want(sense, true);
    if (sense.sight) simulation.obstacles.refresh(space);
  }
  roles.build(space, simulation.herds, simulation.sort);
  roles.dossiers.publish(simulation.compiled.species, simulation.herds, simulation.roster.size());
  Array<Letter> mail = simulation.mail;
  simulation.address(mail);
  const auto scratch = std::make_unique<Scratch>();
  scratch->fit(species);

  Herd& herd = simulation.herds[herd_number];
  const NotesOnLoan loan(herd);
  std::vector<float> values(herd.alive * programs.size());
  std::size_t before = 0;  // the living in the blocks so far
  for (std::size_t first = 0; first < herd.rows; first += block_size) {
    Block block = simulation.block(herd_number, first, species, roles, *scratch);
    block.mail = mail;
    phase::listen(block);
    phase::sense(block);
    std::size_t rank = before;
    for (std::size_t which = 0; which < programs.size(); ++which) {
      const Channel& result = evaluate(programs[which], block);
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
  CompiledSpecies species = as_onlooker(simulation.compiled.species[herd]);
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

std::vector<float> watch(Simulation& simulation, std::size_t herd, const Program& program) {
  return values_of({&program, 1}, with_open_eyes(simulation.compiled.species[herd]), simulation,
                   herd);
}

}  // namespace veld
