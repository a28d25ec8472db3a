#include "sim/lifecycle/commit.hpp"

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
void for_each_grid_transfer(Simulation& simulation, bool takes, const Visit& visit) {
  for (std::size_t i = 0; i < simulation.herds.size(); ++i) {
    Herd& herd = simulation.herds[i];
    const CompiledSpecies& species = simulation.compiled.species[i];
    for (const GridTransfer& exchange : species.grid_transfers) {
      for (std::size_t row = 0; row < herd.rows && exchange.takes == takes; ++row) {
        const float amount =
            clamp(herd.blackboard[exchange.key][row], takes ? 0 : -largest_number, largest_number);
        if (amount == 0) continue;
        visit(GridRequest{simulation.grids[exchange.grid], species, herd, row, exchange.var,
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

void update_influence_maps(Simulation& simulation) {
  if (simulation.grids.empty()) return;
  for_each_grid_transfer(simulation, true,
                         [](const GridRequest& one) { one.grid.ask(one.position, one.amount); });
  for_each_grid_transfer(simulation, true, [](const GridRequest& one) { harvest(one); });
  for (ValueGrid& grid : simulation.grids) {
    grid.settle();
    grid.step(simulation.jobs);
  }
  // Deposits come after the spreading, so that their square is the highest.
  for_each_grid_transfer(simulation, false,
                         [](const GridRequest& one) { one.grid.add(one.position, one.amount); });
  for (std::size_t i = 0; i < simulation.herds.size(); ++i) {
    Herd& herd = simulation.herds[i];
    for (const GridTransfer& exchange : simulation.compiled.species[i].grid_transfers) {
      std::fill_n(herd.blackboard[exchange.key].begin(), herd.rows, 0);
    }
  }
}

}  // namespace veld
