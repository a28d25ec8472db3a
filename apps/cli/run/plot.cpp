#include "run/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "veld/tools/files.hpp"

namespace veld::cli {

Plot::Plot(const std::string& file, const World& world, std::uint64_t last_step)
    : file_(path_from(file)),
      start_(world.time()),
      first_step_(std::min(world.steps(), last_step)),
      last_step_(last_step) {}

void Plot::observe(const World& world) {
  constexpr std::uint64_t most_points = 600;
  const std::uint64_t stride = (last_step_ - first_step_) / most_points + 1;
  if ((world.steps() - first_step_) % stride != 0 && world.steps() != last_step_) return;
  std::size_t curve = 0;
  const auto add = [&](std::string_view name, double amount) {
    if (curve == curves_.size()) curves_.push_back({.name = std::string(name), .dots = false});
    curves_[curve++].points.push_back({world.time(), amount});
  };
  for (const SpeciesInfo& species : world.species()) {
    add(species.name, static_cast<double>(world.agents(species.name).size()));
  }
  for (const GridView& grid : world.grids()) {
    add(grid.name, std::accumulate(grid.values.begin(), grid.values.end(), 0.0));
  }
}

/// Hunters are few and prey many, so each is drawn as a share of its own peak.
void Plot::finish(const World& world) {
  const auto is_lower = [](Point a, Point b) { return a.y < b.y; };
  double lowest = 0;
  for (std::size_t i = 0; i < curves_.size(); ++i) {
    Figure::Curve& curve = curves_[i];
    const auto [least, most] =
        std::minmax_element(curve.points.begin(), curve.points.end(), is_lower);
    curve.name += fmt::format(", {:.0f} to {:.0f}", least->y, most->y);
    Figure::style_as_nth(curve, i);
    const double peak = std::max({most->y, -least->y, 1e-30});
    lowest = std::min(lowest, least->y / peak);
    for (Point& point : curve.points) point.y /= peak;
  }
  file_.write(figure_as_svg({"Populations", Figure::Axis::covering("seconds", start_, world.time()),
                             Figure::Axis::covering("share of its peak", lowest, 1), curves_}));
  file_.commit();
}

}  // namespace veld::cli
