#include "sim/planning/still_obstacles.hpp"

namespace veld {
namespace {

std::vector<Shape> still_shapes(const Obstacles& obstacles) {
  std::vector<Shape> shapes;
  for (std::size_t i = 0; i < obstacles.ids().size(); ++i) {
    if (obstacles.stands_still(obstacles.ids()[i])) shapes.push_back(obstacles.shapes()[i]);
  }
  return shapes;
}

}  // namespace

bool StillObstacles::are_those_of(const Obstacles& obstacles) const {
  auto own = shapes_.begin();
  for (std::size_t i = 0; i < obstacles.ids().size(); ++i) {
    if (!obstacles.stands_still(obstacles.ids()[i])) continue;
    if (own == shapes_.end() || !is_same(*own++, obstacles.shapes()[i])) return false;
  }
  return own == shapes_.end();
}

bool StillObstacles::are_outdated(const Obstacles& obstacles, std::uint64_t step, float rate,
                                  bool is_dear) {
  constexpr float least_seconds = 0.2F;
  if (checked_version_ == obstacles.still_version()) return false;
  if (is_dear && carved_at_ && static_cast<float>(step - *carved_at_) < least_seconds * rate)
    return false;
  if (!are_those_of(obstacles)) return true;
  checked_version_ = obstacles.still_version();
  return false;
}

void StillObstacles::renew(const Obstacles& obstacles, std::optional<std::uint64_t> step) {
  // Assigning to the shapes that are there takes no new memory.
  std::size_t count = 0;
  for (std::size_t i = 0; i < obstacles.ids().size(); ++i) {
    if (!obstacles.stands_still(obstacles.ids()[i])) continue;
    grow_to(shapes_, count + 1);
    shapes_[count++] = obstacles.shapes()[i];
  }
  shapes_.resize(count);
  carved_at_ = step;
  checked_version_ = obstacles.still_version();
}

bool StillObstacles::transfer(Archive& archive, const Obstacles& obstacles, const Space& space) {
  bool are_the_worlds = are_those_of(obstacles);
  const bool were_the_worlds = are_the_worlds;
  archive(carved_at_, are_the_worlds);
  if (!archive.reads()) {
    if (!are_the_worlds) archive(shapes_);
    return false;
  }
  checked_version_.reset();
  if (are_the_worlds && were_the_worlds) return false;
  std::vector<Shape> read = are_the_worlds ? still_shapes(obstacles) : std::vector<Shape>{};
  if (!are_the_worlds) archive(read);
  for (const Shape& shape : read)
    archive.require(!archive.validates() || why_invalid(shape, space).empty(), "an obstacle");
  return !std::ranges::equal(std::exchange(shapes_, read), read, is_same);
}

}  // namespace veld
