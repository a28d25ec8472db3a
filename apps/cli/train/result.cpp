#include "train/result.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "figure.hpp"
#include "json.hpp"

namespace veld::cli {
namespace {

std::string_view measure_of(const TrainingTask& task) {
  constexpr auto names = std::to_array<std::string_view>({"accuracy", "error", "fitness"});
  return names.at(static_cast<std::size_t>(task.measure));
}

std::string with_unit(const TrainingTask& task, float score) {
  return task.measure == TrainingTask::Measure::accuracy ? fmt::format("{:.2f}%", score * 100)
                                                         : fmt::format("{:.4g}", score);
}

}  // namespace

std::string round_as_text(const TrainingTask& task, const std::vector<Scores>& curve) {
  const auto& [learned, held_out] = curve.back();
  return fmt::format("round {}: {} {}{}", curve.size(), measure_of(task), with_unit(task, learned),
                     held_out ? ", held out " + with_unit(task, *held_out) : "");
}

std::string result_as_text(const TrainingTask& task, const Checkpoint& end,
                           const TrainOptions& options) {
  if (options.json) {
    Json curve = Json::array();
    for (const auto& [learned, held_out] : end.curve) {
      curve.push_back({{"learned", as_printed(learned)},
                       {"held_out", held_out ? Json(as_printed(*held_out)) : Json()}});
    }
    return json_line({{"file", task.out},
                      {"shape", shape_of(end.network)},
                      {"inputs", task.inputs},
                      {"outputs", task.outputs},
                      {"measure", measure_of(task)},
                      {"curve", curve}});
  }
  std::string text = fmt::format("After {}\nInputs: {}\nOutputs: {}\nThe network is in {}\n",
                                 round_as_text(task, end.curve), fmt::join(task.inputs, ", "),
                                 fmt::join(task.outputs, ", "), task.out);
  if (options.curve) text += fmt::format("The curve is in {}\n", *options.curve);
  return text;
}

std::string score_as_text(const TrainingTask& task, float score, bool json) {
  if (json) return json_line({{"measure", measure_of(task)}, {"score", as_printed(score)}});
  return fmt::format("The {} is {} {}\n", measure_of(task), with_unit(task, score), task.source);
}

std::string curve_as_svg(const TrainingTask& task, const std::vector<Scores>& curve) {
  constexpr auto labels = std::to_array<std::string_view>(
      {"classes that are right (%)", "root mean square error", "mean fitness"});
  const bool evolved = task.measure == TrainingTask::Measure::fitness;
  const bool in_percent = task.measure == TrainingTask::Measure::accuracy;
  const bool few = curve.size() <= 40;
  Figure::Curve learned{evolved ? "variants, on new seeds" : "examples learned from",
                        Figure::Hue::blue, false, few};
  Figure::Curve held_out{evolved ? "network, on held-out seeds" : "examples held out",
                         Figure::Hue::orange, false, few};
  double low = in_percent ? 100 : 0;
  double high = low;
  const auto add = [&](Figure::Curve& to, std::size_t round, double score) {
    to.points.push_back({static_cast<double>(round + 1), in_percent ? score * 100 : score});
    low = std::min(low, to.points.back().y);
    high = std::max(high, to.points.back().y);
  };
  for (std::size_t round = 0; round < curve.size(); ++round) {
    add(learned, round, curve[round].learned);
    if (const std::optional<float> score = curve[round].held_out) add(held_out, round, *score);
  }
  Figure figure{
      .title = "Learning curve",
      .x = Figure::Axis::covering("round", 0, std::max(static_cast<double>(curve.size()), 5.0)),
      .y = Figure::Axis::covering(labels.at(static_cast<std::size_t>(task.measure)),
                                  in_percent ? std::min(low, 99.0) : low, high),
      .curves = {learned}};
  if (!held_out.points.empty()) figure.curves.push_back(held_out);
  return figure_as_svg(figure);
}

}  // namespace veld::cli
