
#include "base/exponential.hpp"
#include "scene/compile/compile.hpp"
#include "scene/values/attributes.hpp"

namespace veld {
namespace {

constexpr float most_passes = 16;

/// Cuts the world into a whole number of cells, so that they tile a wrapped one.
void lay_cells(const SceneGrid& grid, float cell, const Space& space, std::size_t& room,
               GridPlan& plan, Scope& scope) {
  plan.layout.axes = {0, 3 - up_axis(space)};
  plan.layout.wraps = space.edges == Edges::wrap;
  std::array<double, 2> counts{};
  for (int i = 0; i < 2; ++i) {
    const float side = to_point(space.size)[plan.layout.axes[i]];
    counts[i] = std::max(std::round(double{side} / cell), 1.0);
    plan.layout.cell[i] = static_cast<float>(side / counts[i]);
  }
  if (counts[0] * counts[1] > static_cast<double>(room)) {
    scope.error(grid.cell.empty() ? grid.place : grid.cell.place,
                "this grid would have " + number_text(counts[0] * counts[1]) +
                    " cells, and all grids together have at most " +
                    std::to_string(max_grid_cells) + R"(; raise "cell")");
    return;
  }
  plan.layout.cells = {static_cast<std::uint32_t>(counts[0]),
                       static_cast<std::uint32_t>(counts[1])};
  room -= std::size_t{plan.layout.cells[0]} * plan.layout.cells[1];
}

void set_spread(const SceneGrid& grid, float area_a_step, GridPlan& plan, Scope& scope) {
  const std::array shares = {area_a_step / (plan.layout.cell[0] * plan.layout.cell[0]),
                             area_a_step / (plan.layout.cell[1] * plan.layout.cell[1])};
  // A cell that gave away more than 0.8 of itself in one pass would leave a chequered pattern.
  const float passes = std::ceil(2 * (shares[0] + shares[1]) / 0.8F);
  if (passes > most_passes) {
    scope.error(grid.spread.place,
                R"(this spreads over too many cells in one step; lower it, or raise "cell")");
  } else if (passes > 0) {
    plan.passes = to_word(passes);
    plan.spread = {shares[0] / passes, shares[1] / passes};
  }
}

}  // namespace

std::vector<GridPlan> compile_grids(const Scene& scene, const CompiledSettings& settings,
                                    NamePool& pool, Scope& scope) {
  report_repeats(scene.grids, "grid", scope);
  const float step = settings.step_seconds();
  std::size_t room = max_grid_cells;
  std::vector<GridPlan> plans;
  for (const SceneGrid& grid : scene.grids) {
    const Attributes attributes(grid, scope);
    if (!grid.name.empty()) scope.check_new_name(grid.name, "grid");
    GridPlan plan{.name = pool.keep(grid.name.text),
                  .start = attributes.number(&SceneGrid::start).value_or(0),
                  .regrowth = attributes.number(&SceneGrid::regrow).value_or(0) * step,
                  .most = attributes.number(&SceneGrid::max).value_or(largest_number)};
    if (const std::optional<float> half_life = attributes.number(&SceneGrid::fade)) {
      const float decay = 0.693147181F * step / *half_life;
      plan.kept = exponential(-decay);
      plan.faded = decay < 0.01F ? decay * (1 - decay / 2 * (1 - decay / 3)) : 1 - plan.kept;
    }
    if (plan.start > plan.most)
      scope.error(grid.start.place, R"("start" is above "max"; lower it)");
    lay_cells(grid, attributes.number(&SceneGrid::cell).value_or(largest_number), settings.space,
              room, plan, scope);
    set_spread(grid, attributes.number(&SceneGrid::spread).value_or(0) * step, plan, scope);
    plans.push_back(plan);
  }
  return plans;
}

}  // namespace veld
