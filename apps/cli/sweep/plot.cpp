#include "sweep/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "figure.hpp"

namespace veld::cli {
namespace {

constexpr std::size_t most_curves = 12;  // that can be told apart; more are drawn as one

struct Mean {
  double sum = 0;
  double count = 0;
};

/// The values of the listed variations, but for the one that goes along the chart.
std::string mix_of(const SweepPlan& plan, const Sweep::Inputs& inputs, std::size_t along) {
  std::string name;
  for (std::size_t i = 0; i < plan.variations.size(); ++i) {
    if (i == along || plan.variations[i].is_range) continue;
    name +=
        fmt::format("{}{} {}", name.empty() ? "" : ", ", plan.variations[i].name, inputs.values[i]);
  }
  return name.empty() ? "mean over the seeds" : name;
}

/// With no variation, the seeds go along it.
std::vector<Figure::Curve> curves_of(const Sweep& sweep, const Journal& finished,
                                     std::size_t measure, std::size_t along) {
  const SweepPlan& plan = sweep.plan();
  std::map<std::string, std::size_t> numbers;
  std::vector<Figure::Curve> curves;
  std::vector<std::map<double, Mean>> means;
  for (std::size_t row = 0; row < sweep.rows(); ++row) {
    const Sweep::Inputs inputs = sweep.inputs(row);
    const auto [named, is_new] = numbers.try_emplace(mix_of(plan, inputs, along), curves.size());
    if (is_new) curves.push_back({.name = named->first, .joined = plan.samples == 0});
    means.resize(curves.size());
    const float value = (*finished.rows()[row])[measure];
    if (!std::isfinite(value)) continue;
    Mean& mean = means[named->second][inputs.values.empty() ? static_cast<double>(inputs.seed)
                                                            : inputs.values[along]];
    mean = {mean.sum + value, mean.count + 1};
  }
  if (curves.size() > most_curves) curves = {{.name = "each mix of the others", .joined = false}};
  if (plan.variations.empty()) curves = {{.name = "each run", .joined = false}};
  for (std::size_t i = 0; i < means.size(); ++i) {
    Figure::Curve& curve = curves[i % curves.size()];
    for (const auto& [x, mean] : means[i]) curve.points.push_back({x, mean.sum / mean.count});
  }
  return curves;
}

Figure chart_of(std::string_view measure, std::string_view along,
                std::vector<Figure::Curve> curves) {
  std::vector<double> xs;
  std::vector<double> ys = {0};
  for (std::size_t i = 0; i < curves.size(); ++i) {
    Figure::style_as_nth(curves[i], i);
    for (const Point point : curves[i].points) xs.push_back(point.x), ys.push_back(point.y);
  }
  if (xs.empty()) xs = {0};
  const auto axis = [](std::string_view label, const std::vector<double>& values) {
    const auto [low, high] = std::minmax_element(values.begin(), values.end());
    return Figure::Axis::covering(label, *low, *high);
  };
  return {measure, axis(along, xs), axis("", ys), std::move(curves)};
}

}  // namespace

std::string sweep_as_svg(const Sweep& sweep, const Journal& finished) {
  const SweepPlan& plan = sweep.plan();
  std::vector<std::size_t> alongs;
  for (std::size_t i = 0; i < plan.variations.size(); ++i) {
    if (plan.variations[i].is_range) alongs.push_back(i);
  }
  if (alongs.empty()) alongs = {0};
  std::vector<Figure> charts;
  for (std::size_t measure = 0; measure < plan.measures.size(); ++measure) {
    for (const std::size_t along : alongs) {
      const std::string_view label =
          plan.variations.empty() ? "seed" : std::string_view(plan.variations[along].name);
      charts.push_back(
          chart_of(plan.measures[measure], label, curves_of(sweep, finished, measure, along)));
    }
  }
  return figures_as_svg(charts);
}

}  // namespace veld::cli
