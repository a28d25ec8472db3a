#pragma once

#include <memory>
#include <optional>

#include "base/angle.hpp"
#include "nav/volume/airspace/relief.hpp"
#include "nav/volume/airspace/solids.hpp"
#include "space/obstacles/convex_shape.hpp"

namespace veld::nav {

/// What of a body that flies or swims decides its ways, beside its radius.
struct FlightLimits {
  float min_altitude = -infinity;
  float max_altitude = infinity;
  std::optional<Angle> climb{};
  float turning_radius = 0;               // at its least speed
  std::shared_ptr<const Fence> region{};  // that it stays in; null for none
  bool flees = false;                     // so it needs fields, even in empty space
  bool lands = false;                     // so it has no ways, and may touch the floor

  friend bool operator==(const FlightLimits& a, const FlightLimits& b) {
    return a.min_altitude == b.min_altitude && a.max_altitude == b.max_altitude &&
           a.climb == b.climb && a.turning_radius == b.turning_radius && a.flees == b.flees &&
           a.lands == b.lands && is_same_region(a.region.get(), b.region.get());
  }
};

/// Where the centre of one body can be: off the solids and the ground, and inside its band of
/// altitudes, its region and the walls of the world.
class Airspace {
 public:
  /// How the limits, which are all but the solids, cut a cube.
  struct Cut {
    bool is_outside = false;
    bool is_inside = true;
    bool has_hills = false;
    bool is_capped = false;  // by a region or a wall, which may come near the ground
    float roughness = 0;     // of the ground
    int samples = 0;
  };

  Airspace(const Space& space, float radius, FlightLimits limits, Relief relief,
           const navmesh::LevelShape* shape);

  void add_obstacle(const Piece& piece);
  void remove_obstacle(const Piece& piece);

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] const FlightLimits& limits() const { return limits_; }
  [[nodiscard]] const Solids& solids() const { return solids_; }
  [[nodiscard]] float radius() const { return radius_; }
  /// How far from the solids a way's corners are, so that rounding blocks no leg.
  [[nodiscard]] float berth() const { return 1.05F * radius_; }
  /// Whether any line inside the world will do.
  [[nodiscard]] bool is_empty() const;
  /// Whether the body cannot climb or sink at all.
  [[nodiscard]] bool is_level() const { return limits_.climb && limits_.climb->sin <= 0; }
  /// How rough the ground under a cell may be, for lines across the cell to stay in the band.
  [[nodiscard]] float most_roughness() const;

  /// The nearest point within the limits.
  [[nodiscard]] Point confined(Point point) const;
  /// That, moved off the solids. Nothing if the body has no room there.
  [[nodiscard]] std::optional<Point> fitted(Point point) const;
  /// For two points within the limits, and a ball of `share` of the body's radius.
  [[nodiscard]] bool is_clear(Point from, Point to, float share = 1) const;
  /// The length that the body flies, which has to spiral if the line is too steep for it.
  [[nodiscard]] float cost(Point from, Point to) const;

  /// A box that holds the shortest way between any points of `ends`.
  [[nodiscard]] Bounds bounds_round(Bounds ends) const;
  [[nodiscard]] Cut cut(const Cube& cube) const;

 private:
  [[nodiscard]] float floor_altitude() const;
  [[nodiscard]] bool has_altitudes() const {
    return floor_altitude() > -infinity || limits_.max_altitude < infinity;
  }
  [[nodiscard]] Split<float, 3> gap_to_region(Point point) const;

  Space space_;
  int up_;
  float radius_;
  FlightLimits limits_;
  Relief relief_;
  Solids solids_;
};

}  // namespace veld::nav
