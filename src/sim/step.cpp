#include <optional>

#include "sim/phases.hpp"
#include "sim/simulation.hpp"
#include "sim/witness.hpp"

namespace veld {
namespace {

template <class Work>
void for_each_block(Simulation& simulation, const Work& work) {
  // Waking a thread costs more than a small world does, and short tasks crowd the queue.
  constexpr std::size_t agents_worth_threads = 2048;
  const bool shared = simulation.roster.population() >= agents_worth_threads;
  const std::size_t threads = shared ? simulation.jobs.threads() : 1;
  const std::size_t tasks = shared ? threads * 32 : 1;
  if (simulation.scratch.size() < threads) simulation.scratch.resize(threads);
  for (Scratch& scratch : simulation.scratch) {
    for (const CompiledSpecies& species : simulation.compiled.species) scratch.fit(species);
    scratch.signals = 0;
    scratch.most_signals = max_signals + max_signals_each * simulation.roster.population();
  }

  // A task takes a part of every herd, so that tasks cost alike.
  simulation.jobs.for_each(tasks, [&](std::size_t task, std::size_t thread) {
    for (std::uint32_t number = 0; number < simulation.herds.size(); ++number) {
      Herd& herd = simulation.herds[number];
      const std::size_t blocks = (herd.rows + block_size - 1) / block_size;
      for (std::size_t i = blocks * task / tasks; i < blocks * (task + 1) / tasks; ++i) {
        work(simulation.block(number, i * block_size, simulation.compiled.species[number],
                              simulation.roles, simulation.scratch[thread]));
      }
    }
  });
}

void run_phases(Simulation& simulation, int steps_left) {
  const CompiledSettings& settings = simulation.settings();
  Laps whole(simulation.phase_clock);
  simulation.obstacles.begin_step(settings.space, settings.step_seconds(), steps_left);
  phase::index(simulation);
  whole.end(Lap::index);
  phase::plan(simulation);
  whole.end(Lap::plan);
  std::optional<Witness> witness;
  if (simulation.roster.alive(simulation.subject)) witness.emplace(simulation);
  for_each_block(simulation, [&](Block block) {
    if (witness && witness->is_in(block)) block.witness = &*witness;
    Laps laps(simulation.phase_clock);
    block.cameras = simulation.camera_lists.of(block.herd_number);
    phase::detail(block);
    phase::listen(block);
    phase::sense(block);
    if (block.witness != nullptr) block.witness->note_senses(block);
    laps.end(Lap::sense);
    phase::think(block);
    laps.end(Lap::think);
    phase::decide(block);
    laps.end(Lap::decide);
    if (block.herd.kind != BodyKind::host) {
      phase::steer(block);
      phase::amend(block);
      laps.end(Lap::steer);
      phase::avoid(block);
      laps.end(Lap::avoid);
      if (block.witness != nullptr) block.witness->note_avoidance(block);
      phase::move(block);
      phase::collide(block);
      phase::tread(block);
      phase::compensate(block);
      phase::physics(block);
    }
    phase::pose(block);
    laps.end(Lap::move);
  });
  if (witness) simulation.explanation = witness->conclude();
  simulation.obstacles.end_step();
  Laps last(simulation.phase_clock);
  phase::commit(simulation);
  last.end(Lap::commit);
}

/// Clears away what a step left half done.
void abandon_step(Simulation& simulation) noexcept {
  for (Scratch& scratch : simulation.scratch) {
    scratch.deeds.clear();
    scratch.claims.clear();
    scratch.slow_herds.clear();
    scratch.round = 0;
    scratch.candidates = nullptr;
  }
  for (std::size_t i = 0; i < simulation.herds.size(); ++i) {
    const CompiledSpecies& species = simulation.compiled.species[i];
    Herd& herd = simulation.herds[i];
    for (std::size_t row = 0; row < herd.rows && species.started_note; ++row) {
      if (herd.state[row] < species.states.size()) continue;
      herd.state[row] = 0;  // it was choosing its first, and will again
      herd.notes[*species.started_note][row] = 0;
    }
  }
  for (ValueGrid& grid : simulation.grids) grid.settle();
  simulation.registry.forget();
}

}  // namespace

void run_step(Simulation& simulation, int steps_left) {
  try {
    run_phases(simulation, steps_left);
  } catch (...) {
    abandon_step(simulation);
    throw;
  }
}

}  // namespace veld
