#include "nav/volume/airspace/solids.hpp"

#include "nav/mesh/level_shape.hpp"
#include "space/obstacles/piece_order.hpp"

namespace veld::nav {
namespace {

auto boxes_beside(Point from, Point way, float radius) {
  const Point rim{{radius, radius, radius}};
  return [line = SlabTest(from, way), rim](const navmesh::Box& box) {
    return line(to_point(box.low) - rim, to_point(box.high) + rim);
  };
}

auto boxes_in(const Cube& cube) {
  return [own = navmesh::Box{to_vec3(cube.low()), to_vec3(cube.high())}](const navmesh::Box& box) {
    return own.meets(box);
  };
}

navmesh::Box box_of_piece(const Piece& piece) {
  const Bounds box = bounds_of(piece);
  return {to_vec3(box.low), to_vec3(box.high)};
}

std::size_t tree_for(const Piece& piece) { return piece.half[2] < endless ? 0 : 1; }

}  // namespace

/// Calls `visit` with those whose box it `meets`, until that returns true.
template <class Meets, class Visit>
bool Solids::any(Kinds kinds, const Meets& meets, const Visit& visit) const {
  const auto visit_piece = [&](const navmesh::BvhNode& leaf) {
    return visit(Solid{&pieces_[leaf.item]});
  };
  const auto visit_triangle = [&](const std::array<Vec3, 3>& corners) {
    return visit(
        Solid{nullptr, {to_point(corners[0]), to_point(corners[1]), to_point(corners[2])}});
  };
  return (kinds == Kinds::all && (navmesh::any_leaf(trees_[0], meets, visit_piece) ||
                                  navmesh::any_leaf(trees_[1], meets, visit_piece))) ||
         (shape_ != nullptr && shape_->any_triangle(meets, visit_triangle));
}

void Solids::add(const Piece& piece) {
  if (vacant_.empty()) {
    vacant_.push_back(static_cast<std::uint32_t>(pieces_.size()));
    pieces_.emplace_back();
  }
  pieces_[vacant_.back()] = piece;
  trees_[tree_for(piece)].add(vacant_.back(), box_of_piece(piece));
  vacant_.pop_back();
}

void Solids::remove(const Piece& piece) {
  navmesh::RadixTree& tree = trees_[tree_for(piece)];
  std::uint32_t item = no_index;
  navmesh::for_each_leaf(tree, box_of_piece(piece), [&](const navmesh::BvhNode& leaf) {
    if (has_same_shape(pieces_[leaf.item], piece)) item = leaf.item;
  });
  vacant_.push_back(item);
  tree.remove(item);
}

void Solids::widen(Bounds& box) const {
  Bounds topless{to_point(trees_[1].bounds().low), to_point(trees_[1].bounds().high)};
  topless.low[up_] = topless.high[up_] = box.low[up_];
  box.include(topless);
  box.include({to_point(trees_[0].bounds().low), to_point(trees_[0].bounds().high)});
  if (shape_ != nullptr)
    box.include({to_point(shape_->bounds().low), to_point(shape_->bounds().high)});
}

bool Solids::is_clear(Point from, Point to, float radius) const {
  const Point way = to - from;
  return !any(Kinds::all, boxes_beside(from, way, radius),
              [&](const Solid& solid) { return solid.sweep(from, way, radius).share < infinity; });
}

Hit<float, 3> Solids::sweep_triangles(Point from, Point way, float radius) const {
  Hit<float, 3> first{infinity, {}};
  any(Kinds::triangles, boxes_beside(from, way, radius), [&](const Solid& solid) {
    const Hit<float, 3> hit = solid.sweep(from, way, radius);
    if (std::pair(hit.share, hit.normal.parts) < std::pair(first.share, first.normal.parts))
      first = hit;
    return false;
  });
  return first;
}

Point Solids::way_out(Point centre, float radius, Kinds kinds) const {
  Split<float, 3> deepest{{}, radius};
  any(kinds, boxes_in({centre, radius}), [&](const Solid& solid) {
    Split<float, 3> gap = solid.gap_to(centre);
    // A navmesh only roughly follows its floor, so whoever stands on it may be just under that.
    if (solid.piece == nullptr && gap.length < 0.75F * radius && solid.normal()[up_] > 0.5F &&
        dot(gap.direction, solid.normal()) < -0.9F)
      gap = {gap.direction * -1, -gap.length};
    if (std::pair(gap.length, gap.direction.parts) <
        std::pair(deepest.length, deepest.direction.parts))
      deepest = gap;
    return false;
  });
  return deepest.direction * (radius - deepest.length);
}

bool Solids::gather(const Cube& cube, std::size_t most, Array<Solid>& found) const {
  found.clear();
  return !any(Kinds::all, boxes_in(cube), [&](const Solid& solid) {
    if (solid.meets(cube)) found.push_back(solid);
    return found.size() > most;
  });
}

}  // namespace veld::nav
