#include "nav/flow/field_inputs.hpp"

namespace veld::nav {

void FieldInputs::set_goals(std::span<const Vec3> points) {
  seeds.clear();
  seeds.reserve(points.size());
  goals.resize(points.size());
  std::ranges::transform(points, goals.begin(), flattened);
  nearest.reset();
}

bool FieldInputs::place_goals(const Cells& cells, std::int64_t& budget) {
  for (; seeds.size() < goals.size(); --budget) {
    if (budget <= 0) return false;
    Vec3& goal = goals[seeds.size()];
    if (!nearest) nearest = NearestCell{.point = goal, .best = covering_cell(cells, goal)};
    const bool is_covered = nearest->ring == 0 && nearest->best != no_node;
    if (!is_covered && !nearest->run(cells, budget)) return false;
    const Node node = nearest->best;
    seeds.push_back(node);
    nearest.reset();
    if (node == no_node) continue;
    const Vec3 middle = cells.position(cells.cell(node));
    goal = cells.cell(node) == cells.cell_at(goal) ? cells.nearest_image(goal, middle) : middle;
  }
  return true;
}

}  // namespace veld::nav
