// What a world's navmesh is made from: its data, and the tiles, areas and links of the game's.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "nav/mesh/editing/edit.hpp"
#include "nav/mesh/editing/faces.hpp"
#include "nav/mesh/tiling/shared_tile.hpp"
#include "nav/mesh/tiling/squares.hpp"

namespace veld::navmesh {

struct PlacedTile {
  SharedTile tile{};
  std::vector<Index> links{};  // where the graph has those of the tile
};

/// How a mesh differs from its data.
struct MeshEdits {
  std::map<Square, PlacedTile> tiles;
  std::vector<AreaBox> areas;
  std::map<Index, std::optional<MeshLink>> links;  // but for those of tiles
};

[[nodiscard]] bool is_same(const MeshLink& a, const MeshLink& b);
[[nodiscard]] bool is_same(const MeshEdits& a, const MeshEdits& b);
/// Throws `Error` unless its numbers make sense.
void check_link(const MeshLink& link);

/// No link has a higher index.
inline constexpr Index max_link_rows = 1U << 22U;

/// Each change is one edit of the graph. They take what has been checked.
class MeshSource {
 public:
  /// Builds an empty graph. Both must outlive it. Throws `Error` if the data makes no sense.
  MeshSource(const MeshData& data, Graph& graph);

  [[nodiscard]] const MeshEdits& edits() const { return edits_; }
  /// Null if none is loaded there.
  [[nodiscard]] const PlacedTile* tile_at(Square square) const;
  [[nodiscard]] const std::map<Square, PlacedTile>& own_tiles() const { return own_tiles_; }

  /// One with no content takes out the tile that is there.
  void set_tiles(const std::map<Square, SharedTile>& tiles);
  void add_area(const AreaBox& area);
  Index add_link(const MeshLink& link);
  void remove_link(Index link);
  /// Returns the squares whose tiles are others now.
  std::vector<Square> become(const MeshEdits& wanted);

 private:
  /// The polygons of a tile, or all those of a mesh that has no tiles.
  struct Ground {
    std::span<const MeshPolygon> polygons{};
    std::uint64_t digest = 0;
  };

  [[nodiscard]] Squares squares() const { return {graph_.up, graph_.tile_side}; }
  [[nodiscard]] Square square_of(const MeshFace& face) const;
  [[nodiscard]] Ground ground_at(Square square) const;
  [[nodiscard]] std::vector<MeshFace> faces_of(const Ground& ground, Index number) const;
  [[nodiscard]] std::vector<std::vector<FaceKey>> neighbours_at(Square square) const;
  [[nodiscard]] std::vector<const MeshLink*> links_with(const MeshEdits& edits) const;
  void split_data();
  void take_areas();
  void renew_square(Square square, Edit& edit) const;
  void cut_anew(std::span<const Box> boxes, std::span<const Square> but, Edit& edit) const;

  const MeshData& data_;
  Graph& graph_;
  std::map<Square, PlacedTile> own_tiles_;  // of the data
  MeshEdits edits_;
};

}  // namespace veld::navmesh
