#pragma once

#include "sim/world/simulation.hpp"

namespace veld {

/// Calls `work(block, workspace)` for all the blocks of all herds, shared among the threads.
template <class Work>
void for_each_block(Simulation& simulation, const Work& work) {
  // Waking a thread costs more than a small world does, and short tasks crowd the queue.
  constexpr std::size_t agents_worth_threads = 2048;
  const bool shared = simulation.ids.population() >= agents_worth_threads;
  const std::size_t threads = shared ? simulation.jobs.threads() : 1;
  const std::size_t tasks = shared ? threads * 32 : 1;
  grow_to(simulation.workspaces, threads);
  for (Workspace& own : simulation.workspaces) {
    for (const CompiledSpecies& species : simulation.compiled.species) own.fit(species);
    own.outbox.signals = 0;
    own.outbox.most_signals = max_signals + max_signals_each * simulation.ids.population();
  }

  // A task takes a part of every herd, so that tasks cost alike.
  simulation.jobs.for_each(tasks, [&](std::size_t task, std::size_t thread) {
    for (std::uint32_t number = 0; number < simulation.herds.size(); ++number) {
      const Herd& herd = simulation.herds[number];
      const std::size_t blocks = (herd.rows + block_size - 1) / block_size;
      for (std::size_t i = blocks * task / tasks; i < blocks * (task + 1) / tasks; ++i) {
        work(simulation.block(number, i * block_size, simulation.compiled.species[number]),
             simulation.workspaces[thread]);
      }
    }
  });
}

}  // namespace veld
