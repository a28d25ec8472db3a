#pragma once

#include "sim/world/simulation.hpp"

namespace veld {

/// A phase writes whole vectors. While this lives it keeps the rows that follow a block, which are
/// others', and then puts them back.
class RowsAfter {
 public:
  RowsAfter(const Block& block, Array<std::byte>& memory)
      : herd_(block.herd),
        first_(block.first + block.count),
        bytes_((padded(block.count) - block.count) * sizeof(float)) {
    std::size_t columns = 0;
    for_each_column(herd_, [&](const auto& /*column*/) { ++columns; });
    grow_to(memory, columns * max_lanes * sizeof(float));
    std::byte* next = kept_ = memory.data();
    for_each_column(herd_, [&](const auto& column) {
      std::memcpy(next, column.data() + first_, bytes_);
      next += bytes_;
    });
  }
  RowsAfter(const RowsAfter&) = delete;
  RowsAfter& operator=(const RowsAfter&) = delete;
  ~RowsAfter() {
    for_each_column(herd_, [&](auto& column) {
      std::memcpy(column.data() + first_, kept_, bytes_);
      kept_ += bytes_;
    });
  }

 private:
  Herd& herd_;
  std::size_t first_;
  std::size_t bytes_;  // of each column
  std::byte* kept_ = nullptr;
};

/// How many of a run's rows are in blocks that end on a whole vector.
inline std::size_t rows_before_tail(const RowRun& run) {
  return run.count > block_size ? run.count - run.count % max_lanes : 0;
}

inline void prepare_workspaces(Simulation& simulation, std::size_t threads) {
  grow_to(simulation.workspaces, threads);
  for (Workspace& own : simulation.workspaces) {
    for (const CompiledSpecies& species : simulation.compiled.species) own.fit(species);
    own.outbox.signals = 0;
    own.outbox.most_signals = max_signals + max_signals_each * simulation.ids.population();
  }
}

/// Calls `work(block, workspace)` for all the blocks that take this step, shared among the threads.
template <class Work>
void for_each_block(Simulation& simulation, const Work& work) {
  // Waking a thread costs more than a small world does, and short tasks crowd the queue.
  constexpr std::size_t agents_worth_threads = 2048;
  const bool shared = simulation.ids.population() >= agents_worth_threads;
  const std::size_t threads = shared ? simulation.jobs.threads() : 1;
  const std::size_t tasks = shared ? threads * 32 : 1;
  prepare_workspaces(simulation, threads);

  const auto block_of = [&](std::uint32_t herd, const RowRun& run, std::size_t at) {
    Block block = simulation.block(herd, run.first + at, simulation.compiled.species[herd]);
    block.count = std::min(block.count, run.count - at);
    block.steps = run.steps;
    return block;
  };
  // A task takes a part of every herd, so that tasks cost alike.
  simulation.jobs.for_each(tasks, [&](std::size_t task, std::size_t thread) {
    const auto take_part = [&](std::uint32_t number, const RowRun& run) {
      const std::size_t blocks = (run.count + block_size - 1) / block_size;
      for (std::size_t i = blocks * task / tasks; i < blocks * (task + 1) / tasks; ++i)
        work(block_of(number, run, i * block_size), simulation.workspaces[thread]);
    };
    for (std::uint32_t number = 0; number < simulation.herds.size(); ++number) {
      const Herd& herd = simulation.herds[number];
      if (!herd.takes_turns) take_part(number, {0, herd.rows});
      for (std::size_t i = 0; i < herd.runs.size() && herd.takes_turns; ++i)
        take_part(number, {herd.runs[i].first, rows_before_tail(herd.runs[i]), herd.runs[i].steps});
    }
  });

  // The tail of a run reaches into the next, so a herd's tails take turns on one thread.
  const auto has_tails = [](const Herd& herd) { return herd.takes_turns; };
  if (std::ranges::none_of(simulation.herds, has_tails)) return;
  const auto take_tails = [&](std::size_t number, std::size_t thread) {
    const Herd& herd = simulation.herds[number];
    Workspace& own = simulation.workspaces[thread];
    for (std::size_t i = 0; i < herd.runs.size() && herd.takes_turns; ++i) {
      const std::size_t done = rows_before_tail(herd.runs[i]);
      if (done == herd.runs[i].count) continue;
      const Block tail = block_of(static_cast<std::uint32_t>(number), herd.runs[i], done);
      const RowsAfter others(tail, own.rows_after);
      work(tail, own);
    }
  };
  if (shared) return simulation.jobs.for_each(simulation.herds.size(), take_tails);
  for (std::size_t number = 0; number < simulation.herds.size(); ++number) take_tails(number, 0);
}

}  // namespace veld
