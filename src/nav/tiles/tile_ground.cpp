#include "nav/tiles/tile_ground.hpp"

#include <cmath>
#include <tuple>

#include "base/archive.hpp"

#include "space/obstacles/piece_order.hpp"

namespace veld::nav {
namespace {

constexpr std::size_t most_logged = 64;

}  // namespace

float TileGround::radius_for(float body_radius) {
  const float tenths = std::ceil(body_radius * 10);
  for (const float fewer : {1.0F, 0.0F}) {
    if ((tenths - fewer) / 10 >= body_radius) return (tenths - fewer) / 10;
  }
  return (tenths + 1) / 10;
}

TileGround::TileGround(std::shared_ptr<const TileMap> map, float radius, Edges edges, bool on_tiles)
    : map_(std::move(map)),
      grid_(*map_, radius, edges),
      // The grid itself makes room for a body that is larger than a tile.
      cover_radius_(on_tiles ? 0 : min(radius, 0.5F) * 0.98F) {
  if (Hierarchy::pays_on(cells())) hierarchy_.emplace(cells());
  covered_.make_room(cells().costs.size());
  changes_.reserve(most_logged);
}

const Hierarchy* TileGround::hierarchy() {
  if (!hierarchy_) return nullptr;
  hierarchy_->refresh(cells());
  return &*hierarchy_;
}

void TileGround::make_room(TileRange tiles) {
  grid_.cells().make_room_for_change(tiles);
  for (PastCosts* const past : pasts_) {
    cells().cells_over(tiles).for_each([&](Tile cell) {
      cell = cells().wrapped(cell);
      if (cells().map.contains(cell)) past->keep(cells(), cells().node(cell));
    });
  }
}

void TileGround::take_tiles(TileRange tiles) {
  TileChange change{.tiles = tiles};
  tiles.for_each([&](Tile tile) {
    tile = cells().wrapped(tile);
    const float cost = covered_[cells().node(tile)] > 0 ? TileMap::wall : map_->cost(tile);
    const float before = cells().map.cost(tile);
    if (cost == before) return;
    (cost > before ? change.dearer : change.cheaper) = true;
    grid_.set_cost(tile, cost);
  });
  if (!change.dearer && !change.cheaper) return;
  if (hierarchy_) hierarchy_->outdate(cells(), cells().cells_over(tiles));
  change.version = cells().version;
  log(change);
}

/// A building that is placed tile by tile is one change.
void TileGround::log(TileChange change) {
  if (!changes_.empty()) {
    TileChange& last = changes_.back();
    const TileRange both = last.tiles.joined(change.tiles);
    if (last.dearer == change.dearer && last.cheaper == change.cheaper &&
        last.tiles.widened(1).meets(change.tiles) &&
        std::max(both.width(), both.height()) <= cluster_side) {
      last.version = change.version;
      last.tiles = both;
      return;
    }
  }
  if (changes_.size() == most_logged) {
    logged_from_ = changes_.front().version;
    changes_.erase(changes_.begin());
  }
  changes_.push_back(change);
}

std::optional<std::span<const TileChange>> TileGround::changes_since(std::uint64_t version) const {
  if (version < logged_from_) return std::nullopt;
  const auto first = std::ranges::find_if(
      changes_, [&](const TileChange& change) { return change.version > version; });
  return std::span(changes_).subspan(static_cast<std::size_t>(first - changes_.begin()));
}

/// It happens whole, or not at all.
void TileGround::count_cover(const Piece& piece, int more) {
  cover_.find(cells(), piece, cover_radius_);
  if (cover_.tiles().empty()) return;
  const auto node_of = [&](Tile tile) { return cells().node(cells().wrapped(tile)); };
  make_room(cover_.range());
  for (const Tile tile : cover_.tiles()) covered_.touch(node_of(tile));
  for (const Tile tile : cover_.tiles()) covered_[node_of(tile)] += more;
  take_tiles(cover_.range());
}

/// New pieces come first, so that a tile that stays covered never opens.
void TileGround::carve(std::span<const Piece> pieces) {
  wanted_.assign(pieces.begin(), pieces.end());
  std::ranges::sort(wanted_, comes_before);
  differing_.clear();
  for_each_not_in(wanted_, pieces_, [&](const Piece& piece) { differing_.push_back(piece); });
  const std::size_t added = differing_.size();
  for_each_not_in(pieces_, wanted_, [&](const Piece& piece) { differing_.push_back(piece); });
  reserve_more(pieces_, added);
  for (std::size_t i = 0; i < differing_.size(); ++i) {
    const Piece& piece = differing_[i];
    count_cover(piece, i < added ? 1 : -1);
    const auto after = std::upper_bound(pieces_.begin(), pieces_.end(), piece, comes_before);
    i < added ? pieces_.insert(after, piece) : pieces_.erase(after - 1);
  }
}

void TileGround::add_pasts(PastCosts& one, PastCosts& other) {
  pasts_.insert(pasts_.end(), {&one, &other});
}

void TileGround::remove_pasts(const PastCosts& one, const PastCosts& other) noexcept {
  std::erase_if(pasts_, [&](const PastCosts* past) { return past == &one || past == &other; });
}

void TileGround::transfer(Archive& archive) {
  archive(grid_.cells().version, logged_from_);
  const std::size_t count = archive.count(changes_.size());
  archive.require(count <= most_logged, "a change");
  changes_.resize(count);
  const TileRange anywhere = TileRange{}.widened(farthest_tile);
  for (TileChange& change : changes_) {
    archive(change.version, change.tiles.low, change.tiles.high, change.dearer, change.cheaper);
    archive.require(anywhere.contains(change.tiles.low) && anywhere.contains(change.tiles.high),
                    "a change");
  }
}

}  // namespace veld::nav
