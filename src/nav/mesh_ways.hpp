#pragma once

#include <memory>
#include <mutex>

#include "nav/carving/carved_mesh.hpp"
#include "nav/level.hpp"

namespace veld::nav {

class MeshGoalField;

/// A level whose ways are on a navmesh, out of which the obstacles are carved.
class MeshWays : public Level {
 public:
  using Level::Level;

  /// Where a way to a point ends.
  struct Goal {
    MeshSpot spot{};
    float gap = 0;  // from there to the point, in plan; infinite if a wall or a floor is between
  };

  [[nodiscard]] const NavMesh& ways() const { return *ways_; }
  /// The agent, with its spot and its goal on the mesh of the ways.
  [[nodiscard]] virtual Follower on_ways(const Follower& self) const = 0;
  [[nodiscard]] virtual Goal goal_for(Point point) const = 0;
  /// The spot of the ways that is nearest to a point of the ground. It tries the polygon `last`
  /// first, and renews that.
  [[nodiscard]] MeshSpot locate(Point point, std::uint32_t& last) const;
  /// Adds the spots that a field has to lead to for one goal.
  virtual void add_goals(Point point, Array<MeshSpot>& spots) const {
    spots.push_back(goal_for(point).spot);
  }
  /// Whether the ground goes on to a point that the mesh stops short of.
  [[nodiscard]] virtual bool runs_on_to(Point /*point*/) const { return false; }

  /// Whether the line between two such points does not come to the mesh at all.
  [[nodiscard]] virtual bool passes_by(Point /*from*/, Point /*to*/) const { return false; }

  /// Whether it has no ground, or there is none left for ways.
  [[nodiscard]] bool is_stranded(const MeshSpot& spot) const {
    return ways_->polygon_count() == 0 || (spot.polygon == no_index && mesh() != nullptr);
  }

  [[nodiscard]] const NavMesh* carved_mesh() const override { return ways_.get(); }
  /// Another like this one, with nothing carved yet, to try a change on.
  [[nodiscard]] virtual std::shared_ptr<Level> make_twin() const = 0;
  [[nodiscard]] virtual std::span<const Piece> carved_pieces() const = 0;
  [[nodiscard]] bool carves_locally() const override { return true; }
  [[nodiscard]] bool would_cut_off(const Follower& self, std::span<const Piece> pieces,
                                   WayFinder& finder) const override;
  [[nodiscard]] bool has_ways() const override { return ways_ != nullptr; }
  /// The mesh's revision, and above that the changes of its cost maps.
  [[nodiscard]] std::uint64_t version() const override {
    const std::uint64_t changes = access() != nullptr ? access()->changes() : 0;
    return ways_ ? changes << 32U | ways_->graph().revision : 0;
  }
  [[nodiscard]] bool is_cut_off(const Follower& self) const override;
  bool find_way(const Follower& self, WayFinder& finder) const override;
  [[nodiscard]] bool reaches(const Follower& self, WayFinder& finder) const override;
  std::int64_t start_search(WaySearch& search, const Plan& plan, const Sightlines& lines) override;
  std::int64_t run_search(WaySearch& search, std::int64_t budget) override;
  [[nodiscard]] bool search_is_done(const WaySearch& search) const override;
  void write_way(const WaySearch& search, Plan& plan) const override;
  [[nodiscard]] WayLeg follow(const Follower& self, Plan& plan) const override;
  [[nodiscard]] std::unique_ptr<GoalField> make_field(std::optional<float> away) const override;
  void trace(const Plan& plan, const MeshSpot& from, float margin,
             const WayTracer& line) const override;
  void transfer_way(Archive& archive, Plan& plan) const override;
  void transfer_search(Archive& archive, WaySearch& search) override;

 protected:
  /// Null for no ways. Returns whether that is another mesh than before.
  bool use(navmesh::SharedMesh mesh);
  /// The same for a mesh that began as a copy of the last, so that plans and fields go on.
  void use_copy(const navmesh::SharedMesh& mesh);
  /// The same for one that has been read from an archive, from which its fields will be too.
  void use_restored(const navmesh::SharedMesh& mesh);
  /// `find_way`, for an agent that is `on_ways`.
  bool find_route(const Follower& self, WayFinder& finder) const;
  /// `follow`, for an agent that is `on_ways`.
  [[nodiscard]] WayLeg follow_route(const Follower& self, Plan& plan) const;

  navmesh::SharedMesh ways_;

 private:
  friend class MeshGoalField;

  void begin_search();
  /// Finds whether the changes since a plan was last looked at bear on it.
  void review(const Follower& self, Plan& plan) const;

  std::unique_ptr<MeshSearch> search_;
  MeshSpot from_;  // these four are of the search under way
  MeshSpot to_;
  std::uint64_t searched_version_ = 0;
  std::uint32_t restarts_ = 0;
  mutable std::vector<MeshGoalField*> fields_;
  mutable std::mutex twin_mutex_;
  mutable std::shared_ptr<Level> twin_;
};

}  // namespace veld::nav
