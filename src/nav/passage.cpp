#include "nav/passage.hpp"

#include "nav/stored.hpp"

namespace veld::nav {

std::optional<Passage> Passage::find(const Sightlines& lines, const MeshSpot& spot,
                                     std::span<const Point> ahead, DetourSearch& search,
                                     std::int64_t budget) {
  Passage passage;
  passage.radius_ = lines.level.body().radius;
  passage.line_[passage.count_++] = to_point(spot.position);
  passage.opens_[0] =
      passage.extend(lines, spot, ahead.back(), search, budget / 2, most_points / 2);
  std::reverse(passage.line_.begin(), passage.line_.begin() + passage.count_);
  for (const Point point : ahead) passage.line_[passage.count_++] = point;
  const MeshSpot onward = lines.level.nearest(ahead.back());
  passage.opens_[1] =
      passage.extend(lines, onward, to_point(spot.position), search, budget / 2, most_points);
  passage.measure();
  // From a mouth, both searches may have come to the same room.
  const Point across = passage.line().back() - passage.line().front();
  const bool returns = veld::length(across) < 0.7F * passage.length_ &&
                       !lines.walk(lines.level.nearest(passage.line_[0]), across).blocked;
  if (returns || (!passage.opens_[0] && !passage.opens_[1])) return std::nullopt;
  return passage;
}

bool Passage::extend(const Sightlines& lines, MeshSpot from, Point behind, DetourSearch& search,
                     std::int64_t budget, std::size_t most) {
  // One search sees only so far, and gives only so many corners.
  while (budget > 0) {
    const Disc shut{behind, veld::length(behind - to_point(from.position)) - radius_ / 2};
    const auto [found, reaches, is_taken, spent] =
        search.find_room(lines, from, {&shut, 1}, budget);
    if (count_ + found.count > most) break;
    for (const Point corner : std::span(found.corners).first(found.count)) {
      behind = corner + direction(line_[count_ - 1] - corner) * (3 * radius_);
      from = lines.walk(from, corner - to_point(from.position)).end;
      line_[count_++] = corner;
    }
    if (reaches || found.count == 0) return reaches;
    budget -= spent;
  }
  return false;
}

void Passage::measure() {
  length_ = 0;
  bounds_ = {line_[0], line_[0]};
  for (std::size_t i = 1; i < count_; ++i) {
    length_ += veld::length(line_[i] - line_[i - 1]);
    for (int axis = 0; axis < 3; ++axis) {
      bounds_.low[axis] = min(bounds_.low[axis], line_[i][axis]);
      bounds_.high[axis] = max(bounds_.high[axis], line_[i][axis]);
    }
  }
}

Passage::Place Passage::place_of(Point point) const {
  const float widest = 2.5F * radius_;  // the line may keep to one wall, and a body to the other
  const Point margin = Point{{1, 1, 1}} * widest;
  const bool is_near = bounds_.meets({point - margin, point + margin});
  float least_square = widest * widest;
  float along = 0;
  float walked = 0;
  for (std::size_t i = 1; i < count_ && is_near; ++i) {
    const auto [onward, size] = split(line_[i] - line_[i - 1]);
    const float part = clamp(dot(point - line_[i - 1], onward), 0.0F, size);
    const Point gap = line_[i - 1] + onward * part - point;
    if (dot(gap, gap) < least_square) {
      least_square = dot(gap, gap);
      along = walked + part;
    }
    walked += size;
  }
  if (along > 0 && along < walked) return {along, true};
  const float before = veld::length(point - line_[0]);
  const float after = veld::length(point - line_[count_ - 1]);
  return {before < after ? -before : length_ + after, false};
}

Point Passage::point_at(float along) const {
  for (std::size_t i = 1; i < count_; ++i) {
    const auto [onward, size] = split(line_[i] - line_[i - 1]);
    if (along < size) return line_[i - 1] + onward * max(along, 0);
    along -= size;
  }
  return line_[count_ - 1];
}

Point Passage::way_from(Point point, float along, float direction) const {
  const float aim = along + direction * 2 * radius_;
  const bool nears_the_end = direction > 0 ? aim >= length_ : aim <= 0;
  if (!nears_the_end) return point_at(aim) - point;
  const Point mouth = point_at(aim);
  const Point outward =
      veld::direction(mouth - point_at(direction > 0 ? length_ - 3 * radius_ : 3 * radius_));
  const bool is_out = along <= 0 || along >= length_;
  return (is_out ? point - mouth : mouth - point) + outward * radius_;
}

void Passage::transfer(Archive& archive) {
  archive(count_, opens_, radius_);
  archive.require(count_ >= 2 && count_ <= most_points && radius_ > 0 && radius_ <= farthest,
                  "a passage");
  archive.items(line_.data(), count_);
  for (const Point point : line()) archive.require(is_sound(to_vec3(point)), "a passage");
  measure();
}

}  // namespace veld::nav
