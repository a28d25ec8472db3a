// Reading a flow field, for one point or a vector of them.
#pragma once

#include "base/vec.hpp"
#include "nav/search/paged.hpp"
#include "veld/nav.hpp"

namespace veld::nav {

/// A `FlowView` whose flows are in pages, as `Paged` has them. With no `starts` they are flat.
struct PagedFlows {
  std::span<const Flow> flows{};
  std::span<const std::uint32_t> starts{};
  std::span<const Vec3> goals{};
  int columns = 1;
  int rows = 1;
  float offset = 0;

  /// For a finite point.
  [[nodiscard]] const Flow& at(Vec3 point) const;
};

/// The cell of a field that a point is in, as in `FlowView::at`.
template <class Real>
class FlowCell {
 public:
  VELD_INLINE FlowCell(const PagedFlows& view, Vec<Real, 2> point) : view_(view) {
    const float shift = floor(view.offset);
    const float border = 1 - (view.offset - shift);
    for (int axis = 0; axis < 2; ++axis) {
      // Adding the offset first could round a point that is just short of a wall into it.
      const Real whole = floor(point[axis]);
      const Real part = point[axis] - whole;
      const auto beyond = part >= border;
      place_[axis] = whole + select(beyond, Real(shift + 1), Real(shift));
      off_middle_[axis] = part - select(beyond, Real(border + 0.5F), Real(border - 0.5F));
    }
  }

  /// How many words into the flows its own begins.
  [[nodiscard]] VELD_INLINE auto start() const { return start_at(place_); }

  [[nodiscard]] VELD_INLINE Vec<Real, 2> flow() const {
    return {{gather(&view_.flows[0].x, start()), gather(&view_.flows[0].y, start())}};
  }

  /// A disc at the edge of its cell could meet the corner ahead squarely, and not slide off. So
  /// with a wall ahead on its own side, it also makes for the middle of its row or column.
  [[nodiscard]] VELD_INLINE Vec<Real, 2> off_walls(Vec<Real, 2> flow) const {
    const auto along_x = abs(flow[0]) >= abs(flow[1]);
    const Vec<Real, 2> aside{
        {select(along_x, Real(0.0F), off_middle_[0]), select(along_x, off_middle_[1], Real(0.0F))}};
    const Vec<Real, 2> lean{
        {select(along_x, flow[0], aside[0]), select(along_x, aside[1], flow[1])}};
    Vec<Real, 2> corner = place_;
    for (int axis = 0; axis < 2; ++axis) {
      corner[axis] = corner[axis] + select(lean[axis] < 0.0F, Real(-1.0F), Real(1.0F));
    }
    const auto walled = gather(&view_.flows[0].cost, start_at(corner)) == TileMap::wall;
    return select(both(walled, dot(flow, flow) > 0.0F), flow - aside * 2.0F, flow);
  }

 private:
  [[nodiscard]] VELD_INLINE auto start_at(Vec<Real, 2> place) const {
    constexpr std::uint32_t words = sizeof(Flow) / sizeof(float);
    const Real column = clamp(place[0], Real(0.0F), Real(static_cast<float>(view_.columns - 1)));
    const Real row = clamp(place[1], Real(0.0F), Real(static_cast<float>(view_.rows - 1)));
    const auto node = to_word(row) * static_cast<std::uint32_t>(view_.columns) + to_word(column);
    if (view_.starts.empty()) return node * words;
    return (gather(view_.starts.data(), node >> page_bits) + (node & (page_size - 1))) * words;
  }

  const PagedFlows& view_;
  Vec<Real, 2> place_;  // the column and the row
  Vec<Real, 2> off_middle_;
};

inline const Flow& PagedFlows::at(Vec3 point) const {
  return flows[FlowCell<float>(*this, {{point.x, point.y}}).start() /
               (sizeof(Flow) / sizeof(float))];
}

inline Vec3 flow_off_walls(const PagedFlows& view, Vec3 point) {
  const FlowCell<float> cell(view, {{point.x, point.y}});
  const auto [x, y] = cell.off_walls(cell.flow()).parts;
  return {x, y};
}

}  // namespace veld::nav
