#pragma once

#include <memory>
#include <optional>
#include <span>

#include "nav/tiles/cover.hpp"
#include "nav/tiles/hierarchy.hpp"
#include "nav/tiles/past_costs.hpp"
#include "veld/nav.hpp"

namespace veld {
class Archive;
}

namespace veld::nav {

/// Some tiles that have changed.
struct TileChange {
  std::uint64_t version = 0;  // of the grid, afterwards
  TileRange tiles{};
  bool dearer = false;  // or closed
  bool cheaper = false;
};

/// What ways are found on: a map for bodies up to one radius, in which obstacles are walls. The
/// work of a change follows the size of that change.
class TileGround {
 public:
  /// Bodies of nearly one size share one, so it is for the next tenth of a tile.
  [[nodiscard]] static float radius_for(float body_radius);

  /// A body that goes from tile to tile meets obstacles with its centre alone.
  TileGround(std::shared_ptr<const TileMap> map, float radius, Edges edges, bool on_tiles);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Cells& cells() const { return grid_.cells(); }
  /// Of the ball that an obstacle has to leave room for on a tile's centre.
  [[nodiscard]] float cover_radius() const { return cover_radius_; }
  [[nodiscard]] bool has_hierarchy() const { return hierarchy_.has_value(); }
  /// It catches up with the changes first. Null on a small map.
  [[nodiscard]] const Hierarchy* hierarchy();

  /// After this, `take_tiles` cannot fail.
  void make_room(TileRange tiles);
  /// Takes the costs that the map now has.
  void take_tiles(TileRange tiles);
  /// Makes these the pieces that cover tiles.
  void carve(std::span<const Piece> pieces);

  /// The latest changes, from the first after that version. Nothing if there were too many.
  [[nodiscard]] std::optional<std::span<const TileChange>> changes_since(
      std::uint64_t version) const;

  /// Until they are removed, they are told of each cell that is about to change.
  void add_pasts(PastCosts& one, PastCosts& other);
  void remove_pasts(const PastCosts& one, const PastCosts& other) noexcept;

  /// The version and the latest changes. The tiles and the obstacles come first.
  void transfer(Archive& archive);

 private:
  void count_cover(const Piece& piece, int more);
  void log(TileChange change);

  std::shared_ptr<const TileMap> map_;
  Grid grid_;
  std::optional<Hierarchy> hierarchy_;
  Array<PastCosts*> pasts_;

  float cover_radius_;
  Array<Piece> pieces_;          // in order
  Paged<std::int32_t> covered_;  // for each node, by how many of those
  Array<Piece> wanted_;          // scratch
  Array<Piece> differing_;       // scratch
  Cover cover_;                  // scratch

  Array<TileChange> changes_;
  std::uint64_t logged_from_ = 0;  // the version that they lead from
};

}  // namespace veld::nav
