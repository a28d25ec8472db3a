#include "nav/tile_search/smoothing.hpp"

namespace veld::nav {
namespace {

constexpr int smoothing_passes = 2;
constexpr double finest_slide = 0.25;
constexpr double cost_rounding = 1 + 1e-6;

/// What it takes of a budget to look along a line.
std::int64_t nodes_along(const Cells& cells, Vec3 from, Vec3 to) {
  const double length = std::min<double>(distance_between(from, to), cells.columns + cells.rows);
  return 1 + static_cast<std::int64_t>(length) * (cells.side + 1) / 16;
}

}  // namespace

void Smoothing::start() {
  pass = 0;
  tight.clear();
}

bool Smoothing::run(const Cells& cells, std::int64_t& budget) {
  while (pass < smoothing_passes) {
    if (budget <= 0) return false;
    if (tight.empty()) {
      begin_pass(cells, budget);
    } else if (next < slack.size()) {
      add_corner(cells, budget);
    } else {
      slack.assign(tight.rbegin(), tight.rend());
      tight.clear();
      ++pass;
    }
  }
  return true;
}

void Smoothing::begin_pass(const Cells& cells, std::int64_t& budget) {
  costs.assign(1, 0);
  for (std::size_t i = 1; i < slack.size(); ++i) {
    costs.push_back(costs.back() + cost_along(cells, slack[i - 1], slack[i]));
  }
  budget -= 1 + static_cast<std::int64_t>(slack.size()) / 4;
  tight.push_back(slack.front());
  next = 1;
  cost_to_anchor = 0;
}

void Smoothing::add_corner(const Cells& cells, std::int64_t& budget) {
  const Vec3 anchor = tight.back();
  const auto is_shortcut = [&](Vec3 to, double cost_to) {
    budget -= nodes_along(cells, anchor, to);
    return has_room_along(cells, anchor, to) &&
           (cells.uniform() ||
            cost_along(cells, anchor, to) <= (cost_to - cost_to_anchor) * cost_rounding);
  };

  // Strides double until one is too long, and then halve, so a long leg takes few looks.
  std::size_t good = next;
  std::size_t bad = slack.size();
  for (std::size_t stride = 1; good + 1 < bad; stride *= 2) {
    const std::size_t tried =
        bad == slack.size() ? std::min(good + stride, bad - 1) : (good + bad) / 2;
    (is_shortcut(slack[tried], costs[tried]) ? good : bad) = tried;
  }

  // The corner slides on along the next leg, as far as it stays in sight.
  Vec3 corner = slack[good];
  double cost_to_corner = costs[good];
  for (Vec3 hidden = bad < slack.size() ? slack[bad] : corner;
       distance_between(corner, hidden) > finest_slide;) {
    const Vec3 middle = (corner + hidden) * 0.5F;
    if (middle == corner || middle == hidden) break;
    const double cost_to_middle = cost_to_corner + cost_along(cells, corner, middle);
    if (is_shortcut(middle, cost_to_middle)) {
      corner = middle;
      cost_to_corner = cost_to_middle;
    } else {
      hidden = middle;
    }
  }
  tight.push_back(corner);
  cost_to_anchor = cost_to_corner;
  next = good + 1;
}

}  // namespace veld::nav
