#include "nav/volume/tightening.hpp"

#include "nav/stored.hpp"
#include "nav/volume/octree.hpp"

namespace veld::nav {
namespace {

constexpr std::uint32_t pulling_passes = 4;

/// One corner, between two points that stay where they are.
class Bend {
 public:
  Bend(const Airspace& air, Point before, Point corner, Point after)
      : air_(air), before_(before), corner_(corner), after_(after) {}

  [[nodiscard]] Point corner() const { return corner_; }
  [[nodiscard]] std::int64_t spent() const { return spent_; }
  [[nodiscard]] bool is_needless() { return sees(before_, after_); }

  /// Along each leg until the other touches something, and then along whatever that is.
  void pull() {
    for (const Point end : {before_, after_}) slide((end - corner_) * 0.5F);
    const Point across = direction(cross(corner_ - before_, after_ - corner_));
    const float reach = min(length(corner_ - before_), length(after_ - corner_)) / 4;
    for (const Point axis : {across, unit_along(0), unit_along(1), unit_along(2)}) {
      const Point downhill = direction(before_ - corner_) + direction(after_ - corner_);
      slide(axis * (dot(downhill, axis) < 0 ? -reach : reach));
    }
  }

  /// Two corners in place of this one, if those save at least `gain`.
  [[nodiscard]] std::optional<std::array<Point, 2>> cut(float gain) {
    float share = 0.75F;
    for (int attempt = 0; attempt < 6; ++attempt, share *= 0.6F) {
      const std::array ends{lerp(corner_, before_, share), lerp(corner_, after_, share)};
      if (air_.cost(ends[0], corner_) + air_.cost(corner_, ends[1]) - air_.cost(ends[0], ends[1]) <
          gain)
        break;
      if (has_room(ends[0]) && has_room(ends[1]) && sees(ends[0], ends[1])) return ends;
    }
    return std::nullopt;
  }

  /// A body lags behind its way, so it needs more room in a sharp turn.
  void widen() {
    const Point outward = direction(corner_ - before_) + direction(corner_ - after_);
    Point way = outward * ((air_.radius() / 2 + air_.limits().turning_radius) / 2);
    for (int tries = 0; tries < 3 && !move_to(corner_ + way); ++tries) way = way * 0.5F;
  }

 private:
  bool sees(Point from, Point to) {
    spent_ += effort::line;
    return air_.is_clear(from, to);
  }

  bool has_room(Point point) {
    spent_ += effort::fit;
    const std::optional<Point> place = air_.fitted(point);
    return place && length(*place - point) <= air_.radius() * 0.01F;
  }

  [[nodiscard]] float cost_by(Point point) const {
    return air_.cost(before_, point) + air_.cost(point, after_);
  }

  bool move_to(Point point) {
    const int up = up_axis(air_.space());
    if (air_.is_level()) point[up] = corner_[up];
    if (!sees(before_, point) || !sees(point, after_) || !has_room(point)) return false;
    corner_ = point;
    return true;
  }

  /// By halves, for as long as that could save anything much.
  void slide(Point way) {
    const float least_gain = 1e-3F * cost_by(corner_);
    for (int tries = 0; tries < 6; ++tries, way = way * 0.5F) {
      const float gain = cost_by(corner_) - cost_by(corner_ + way);
      if (gain >= least_gain) move_to(corner_ + way);
    }
  }

  const Airspace& air_;
  Point before_;
  Point corner_;
  Point after_;
  std::int64_t spent_ = 0;
};

}  // namespace

bool Tightening::is_done() const { return pass > pulling_passes || points.size() <= 2; }

std::int64_t Tightening::step(const Airspace& air) {
  const auto place = points.begin() + corner;
  Bend bend(air, place[-1], *place, place[1]);
  if (bend.is_needless()) {
    points.erase(place);
  } else {
    // The first pass only drops corners, of which there are many.
    if (pass > 0) pass < pulling_passes ? bend.pull() : bend.widen();
    *place = bend.corner();
    const bool may_cut = pass > 0 && pass + 1 < pulling_passes;
    if (const auto two = may_cut ? bend.cut(0.01F * air.cost(place[-1], place[1])) : std::nullopt) {
      *place = (*two)[1];
      points.insert(place, (*two)[0]);
      ++corner;
    }
    ++corner;
  }
  if (corner + 1 >= points.size()) {
    ++pass;
    corner = 1;
  }
  return bend.spent();
}

void Tightening::transfer(Archive& archive) {
  archive(points, pass, corner);
  archive.require(
      !points.empty() && (is_done() || (corner > 0 && corner < points.size() - 1)) &&
          std::ranges::all_of(points, [](Point point) { return is_sound(to_vec3(point)); }),
      "a way's corner");
}

}  // namespace veld::nav
