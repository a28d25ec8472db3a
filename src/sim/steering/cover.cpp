// Where to hide, on a level that has walls.

#include "behaviours/hide.hpp"
#include "sim/navigation/traveller.hpp"
#include "sim/steering/per_agent.hpp"

namespace veld {
namespace {

using behaviours::has_cover_key;

class CoverSearch {
 public:
  CoverSearch(const SteerJob& job, const CoverRules& rules, std::size_t at, Point to_threat)
      : job_(job),
        rules_(rules),
        position_(job.position(at)),
        threat_(position_ + to_threat),
        eye_(job.around.eyes.of(job.herd.index[job.first + at])),
        threat_eye_(eye_) {
    if (!rules.behaviour.sense) return;
    const Reading& reading = job.percepts.readings[*rules.behaviour.sense];
    if (reading.finds(at)) threat_eye_ = job.around.eyes.of(to_word(reading.nearest_index[at]));
  }

  /// Whether the threat sees neither its middle nor so far to either side.
  [[nodiscard]] bool is_hidden(Point place, float margin) const {
    const Point aside = left_of(place - threat_, job_.up()) * margin;
    const auto is_seen = [&](Point point) {
      return job_.around.sees(threat_, threat_eye_, point, eye_);
    };
    return !is_seen(place) && !is_seen(place + aside) && !is_seen(place - aside);
  }

  /// It tries rings that widen, and takes from the first that has any the place farthest from the
  /// threat.
  [[nodiscard]] std::optional<Point> find(Traveller& traveller,
                                          const nav::FollowRules& rules) const {
    const float radius = job_.body.radius;
    const float spacing = max(2 * radius, rules_.range / 48);
    float distance = 0;
    while (distance <= rules_.range) {
      const int places = static_cast<int>(min(6 * distance / max(spacing, tiny), 47)) + 1;
      std::optional<Point> best;
      for (int i = 0; i < places; ++i) {
        const auto [cos, sin] =
            from_degrees(360 * static_cast<float>(i) / static_cast<float>(places));
        const Point tried =
            position_ + (unit_along(0) * cos + unit_along(3 - job_.up()) * sin) * distance;
        if (best && length(tried - threat_) <= length(*best - threat_)) continue;
        const std::optional<Point> place = hiding_place_at(tried, spacing);
        if (place && !(job_.around.level.has_ways() &&
                       job_.around.level.is_cut_off(traveller.follower(rules, *place))))
          best = place;
      }
      if (best || spacing == 0) return best;
      distance += max(spacing, distance / 6);
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::optional<Point> hiding_place_at(Point tried, float spacing) const {
    const Surroundings& around = job_.around;
    if (around.sees(threat_, threat_eye_, tried, eye_)) return std::nullopt;
    if (job_.settings.map && job_.settings.terrain().blocked(tile_at(tried))) return std::nullopt;
    const Point place = around.fitted(
        around.level.mesh() != nullptr ? to_point(around.level.nearest(tried).position) : tried);
    const float radius = job_.body.radius;
    if (length(level(place - tried, job_.up())) > spacing ||
        !is_hidden(place, radius + min(rules_.gap, radius)))
      return std::nullopt;
    return place;
  }

  const SteerJob& job_;
  const CoverRules& rules_;
  Point position_;
  Point threat_;
  float eye_;
  float threat_eye_;
};

}  // namespace

void choose_cover(const SteerJob& job, const CoverRules& rules, std::size_t at, Point to_threat) {
  constexpr std::uint32_t steps_between_checks = 8;
  constexpr std::uint32_t steps_between_searches = 32;
  const auto kept = [&](std::uint32_t key) -> float& {
    return job.blackboard(rules.key + key)[at];
  };
  const std::size_t row = job.first + at;
  const std::uint64_t turn = job.step + job.herd.index[row];
  const bool entering = job.herd.entered[row] == static_cast<std::uint32_t>(job.step);
  const bool has_cover = !entering && kept(has_cover_key) > 0;
  if (!entering && turn % (has_cover ? steps_between_checks : steps_between_searches) != 0) return;

  const CoverSearch search(job, rules, at, to_threat);
  const Point cover =
      nearest_image({{kept(0), kept(1), kept(2)}}, job.position(at), job.settings.space);
  if (has_cover && length(cover - job.position(at)) <= 2 * rules.range &&
      search.is_hidden(cover, job.body.radius))
    return;
  const WayJob way_job{job, job.around, job.steering.speed, job.navigator, job.outbox};
  Traveller traveller(way_job, at);
  const std::optional<Point> found =
      search.find(traveller, follow_rules_of(way_job, job.body.radius, 0, false));
  kept(has_cover_key) = found ? 1 : 0;
  for (int axis = 0; axis < 3; ++axis)
    kept(axis) = keep_wrapped(found.value_or(Point{}), job.settings.space)[axis];
}

}  // namespace veld
