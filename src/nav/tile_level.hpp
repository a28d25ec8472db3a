#pragma once

#include <memory>

#include "nav/level.hpp"
#include "nav/tiles/disc.hpp"
#include "nav/tiles/tile_ground.hpp"

namespace veld::nav {

/// A map of tiles. Its ways are on a grid for bodies of its size, in which obstacles are walls.
class TileLevel : public Level {
 public:
  TileLevel(LevelBasis basis, std::shared_ptr<const TileMap> map, bool has_ways = false);

  /// A level for another body that shares this one's ways. Null unless they are of nearly one size.
  [[nodiscard]] std::shared_ptr<Level> share_ways(const BodyFit& other, const TileMap& map) const;

  [[nodiscard]] std::optional<Point> nearest_open(Point point) const override;
  [[nodiscard]] Point off_walls(Point point) const override;
  [[nodiscard]] Walk cast(const MeshSpot& from, Point way) const override;
  [[nodiscard]] Move move(const MeshSpot& from, Point way) const override;
  void add_walls(const Bounds& box, float radius, Array<Piece>& pieces) const override;

  [[nodiscard]] bool blocks_sight() const override { return true; }
  [[nodiscard]] bool sees(Point eye, Point other) const override;
  [[nodiscard]] bool hides_all(Point eye, const Bounds& box, std::uint32_t count) const override;
  [[nodiscard]] bool hides_none(const Bounds& box, std::uint32_t count) const override;

  bool carve(std::span<const Piece> still) override;
  [[nodiscard]] bool carves_locally() const override { return ground_ != nullptr; }
  void make_room_for_tiles(TileRange tiles) override;
  void take_tiles(TileRange tiles) override;

  [[nodiscard]] bool has_ways() const override { return ground_ != nullptr; }
  [[nodiscard]] const void* identity_of_ways() const override {
    return ground_ ? static_cast<const void*>(ground_.get()) : this;
  }
  [[nodiscard]] std::uint64_t version() const override { return grid().version(); }
  [[nodiscard]] bool is_cut_off(const Follower& self) const override;
  bool find_way(const Follower& self, WayFinder& finder) const override;
  [[nodiscard]] bool reaches(const Follower& self, WayFinder& finder) const override;
  [[nodiscard]] bool would_cut_off(const Follower& self, std::span<const Piece> pieces,
                                   WayFinder& finder) const override;
  std::int64_t start_search(WaySearch& search, const Plan& plan, const Sightlines& lines) override;
  std::int64_t run_search(WaySearch& search, std::int64_t budget) override;
  void write_way(const WaySearch& search, Plan& plan) const override;
  [[nodiscard]] WayLeg follow(const Follower& self, Plan& plan) const override;
  [[nodiscard]] std::unique_ptr<GoalField> make_field(std::optional<float> away) const override;
  void transfer_version(Archive& archive) override;
  void transfer_way(Archive& archive, Plan& plan) const override;
  void transfer_search(Archive& archive, WaySearch& search) override;
  /// For one that has ways.
  [[nodiscard]] const Grid& grid() const { return ground_->grid(); }

 private:
  void begin_search(WaySearch& search, Vec3 start, Point goal, const Sightlines& lines) const;
  [[nodiscard]] TileDisc disc() const { return {terrain_, body().radius}; }

  std::shared_ptr<const TileMap> map_;
  Terrain terrain_;
  std::shared_ptr<TileGround> ground_;  // null unless it has ways
};

/// The nearest place of a grid that a point has a clear line to, and so is on its side of every
/// wall and obstacle. With a field, it is the one from which that leads to a goal soonest. Nothing
/// if there is none close by.
[[nodiscard]] std::optional<Point> entry_to(const Grid& grid, Point point, const Sightlines& lines,
                                            const PagedFlows* field = nullptr);

[[nodiscard]] std::unique_ptr<GoalField> make_tile_field(std::shared_ptr<TileGround> ground,
                                                         std::optional<float> away);

}  // namespace veld::nav
