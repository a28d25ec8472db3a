#pragma once

#include <memory>

#include "nav/level.hpp"
#include "space/terrain.hpp"

namespace veld::nav {

/// A map of tiles. It has ways if it is given a grid, which is for bodies of one size.
class TileLevel : public Level {
 public:
  TileLevel(const Space& space, std::shared_ptr<const TileMap> map, std::shared_ptr<Grid> grid = {})
      : Level(space), map_(std::move(map)), terrain_(space, map_.get()), grid_(std::move(grid)) {}

  [[nodiscard]] std::optional<Point> nearest_open(Point point) const override;
  [[nodiscard]] Move move(const MeshSpot& from, Point way) const override;
  void add_walls(const Bounds& box, float radius, int level_axis,
                 Array<Piece>& pieces) const override;

  [[nodiscard]] bool blocks_sight() const override { return true; }
  [[nodiscard]] bool sees(const MeshSpot& eye, const MeshSpot& other) const override;
  [[nodiscard]] bool hides_all(const MeshSpot& eye, const Bounds& box, std::uint32_t count,
                               bool on_polygons) const override;
  [[nodiscard]] bool hides_none(const Bounds& box, std::uint32_t count) const override;

  [[nodiscard]] bool has_ways() const override { return grid_ != nullptr; }
  [[nodiscard]] std::uint64_t version() const override { return grid_->version(); }
  std::int64_t start_search(WaySearch& search, const Plan& plan, const Sightlines& lines) override;
  std::int64_t run_search(WaySearch& search, std::int64_t budget) override;
  void write_way(const WaySearch& search, Plan& plan) const override;
  [[nodiscard]] WayLeg follow(const Follower& self, Plan& plan) const override;
  [[nodiscard]] std::unique_ptr<GoalField> make_field(std::optional<float> away) const override;
  void transfer_way(Archive& archive, Plan& plan) const override;
  void transfer_search(Archive& archive, WaySearch& search) override;

 private:
  std::shared_ptr<const TileMap> map_;
  Terrain terrain_;
  std::shared_ptr<Grid> grid_;
};

}  // namespace veld::nav
