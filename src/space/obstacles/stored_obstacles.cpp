// Obstacles in a snapshot. The index is not stored.

#include "space/edges.hpp"
#include "space/obstacles/obstacles.hpp"

namespace veld {
namespace {

bool is_within_reach(Point point) { return length(point) <= 4 * farthest; }

}  // namespace

bool is_same(const Shape& a, const Shape& b) {
  return a.points == b.points && a.radius == b.radius && a.size == b.size && a.height == b.height &&
         a.angle == b.angle;
}

void transfer(Archive& archive, Shape& shape) {
  archive(shape.points, shape.radius, shape.size, shape.height, shape.angle);
}

void Obstacles::transfer(Archive& archive) {
  const std::uint32_t next_before = next_id_;
  archive(next_id_);
  // Any search moves the changes from one of these to the other, and that must not change a hash.
  if (!archive.digests()) archive(disturbed_, changed_);
  const std::size_t count = archive.count(ids_.size(), 32);
  if (!archive.reads()) {
    for (std::size_t place = 0; place < count; ++place) archive(ids_[place], shapes_[place]);
    return archive(dynamic_);
  }

  // The first tree still holds if it is right about all but those that are now dynamic.
  bool holds = count == ids_.size() && next_id_ == next_before;
  to_be_dynamic_.clear();
  for (const DynamicObstacle& dynamic : dynamic_) to_be_dynamic_.push_back(dynamic.id);
  ids_.resize(count);
  shapes_.resize(count);
  for (std::size_t place = 0; place < count; ++place) {
    ObstacleId id{};
    archive(id, read_shape_);
    holds = std::exchange(ids_[place], id) == id && holds;
    if (is_same(read_shape_, shapes_[place])) continue;
    shapes_[place] = read_shape_;
    to_be_dynamic_.push_back(id);
  }
  archive(dynamic_);
  if (archive.validates()) check(archive);
  stale_ = true;
  ++still_version_;
  if (!holds ||
      !std::ranges::all_of(to_be_dynamic_, [&](ObstacleId id) { return is_dynamic(id); })) {
    return forget_index();
  }
  for (const DynamicObstacle& dynamic : dynamic_) outdate(dynamic.id);
}

void Obstacles::transfer_motion(Archive& archive) {
  for (DynamicObstacle& dynamic : dynamic_) {
    archive(dynamic.remainder, dynamic.restless);
    archive.require(is_within_reach(dynamic.remainder) && dynamic.restless >= 0, "an obstacle");
  }
}

void Obstacles::check(const Archive& archive) const {
  constexpr std::string_view what = "an obstacle";
  archive.require(std::ranges::adjacent_find(ids_, std::greater_equal()) == ids_.end(), what);
  archive.require(ids_.empty() || static_cast<std::uint32_t>(ids_.back()) < next_id_, what);
  archive.require(std::ranges::adjacent_find(dynamic_, std::greater_equal(),
                                             &DynamicObstacle::id) == dynamic_.end(),
                  what);
  for (const DynamicObstacle& dynamic : dynamic_) {
    archive.require(has(dynamic.id), what);
    archive.require(dynamic.outline.size() == shapes_[place_of(dynamic.id)].points.size(), what);
    archive.require(is_within_reach(dynamic.velocity), what);
    archive.require(is_within_reach(dynamic.goal.value_or(Point{})), what);
    for (const Vec3 point : dynamic.outline)
      archive.require(is_within_reach(to_point(point)), what);
  }
}

}  // namespace veld
