#pragma once

#include "nav/level.hpp"
#include "nav/volume/airspace/airspace.hpp"
#include "nav/volume/change_log.hpp"

namespace veld::nav {

/// The air or the water of a 3D world, for a body that does not walk.
class VolumeLevel final : public Level {
 public:
  VolumeLevel(LevelBasis basis, FlightLimits limits, Relief relief);

  [[nodiscard]] const Airspace& air() const { return air_; }
  [[nodiscard]] const ChangeLog& changes() const { return changes_; }

  [[nodiscard]] const VolumeLevel* volume() const override { return this; }
  [[nodiscard]] Point off_walls(Point point) const override;
  [[nodiscard]] Walk cast(const MeshSpot& from, Point way) const override;
  [[nodiscard]] Move move(const MeshSpot& from, Point way) const override;

  bool carve(std::span<const Piece> still) override;
  [[nodiscard]] bool carves_locally() const override { return true; }
  void take_triangles(const Bounds& box) override { changes_.add(box); }

  [[nodiscard]] bool has_ways() const override {
    return !air_.limits().lands && (air_.limits().flees || !air_.is_empty());
  }
  [[nodiscard]] std::uint64_t version() const override { return changes_.version(); }
  bool find_way(const Follower& self, WayFinder& finder) const override;
  [[nodiscard]] bool would_cut_off(const Follower& self, std::span<const Piece> pieces,
                                   WayFinder& finder) const override;
  std::int64_t start_search(WaySearch& search, const Plan& plan, const Sightlines& lines) override;
  std::int64_t run_search(WaySearch& search, std::int64_t budget) override;
  [[nodiscard]] bool search_is_done(const WaySearch& search) const override;
  void write_way(const WaySearch& search, Plan& plan) const override;
  [[nodiscard]] WayLeg follow(const Follower& self, Plan& plan) const override;
  [[nodiscard]] std::unique_ptr<GoalField> make_field(std::optional<float> away) const override;

  /// Gives `line` the edges of the free cells that a search from some points would come to first.
  void trace_cells(std::span<const Vec3> points, const WayTracer& line) const;
  void transfer_version(Archive& archive) override { changes_.transfer(archive); }
  void transfer_search(Archive& archive, WaySearch& search) override;

 private:
  /// How near the triangles let its centre come.
  [[nodiscard]] float standoff() const { return air_.radius() * (air_.limits().lands ? 0.25F : 1); }

  Airspace air_;
  ChangeLog changes_;
  Array<Piece> carved_;  // in order
  Array<Piece> wanted_;  // memory to work in
};

/// Where a body goes for a goal.
struct VolumeGoal {
  Point place{};
  bool has_room = false;
  bool is_off = false;  // that is too far from the goal to count as there

  VolumeGoal(const Airspace& air, const Follower& self);
  /// The leg for one that sees it.
  [[nodiscard]] WayLeg leg_from(const Follower& self) const;
};

/// What one that follows a way through a volume sees. Lines are dear, so it looks only now and
/// then.
class Lookout {
 public:
  Lookout(const Airspace& air, const Follower& self) : air_(air), self_(self) {}

  [[nodiscard]] bool is_due() const { return (self_.rules.step + self_.index) % 8 == 0; }
  [[nodiscard]] bool has_room_to(Point point) const { return sees(point, 0.99F); }
  /// It may brush against something on the way, and slide along that.
  [[nodiscard]] bool can_get_to(Point point) const { return sees(point, 0.25F); }
  /// Whether it can leave a corner for the next. Unless it `looks`, only from near the first.
  [[nodiscard]] bool may_go_on(Point corner, Point next, bool looks) const;

 private:
  [[nodiscard]] bool sees(Point point, float share) const {
    return air_.is_clear(air_.confined(self_.position), point, share);
  }

  const Airspace& air_;
  const Follower& self_;
};

}  // namespace veld::nav
