#include "base/boxed.hpp"
#include "base/float_mode.hpp"
#include "nav/flow/field_builder.hpp"

namespace veld::nav {

/// What a `FlowField` holds. It touches every page of a field in order, which makes them one flat
/// array.
struct FieldState {
  FlowData shown;
  FieldBuilder builder;
  FlowView view;  // of `shown`, but for its arrays
  Tile size;      // of the cells that the next is for
  bool building = false;
  bool ready = false;
  bool placed = false;
  Node laid_out = 0;

  void start(const Cells& cells, std::span<const Vec3> goals, float range,
             std::optional<FleeRules> flee) {
    for (const Vec3 goal : goals) require_finite_point(goal, flee ? "a threat" : "a goal");
    building = false;  // in case memory runs out
    builder.field.inputs.set_goals(goals);
    builder.range = range;
    builder.flee = flee;
    builder.make_room(cells);
    builder.field.flows.reserve(cells.costs.size());
    // Or else the second field would have to wait for its memory.
    if (!ready) {
      shown.flows.make_room(cells.costs.size());
      shown.flows.reserve(cells.costs.size());
    }
    size = {cells.columns, cells.rows};
    placed = false;
    laid_out = 0;
    building = true;
  }

  void run(const Cells& cells, std::int64_t& budget) {
    constexpr std::int64_t nodes_a_page = 4;
    if (!placed) {
      if (!builder.field.inputs.place_goals(cells, budget)) return;
      builder.start(cells);
      placed = true;
    }
    for (; laid_out < cells.costs.size(); laid_out += page_size, budget -= nodes_a_page) {
      if (budget <= 0) return;
      builder.field.flows.touch(laid_out);
    }
    builder.run(cells, budget);
    if (builder.stage != FieldBuilder::Stage::done) return;
    std::swap(shown, builder.field);
    view = {.columns = cells.columns, .rows = cells.rows, .offset = 1 - cells.shift()};
    building = false;
    ready = true;
  }
};

Vec3 FlowView::direction(Vec3 point) const {
  const StandardFloatMode mode;
  const Flow& flow = at(point);
  const Vec3 way = flow.straight_to < 0
                       ? flow_off_walls({flows, {}, goals, columns, rows, offset}, point)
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
  if (state_->size != Tile{grid.cells().columns, grid.cells().rows})
    throw Error("this flow field was not started on this grid");
  const StandardFloatMode mode;
  std::int64_t left = budget;
  state_->run(grid.cells(), left);
  return budget - left;
}

bool FlowField::building() const { return state_->building; }

bool FlowField::ready() const { return state_->ready; }

FlowView FlowField::view() const {
  static constexpr Flow nothing;
  if (!ready()) return {.flows = {&nothing, 1}};
  FlowView view = state_->view;
  view.flows = state_->shown.flows.items().subspan(
      page_size, static_cast<std::size_t>(view.columns) * static_cast<std::size_t>(view.rows));
  view.goals = state_->shown.inputs.goals;
  return view;
}

}  // namespace veld::nav

template class veld::Boxed<veld::nav::FieldState>;
