
#include "base/boxed.hpp"
#include "base/float_mode.hpp"
#include "nav/tiles/field_builder.hpp"
#include "nav/tiles/flow_way.hpp"

namespace veld::nav {

void FieldState::start(const Cells& cells, std::span<const Vec3> goals, float range,
                       std::optional<FleeRules> flee) {
  for (const Vec3 goal : goals) require_finite_point(goal, flee ? "a threat" : "a goal");
  builder.stage = FieldBuilder::Stage::done;  // in case memory runs out
  builder.field.goals.resize(goals.size());
  std::transform(goals.begin(), goals.end(), builder.field.goals.begin(), flattened);
  builder.range = range;
  builder.flee = flee;
  // Or else the second field would have to wait for its memory.
  if (shown.columns == 0) shown.flows.resize(cells.costs.size());
  builder.start(cells);
}

Vec3 FlowView::direction(Vec3 point) const {
  const StandardFloatMode mode;
  const Flow& flow = at(point);
  const Vec3 way = flow.straight_to < 0 ? flow_off_walls(*this, point)
                                        : goals[flow.straight_to] - flattened(point);
  const auto length = static_cast<float>(distance_between(way, {}));
  return length > 0 ? Vec3{way.x / length, way.y / length} : Vec3{};
}

void FlowField::start(const Grid& grid, std::span<const Vec3> goals, float range) {
  if (!(range > 0)) throw Error("the range of a flow field must be above 0");
  state_->start(grid.cells(), goals, range, std::nullopt);
}

void FlowField::start_fleeing(const Grid& grid, std::span<const Vec3> threats, FleeRules rules) {
  const auto is_amount = [](float number) { return std::isfinite(number) && number >= 0; };
  if (!is_amount(rules.safe) || !is_amount(rules.berth) || !is_amount(rules.boldness) ||
      rules.safe == 0) {
    throw Error("to flee, safe must be above 0, berth and boldness at least 0, and all finite");
  }
  state_->start(grid.cells(), threats, rules.safe, rules);
}

std::int64_t FlowField::run(const Grid& grid, std::int64_t budget) {
  if (!building()) return 0;
  FieldBuilder& builder = state_->builder;
  if (builder.field.columns != grid.cells().columns || builder.field.rows != grid.cells().rows) {
    throw Error("this flow field was not started on this grid");
  }
  const StandardFloatMode mode;
  std::int64_t left = budget;
  builder.run(grid.cells(), left);
  if (!building()) std::swap(state_->shown, builder.field);
  return budget - left;
}

bool FlowField::building() const { return state_->builder.stage != FieldBuilder::Stage::done; }

bool FlowField::ready() const { return state_->shown.columns > 0; }

FlowView FlowField::view() const {
  static constexpr Flow nothing;
  if (!ready()) return {.flows = {&nothing, 1}};
  const FlowData& field = state_->shown;
  return {field.flows.items(), field.goals, field.columns, field.rows, field.offset};
}

}  // namespace veld::nav

template class veld::Boxed<veld::nav::FieldState>;
