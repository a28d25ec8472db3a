// Where to hide, on a level that has walls.

#include "behaviours/hide.hpp"
#include "sim/level/mesh_spots.hpp"
#include "sim/steering/per_agent.hpp"

namespace veld {

void choose_cover(const SteerJob& job, const CoverRules& rules, std::size_t at, Point to_threat) {
  using behaviours::has_cover_key;
  constexpr std::uint32_t steps_between_checks = 8;
  constexpr std::uint32_t steps_between_searches = 32;
  const auto kept = [&](std::uint32_t key) -> float& {
    return job.blackboard(rules.key + key)[at];
  };
  const std::size_t row = job.first + at;
  const std::uint32_t index = job.herd.index[row];
  const bool entering = job.herd.entered[row] == static_cast<std::uint32_t>(job.step);
  const bool has_cover = !entering && kept(has_cover_key) > 0;
  if (!entering &&
      (job.step + index) % (has_cover ? steps_between_checks : steps_between_searches) >= job.steps)
    return;

  const Point position = job.position(at);
  const float radius = job.body.radius;
  const std::optional<EyePoint> sensed =
      job.evaluate.eye_point(rules.behaviour.sense.value_or(self_target), at);
  const std::optional<EyePoint> threat =
      EyePoint{position + to_threat, sensed.value_or(EyePoint{}).eye};
  SpotRules& nearest_hidden = job.buffers.cover_rules;
  nearest_hidden.where.assign({{Op::pair_sight}, {Op::logical_not}});
  nearest_hidden.prefer.assign({{Op::sense_distance}, {Op::negate}});
  SpotQuery query{.rules = nearest_hidden,
                  .settings = job.settings,
                  .body = job.body,
                  .around = job.around,
                  .step = job.step,
                  .asker = {.index = index,
                            .spot = spot_of(job.around.level, job, at, position),
                            .eye = job.around.eyes.of(index),
                            .centre = position},
                  .targets = {&threat, 1},
                  .margin = radius,
                  .measures_walk = false};
  const Point cover = nearest_image({{kept(0), kept(1), kept(2)}}, position, job.settings.space);
  if (has_cover && length(cover - position) <= 2 * rules.range && !query.is_seen(*threat, cover))
    return;

  // The farther it has to look, the farther apart are the places that it tries.
  constexpr float spacings_in_a_radius = 10;
  query.margin = radius + min(rules.gap, radius);
  nearest_hidden.spacing = max(job.body.on_tiles ? 1 : 2 * radius, max(rules.range / 80, 1e-3F));
  std::optional<PlaceFacts> found;
  do {
    nearest_hidden.radius = min(spacings_in_a_radius * nearest_hidden.spacing, rules.range);
    found = job.buffers.cover.find(query).best;
    nearest_hidden.spacing *= 2;
  } while (!found && nearest_hidden.radius < rules.range);
  kept(has_cover_key) = found ? 1 : 0;
  for (int axis = 0; axis < 3; ++axis) kept(axis) = found ? found->place()[axis] : 0;
}

}  // namespace veld
