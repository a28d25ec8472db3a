#include "nav/volume/octree.hpp"

#include "nav/stored.hpp"
#include "space/obstacles/obstacles.hpp"

namespace veld::nav {
namespace {

/// Floats tell no more places apart.
constexpr std::int32_t longest_side = 1 << 22;

// A cell is at most this share of the length of a way through it. Ways turn only beside solids, so
// the cells there are the smaller.
constexpr float open_share = 1.0F / 5;
constexpr float mixed_share = 1.0F / 12;

}  // namespace

bool Octree::Leaf::touches(const std::array<LatticePoint, 2>& box) const {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (box[0][axis] > low[axis] + size || box[1][axis] < low[axis]) return false;
  }
  return true;
}

void Octree::reset(const Airspace& air, const Bounds& bounds, const Ends& ends) {
  bounds_ = bounds;
  ends_ = ends;
  const Point sides = bounds.high - bounds.low;
  const float longest = max(sides[0], max(sides[1], sides[2]));
  unit_ = max(air.radius(), longest / static_cast<float>(longest_side));
  for (side_ = 1; side_ < longest_side && static_cast<float>(side_) * unit_ < longest;) side_ *= 2;
  cells_.assign(1, unknown);
}

Point Octree::position(LatticePoint point) const {
  Point place = bounds_.low;
  for (int axis = 0; axis < 3; ++axis)
    place[axis] = min(place[axis] + static_cast<float>(point[axis]) * unit_, bounds_.high[axis]);
  return place;
}

std::array<LatticePoint, 2> Octree::box_round(Point point) const {
  std::array<LatticePoint, 2> box{};
  for (int axis = 0; axis < 3; ++axis) {
    const float inside = clamp(point[axis], bounds_.low[axis], bounds_.high[axis]);
    box[0][axis] = static_cast<std::int32_t>(
        min((inside - bounds_.low[axis]) / unit_, static_cast<float>(side_ - 1)));
    box[1][axis] = box[0][axis] + 1;
  }
  return box;
}

std::optional<Octree::Kind> Octree::classify(const Airspace& air, const Leaf& leaf,
                                             std::int64_t& spent) {
  constexpr std::size_t most_solids = 256;
  const float side = static_cast<float>(leaf.size) * unit_;
  Cube cube{bounds_.low, side / 2};
  for (int axis = 0; axis < 3; ++axis) {
    cube.centre[axis] += static_cast<float>(leaf.low[axis]) * unit_;
    if (leaf.low[axis] > 0 && cube.centre[axis] >= bounds_.high[axis]) return outside;
    cube.centre[axis] += cube.half;
  }
  const bool can_be_cut = leaf.size > 1;
  const float way =
      max(ends_.first.distance_to(cube.centre) + ends_.second.distance_to(cube.centre),
          ends_.least_length);
  if (can_be_cut && side > open_share * way) return std::nullopt;

  const Airspace::Cut cut = air.cut(cube);
  spent += effort::cell + cut.samples / 4;
  if (cut.is_outside) return outside;
  const bool is_large = can_be_cut && side > mixed_share * way;
  if (can_be_cut && (cut.roughness > air.most_roughness() || (cut.has_hills && cut.is_capped)))
    return std::nullopt;
  if (is_large && cut.has_hills) return std::nullopt;

  cube.half += air.berth();
  const bool is_told_by_one = is_large || !can_be_cut || cut.has_hills;
  const bool has_all = air.solids().gather(cube, is_told_by_one ? 0 : most_solids, found_);
  spent += effort::solid * static_cast<std::int64_t>(found_.size());
  if (found_.empty()) return cut.is_inside ? open : mixed;
  if (!can_be_cut || (has_all && hide_no_passage(found_, cube, air.radius()))) return mixed;
  return std::nullopt;
}

std::int64_t Octree::refine(const Airspace& air, const std::array<LatticePoint, 2>& box) {
  std::int64_t spent = 0;
  descend(0, {{}, side_}, box, [&](std::uint32_t cell, const Leaf& leaf) {
    if (cells_[cell] != unknown) return;
    const std::optional<Kind> kind = classify(air, leaf, spent);
    const auto end = static_cast<std::uint32_t>(cells_.size());
    if (!kind) cells_.resize(cells_.size() + 8, unknown);
    cells_[cell] = kind ? *kind : end;
  });
  return spent;
}

void Octree::transfer(Archive& archive) {
  archive(bounds_, ends_.first, ends_.second, ends_.least_length, unit_, side_, cells_);
  if (!archive.reads() || !archive.validates()) return;
  for (const Bounds& box : {bounds_, ends_.first, ends_.second}) {
    archive.require(is_sound(to_vec3(box.low)) && is_sound(to_vec3(box.high)) && box.meets(box),
                    "an octree's bounds");
  }
  archive.require(unit_ >= 1e-3F && unit_ <= farthest && ends_.least_length >= 0 && side_ > 0 &&
                      side_ <= longest_side && !cells_.empty(),
                  "an octree");
  // Each branch has children of its own, which come after it.
  Array<std::int32_t> sizes(cells_.size());
  sizes[0] = side_;
  for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
    const std::size_t first = cells_[cell];
    if (first >= unknown) continue;
    archive.require(first > cell && first % 8 == 1 && first + 8 <= cells_.size() &&
                        sizes[first] == 0 && sizes[cell] > 1,
                    "an octree's cell");
    std::fill_n(&sizes[first], 8, sizes[cell] / 2);
  }
}

}  // namespace veld::nav
