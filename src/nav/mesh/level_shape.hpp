#pragma once

#include <array>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "nav/mesh/graph.hpp"
#include "nav/mesh/tiling/squares.hpp"

namespace veld::navmesh {

/// The solid shape of a level that has a navmesh: its triangles, and walls round the areas that are
/// closed.
class LevelShape {
 public:
  using Triangle = std::array<Vec3, 3>;

  explicit LevelShape(std::shared_ptr<const NavMesh> mesh);

  /// Replaces the triangles of a tile, or all those of a mesh that has no tiles. With none, its
  /// polygons are the floor, and a wall is behind each edge. `owner` keeps them alive.
  void set_triangles(Square square, std::span<const Triangle> triangles,
                     std::span<const MeshPolygon> polygons, std::shared_ptr<const void> owner);
  /// Catches up with the mesh. Call it after each edit of that.
  void take_changes();
  /// The box round all the triangles that have come or gone since this was last called.
  Box take_changed_box() { return std::exchange(changed_, {}); }

  /// Whether it has any of the level's own triangles.
  [[nodiscard]] bool is_known() const { return known_ > 0; }
  [[nodiscard]] Box bounds() const { return tree_.bounds(); }
  /// Calls `visit(triangle)` for those whose box it `meets`, in any order, until that returns true.
  /// The walls round closed areas count `with_areas`.
  template <class Meets, class Visit>
  bool any_triangle(const Meets& meets, const Visit& visit, bool with_areas = true) const {
    return any_leaf(tree_, meets, [&](const BvhNode& of_chunk) {
      const Chunk& chunk = chunks_[of_chunk.item];
      return any_leaf(chunk.tree, meets, [&](const BvhNode& leaf) {
        const Index area = chunk.areas.empty() ? no_index : chunk.areas[leaf.item];
        if (area != no_index && (!with_areas || mesh_->graph().areas[area].open)) return false;
        return visit(chunk.made.empty() ? chunk.given[leaf.item] : chunk.made[leaf.item]);
      });
    });
  }

  /// The answer is the same from either end.
  [[nodiscard]] bool is_clear(Vec3 from, Vec3 to) const;
  /// Whether one triangle hides all of a box. False is always a safe answer, to this and the next.
  [[nodiscard]] bool hides_all(Vec3 eye, const Box& box) const;
  [[nodiscard]] bool is_empty(const Box& box) const;

  /// Whether a point of the ground has the backs of walls all round it, as the floor inside a block
  /// has.
  [[nodiscard]] bool encloses(Vec3 ground) const;
  /// Whether no wall is between two points of the ground, at the height of a knee. Closed areas do
  /// not count.
  [[nodiscard]] bool joins(Vec3 ground, Vec3 other) const;

 private:
  /// Triangles that come and go together. They are all given, or all made.
  struct Chunk {
    std::shared_ptr<const void> owner{};
    std::span<const Triangle> given{};
    std::vector<Triangle> made{};
    std::vector<Index> areas{};  // of each wall: it is there while that is closed, or always
    BoxTree tree{};
  };
  using Rows = std::map<Square, Index>;  // in `chunks_`

  void put(Rows& rows, Square square, Chunk chunk);
  void add_wall(Index polygon, const Edge& edge, float offset, Index area, Chunk& walls) const;
  void renew_walls(Square square);
  /// Calls `visit(triangle, hit)` for those that a line meets, until that returns true.
  template <class Visit>
  bool any_hit(Vec3 from, Vec3 to, bool with_areas, const Visit& visit) const;
  [[nodiscard]] Vec3 knee_above(Vec3 ground) const;

  std::shared_ptr<const NavMesh> mesh_;
  Squares squares_;  // the mesh's tiles, if it has any
  std::vector<Chunk> chunks_;
  RunPool pool_;
  RadixTree tree_;  // of the chunks
  Rows tiles_;
  Rows walls_;
  std::size_t known_ = 0;  // the chunks that are given
  std::uint64_t edits_ = 0;
  Box changed_;
};

}  // namespace veld::navmesh
