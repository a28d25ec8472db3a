#include "space/influence/value_grid.hpp"

#include "base/jobs.hpp"
#include "space/edges.hpp"

namespace veld {
namespace {

/// Subnormal numbers would be slow.
float unless_faint(float value) { return abs(value) < 1e-20F ? 0 : value; }

/// Whether rounding would distort a change by this share of a value. The share is rounded too.
bool is_slow(float share) { return is_small_beside(share, 4); }

/// How much higher the squares beside one are, if none of them is cut: back and forth on each axis.
std::array<float, 4> rises_round(std::size_t square, const Squares& squares,
                                 const SquareLayout& layout, const float* values) {
  const std::size_t columns = layout.cells[0];
  const std::size_t column = square % columns;
  const std::size_t row = square / columns;
  const auto rise = [&](std::size_t other, int axis) {
    return (values[other] - values[square]) * squares.open()[other] / layout.cell[axis];
  };
  return {rise(row * columns + squares.beside(column, 0, -1), 0),
          rise(row * columns + squares.beside(column, 0, 1), 0),
          rise(squares.beside(row, 1, -1) * columns + column, 1),
          rise(squares.beside(row, 1, 1) * columns + column, 1)};
}

}  // namespace

ValueGrid::ValueGrid(const GridPlan& plan, const TileMap* map)
    : plan_(plan), squares_(plan.layout, map) {
  const std::span<const float> open = squares_.open();
  fit(open.size());
  for (std::size_t slot = 0; slot < open.size(); ++slot)
    values_[slot] = open[slot] != 0 ? plan.start : 0;
  add_up_parts();
}

void ValueGrid::fit(std::size_t slots) {
  if (slots <= values_.size()) return;
  if (plan_.passes > 0) next_.resize(slots);
  if (has_remainders_) remainders_.resize(slots);
  asked_.resize(slots);
  values_.resize(slots);
}

void ValueGrid::keep_remainders() {
  if (has_remainders_) return;
  remainders_.assign(values_.size(), 0);
  has_remainders_ = true;
}

void ValueGrid::add_up_parts(std::size_t square) {
  float sum = 0;
  for (const std::uint32_t slot : squares_.cuts().at(square).slots) sum += values_[slot];
  set(square, {sum});
}

void ValueGrid::add_up_parts() {
  for (const auto& [square, cut] : squares_.cuts()) {
    float sum = 0;
    for (const std::uint32_t slot : cut.slots) sum += values_[slot];
    set(square, {sum});
  }
}

void ValueGrid::take_over(const ValueGrid& other) {
  if (other.has_remainders_) keep_remainders();
  const auto copy = [&](std::size_t slot, Point point) {
    if (const auto there = other.squares_.spot_at(point)) set(slot, other.get(there->slot));
  };
  for (std::size_t square = 0; square < squares_.count(); ++square) {
    if (squares_.open()[square] != 0) copy(square, squares_.centre(square));
  }
  for (const auto& [square, cut] : squares_.cuts()) {
    for (std::uint32_t part = 0; part < cut.slots.size(); ++part)
      copy(cut.slots[part], squares_.point_in(square, part));
  }
  add_up_parts();
}

void ValueGrid::recut(std::size_t square, const TileMap& map) {
  Squares::Cut cut = squares_.cut(square, map);
  fit(squares_.open().size() + cut.slots.size());
  squares_.adopt(square, std::move(cut));
}

/// What a part held goes evenly to those of its tiles that stay open.
void ValueGrid::share_out(std::size_t square, const TileMap& map) {
  struct Held {
    double amount = 0;
    double tiles = 0;
  };
  const Array<std::uint32_t> before = squares_.slots_of_tiles(square);
  std::map<std::uint32_t, Held> held;
  for (const std::uint32_t slot : before) {
    if (slot != Squares::none) held[slot].amount = double{values_[slot]} + get(slot).remainder;
  }
  recut(square, map);
  const Array<std::uint32_t> after = squares_.slots_of_tiles(square);
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (after[i] != Squares::none) ++held[before[i]].tiles;
  }
  std::map<std::uint32_t, double> given;
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (after[i] != Squares::none)
      given[after[i]] += held[before[i]].amount / held[before[i]].tiles;
  }
  set(square, {});
  for (const auto& [slot, amount] : given) {
    const auto value = static_cast<float>(amount);
    set(slot, set_to({value, static_cast<float>(amount - value)}, min(value, plan_.most)));
  }
  if (squares_.cuts().contains(square)) add_up_parts(square);
}

void ValueGrid::update_tile(Tile tile, const TileMap& map) {
  squares_.for_each_square_on(tile, [&](std::size_t square) {
    if (squares_.can_be_cut()) return share_out(square, map);
    recut(square, map);
    if (squares_.open()[square] == 0) set(square, {});
  });
}

void ValueGrid::restore_tile(Tile tile, const TileMap& map) {
  if (!squares_.can_be_cut()) return;
  squares_.for_each_square_on(tile, [&](std::size_t square) { recut(square, map); });
}

/// With remainders, `next_` gets the gain alone.
void ValueGrid::spread_row(std::size_t row) {
  const std::size_t columns = plan_.layout.cells[0];
  const float* const values = values_.data();
  const float* const open = squares_.open().data();
  const std::size_t first = row * columns;
  const std::size_t below = squares_.beside(row, 1, -1) * columns;
  const std::size_t above = squares_.beside(row, 1, 1) * columns;
  const std::array<float, 2> share = plan_.spread;
  const float whole = has_remainders_ ? 0 : 1;
  float* const next = &next_[first];
  const auto spread = [=](std::size_t column, std::size_t left, std::size_t right) {
    const float own = values[first + column];
    const auto from = [=](std::size_t square) { return (values[square] - own) * open[square]; };
    const float gain = (from(first + left) + from(first + right)) * share[0] +
                       (from(below + column) + from(above + column)) * share[1];
    next[column] = own * whole + gain * open[first + column];
  };
  for (std::size_t column = 1; column + 1 < columns; ++column)
    spread(column, column - 1, column + 1);
  for (const std::size_t end : {std::size_t{0}, columns - 1}) {
    spread(end, squares_.beside(end, 0, -1), squares_.beside(end, 0, 1));
  }
}

void ValueGrid::spread(Jobs& jobs, std::size_t tasks) {
  const std::span<const Squares::Opening> openings = squares_.openings();
  jobs.for_each(tasks, [&](std::size_t task, std::size_t /*thread*/) {
    const std::size_t rows = plan_.layout.cells[1];
    for (std::size_t row = rows * task / tasks; row < rows * (task + 1) / tasks; ++row)
      spread_row(row);
  });
  for (std::size_t slot = squares_.count(); slot < values_.size(); ++slot)
    next_[slot] = has_remainders_ ? 0 : values_[slot];
  for (const Squares::Opening& opening : openings) {
    const float flow = (values_[opening.beyond] - values_[opening.slot]) *
                       (plan_.spread[opening.axis] * opening.share);
    next_[opening.slot] += flow;
    next_[opening.beyond] -= flow;
  }
  if (!has_remainders_) return values_.swap(next_);
  jobs.for_each(tasks, [&](std::size_t task, std::size_t /*thread*/) {
    const std::size_t end = values_.size() * (task + 1) / tasks;
    for (std::size_t slot = values_.size() * task / tasks; slot < end; ++slot)
      set(slot, get(slot) + next_[slot]);
  });
}

bool ValueGrid::fade_and_regrow(std::size_t first, std::size_t end) {
  const GridPlan plan = plan_;
  float* const values = values_.data();
  const float* const open = squares_.open().data();
  const float too_large = plan.regrowth == 0 ? infinity : abs(plan.regrowth) / small_share;
  std::uint32_t outgrown = 0;
  for (std::size_t slot = first; slot < end; ++slot) {
    const float value = min(values[slot] * plan.kept + plan.regrowth * open[slot], plan.most);
    values[slot] = unless_faint(value);
    outgrown |= abs(value) * open[slot] > too_large ? 1 : 0;
  }
  return outgrown == 0;
}

void ValueGrid::fade_and_regrow_with_remainders(std::size_t first, std::size_t end) {
  const GridPlan plan = plan_;
  float* const values = values_.data();
  float* const remainders = remainders_.data();
  const float* const open = squares_.open().data();
  for (std::size_t slot = first; slot < end; ++slot) {
    Compensated sum = Compensated{values[slot], remainders[slot]} +
                      (plan.regrowth * open[slot] - values[slot] * plan.faded);
    sum = set_to(sum, unless_faint(min(sum.value, plan.most)));
    values[slot] = sum.value;
    remainders[slot] = unless_faint(sum.remainder);
  }
}

void ValueGrid::step(Jobs& jobs) {
  if (plan_.passes == 0 && plan_.faded == 0 && plan_.regrowth == 0) return;
  if (is_slow(plan_.faded) || is_slow(plan_.spread[0])) keep_remainders();
  // Waking a thread costs more than a small grid does.
  const std::size_t slots = squares_.open().size();
  const std::size_t tasks = std::min<std::size_t>(slots / 32768 + 1, plan_.layout.cells[1]);
  for (std::uint32_t pass = 0; pass < plan_.passes; ++pass) spread(jobs, tasks);
  std::atomic<bool> precise = true;
  jobs.for_each(tasks, [&](std::size_t task, std::size_t /*thread*/) {
    const std::size_t first = slots * task / tasks;
    const std::size_t end = slots * (task + 1) / tasks;
    if (has_remainders_) return fade_and_regrow_with_remainders(first, end);
    if (!fade_and_regrow(first, end)) precise = false;
  });
  add_up_parts();
  if (!precise) keep_remainders();
}

float ValueGrid::value_at(Point point) const {
  const std::optional<Squares::Spot> spot = squares_.spot_at(point);
  return spot ? values_[spot->slot] : 0;
}

float ValueGrid::rise(Squares::Spot spot, int axis, int way) const {
  float rise = 0;
  squares_.for_each_opening(spot.square, axis, way, [&](const Squares::Opening& opening) {
    if (opening.slot == spot.slot)
      rise += (values_[opening.beyond] - values_[spot.slot]) * opening.share;
  });
  return rise / plan_.layout.cell[axis];
}

Point ValueGrid::slope_at(Point point) const {
  const std::optional<Squares::Spot> spot = squares_.spot_at(point);
  if (!spot) return {};
  const std::array<float, 4> rises =
      squares_.can_be_cut() && squares_.is_near_cut(spot->square)
          ? std::array{rise(*spot, 0, -1), rise(*spot, 0, 1), rise(*spot, 1, -1), rise(*spot, 1, 1)}
          : rises_round(spot->square, squares_, plan_.layout, values_.data());
  Point slope{};
  for (int i = 0; i < 2; ++i) slope[plan_.layout.axes[i]] = (rises[2 * i + 1] - rises[2 * i]) / 2;
  return slope;
}

/// A blend of two openings might lead into the wall between them, so it takes the steepest.
Point ValueGrid::way_up_among_walls(Squares::Spot spot, Point point, float sign) const {
  Squares::Opening steepest;
  float most = 0;
  for (int side = 0; side < 4; ++side) {
    const int axis = side / 2;
    squares_.for_each_opening(spot.square, axis, side % 2 * 2 - 1, [&](const auto& opening) {
      const float rise =
          (values_[opening.beyond] - values_[spot.slot]) * sign / plan_.layout.cell[axis];
      if (opening.slot != spot.slot || rise <= most) return;
      steepest = opening;
      most = rise;
    });
  }
  return most > 0 ? squares_.way_to(steepest, spot.square, point) * most : Point{};
}

Point ValueGrid::way_up(Point point, float sign) const {
  const std::optional<Squares::Spot> spot = squares_.spot_at(point);
  if (!spot) return {};
  if (squares_.can_be_cut() && squares_.is_near_cut(spot->square))
    return way_up_among_walls(*spot, point, sign);
  const std::array rises = rises_round(spot->square, squares_, plan_.layout, values_.data());
  Point way{};
  for (int i = 0; i < 2; ++i)
    way[plan_.layout.axes[i]] = max(rises[2 * i + 1] * sign, 0) - max(rises[2 * i] * sign, 0);
  return way;
}

void ValueGrid::add(Point point, float amount) {
  const std::optional<Squares::Spot> spot = squares_.spot_at(point);
  if (!spot) return;
  if (is_small_beside(amount, values_[spot->slot])) keep_remainders();
  const Compensated sum = get(spot->slot) + amount;
  set(spot->slot, set_to(sum, clamp(sum.value, -farthest, plan_.most)));
  if (spot->slot != spot->square) add_up_parts(spot->square);
}

void ValueGrid::ask(Point point, float amount) {
  const std::optional<Squares::Spot> spot = squares_.spot_at(point);
  if (!spot) return;
  if (is_small_beside(amount, values_[spot->slot])) keep_remainders();
  if (asked_[spot->slot] == 0) asked_of_.push_back(*spot);
  asked_[spot->slot] += amount;
}

float ValueGrid::take(Point point, float asked) const {
  const std::optional<Squares::Spot> spot = squares_.spot_at(point);
  return spot ? asked * clamp(values_[spot->slot] / asked_[spot->slot], 0.0F, 1.0F) : 0;
}

void ValueGrid::settle() {
  for (const auto [square, slot] : asked_of_) {
    const Compensated left = get(slot) + -std::exchange(asked_[slot], 0.0F);
    set(slot, left.value > 0 ? left : Compensated{min(values_[slot], 0)});
    if (slot != square) add_up_parts(square);
  }
  asked_of_.clear();
}

}  // namespace veld
