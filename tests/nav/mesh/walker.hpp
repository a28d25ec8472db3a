// Point agents that walk a navmesh by the public calls alone.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "veld/navmesh.hpp"
#include "veld/navmesh_way.hpp"

namespace veld::test {

/// The same numbers with any standard library.
class Draws {
 public:
  explicit Draws(std::uint64_t seed) : state_(seed) {}

  float share() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<float>(state_ >> 40U) * 0x1p-24F;
  }
  float between(float low, float high) { return low + (high - low) * share(); }
  std::array<float, 3> shares() { return {share(), share(), share()}; }

 private:
  std::uint64_t state_;
};

inline float size_of(Vec3 v) { return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z); }
/// For y up.
inline float plan_size(Vec3 v) { return size_of({v.x, 0, v.z}); }

struct Walker {
  MeshSpot spot{};
  MeshSpot goal{};
  MeshRoute route{};
  MeshCursor cursor{};
  float stride = 0.2F;
  float margin = 0.4F;
  float walked = 0;
  int searches = 0;
  int links = 0;
  bool arrived = false;

  void obey(const NavMesh& mesh, const MeshHeading& heading) {
    const bool there = heading.distance <= stride;
    if (there && heading.aim == MeshAim::link) {
      walked += heading.distance;
      spot = heading.landing;
      ++links;
      return;
    }
    arrived = there && heading.aim == MeshAim::goal;
    const MeshSpot next = mesh.move(spot, heading.step(stride));
    walked += plan_size(next.position - spot.position);
    spot = next;
  }

  /// A step along its own route, which it seeks whenever that is stale.
  void step(const NavMesh& mesh, MeshSearch& search) {
    MeshHeading heading = follow(mesh, route, spot, margin);
    if (heading.stale) {
      route = search.find(spot, goal);
      ++searches;
      heading = follow(mesh, route, spot, margin);
    }
    obey(mesh, heading);
  }

  void step(const NavMesh& mesh, const MeshField& field) {
    obey(mesh, field.follow(cursor, spot, margin));
  }

  /// Whether it arrives within so many steps.
  template <class Guide>
  bool walk(const NavMesh& mesh, Guide& guide, int steps = 5000) {
    arrived = false;
    for (int i = 0; i < steps && !arrived; ++i) step(mesh, guide);
    return arrived;
  }
};

}  // namespace veld::test
