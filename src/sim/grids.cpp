#include "sim/grids.hpp"

#include <algorithm>

#include "sim/simulation.hpp"

namespace veld {
namespace {

/// What one agent asks of a grid.
struct GridRequest {
  ValueGrid& grid;
  const CompiledSpecies& species;
  Herd& herd;
  std::size_t row;
  std::optional<std::uint32_t> var;
  Point position;
  float amount;
};

template <class Visit>
void for_each_dealing(Simulation& simulation, bool takes, const Visit& visit) {
  for (std::size_t i = 0; i < simulation.herds.size(); ++i) {
    Herd& herd = simulation.herds[i];
    const CompiledSpecies& species = simulation.compiled.species[i];
    for (const Dealing& dealing : species.dealings) {
      for (std::size_t row = 0; row < herd.rows && dealing.takes == takes; ++row) {
        const float amount =
            clamp(herd.notes[dealing.note][row], takes ? 0 : -largest_number, largest_number);
        if (amount == 0) continue;
        visit(GridRequest{simulation.grids[dealing.grid], species, herd, row, dealing.var,
                          herd.get(herd.position, row), amount});
      }
    }
  }
}

void harvest(const GridRequest& one) {
  if (!one.var) return;
  const float got = one.grid.take(one.position, one.amount);
  write_var(one.species, one.herd, *one.var, one.row,
            read_var(one.species, one.herd, *one.var, one.row) + got);
}

}  // namespace

void read_grid(Instruction instruction, const Block& block, Channel& values) {
  const ValueGrid& grid = block.grids[instruction.index];
  const Point axis = unit_along(static_cast<int>(instruction.part));
  for (std::size_t at = 0; at < block.count; ++at) {
    const Point position = block.position(at);
    if (instruction.op == Op::grid_value) {
      values[at] = grid.value_at(position);
    } else if (instruction.op == Op::grid_way) {
      values[at] = dot(grid.way_up(position, instruction.value), axis);
    } else {
      const Point heading = block.herd.get(block.herd.heading, block.first + at);
      values[at] = dot(grid.slope_at(position), from_local(axis, heading, block.up()));
    }
  }
}

void tend_grids(Simulation& simulation) {
  if (simulation.grids.empty()) return;
  for_each_dealing(simulation, true,
                   [](const GridRequest& one) { one.grid.ask(one.position, one.amount); });
  for_each_dealing(simulation, true, [](const GridRequest& one) { harvest(one); });
  for (ValueGrid& grid : simulation.grids) {
    grid.settle();
    grid.step(simulation.jobs);
  }
  // Deposits come after the spreading, so that their square is the highest.
  for_each_dealing(simulation, false,
                   [](const GridRequest& one) { one.grid.add(one.position, one.amount); });
  for (std::size_t i = 0; i < simulation.herds.size(); ++i) {
    Herd& herd = simulation.herds[i];
    for (const Dealing& dealing : simulation.compiled.species[i].dealings) {
      std::fill_n(herd.notes[dealing.note].begin(), herd.rows, 0);
    }
  }
}

}  // namespace veld
