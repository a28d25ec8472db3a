// Ways across a navmesh: a route for one agent, or a field that a horde shares.
//
// Neither has waypoints to tick off. Each step an agent asks for its heading from where it stands,
// so a push, or a new plan, never turns it back.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "veld/navmesh.hpp"
#include "veld/vec3.hpp"

namespace veld {

class Archive;

/// What an agent is making for.
enum class MeshAim : std::uint8_t {
  none,    ///< There is no way from here, or it has been lost.
  corner,  ///< The way bends there, or goes on beyond.
  link,    ///< The start of a link is a straight walk away.
  goal,    ///< The end of the way is a straight walk away.
};

struct MeshHeading {
  MeshAim aim = MeshAim::none;
  /// The way ahead has been closed, or the route is running out: it is time to search again.
  bool stale = false;
  /// Level and of length 1, or zero on the very point. It passes a corner by the margin.
  Vec3 direction{};
  /// The corner, the link's start or the goal, and how far it is in plan.
  Vec3 point{};
  float distance = 0;
  /// For a link: its index in `NavMesh::links`, and the agent's spot once it has crossed.
  std::uint32_t link = no_index;
  MeshSpot landing{};

  /// A step of at most `stride` that stops at what it makes for. One that leaps a corner can miss
  /// the way beyond it, and leap back for ever.
  [[nodiscard]] Vec3 step(float stride) const {
    const float least = aim == MeshAim::corner ? stride / 16 : 0;
    return direction * (std::min)((std::max)(distance, least), stride);
  }
};

/// What an agent last made for. Looking ahead is the dear part of following a way, so an agent does
/// it only in a new polygon, when it has come a quarter nearer or lost ground, and at every eighth
/// call.
struct MeshGlance {
  std::uint32_t mark = 0;
  float distance = 0;

  friend bool operator==(MeshGlance, MeshGlance) = default;
};

/// One agent's way, in twelve words of plain data. It holds the turn to take in each polygon, at a
/// bit or two each. A way too long for it is held in part, and turns stale before it runs out.
struct MeshRoute {
  std::uint32_t polygon = no_index;
  std::uint16_t hops = 0;
  std::uint8_t bits = 0;
  std::uint8_t partial = 0;
  std::array<std::uint32_t, 4> turns{};
  Vec3 end{};
  MeshGlance glance{};
  /// Of the mesh. The route is stale at any polygon that a world has changed since.
  std::uint32_t revision = 0;

  friend bool operator==(const MeshRoute&, const MeshRoute&) = default;
};

/// The heading along a route, which is brought up to date, and mended if the agent was pushed off.
/// Corners are passed by `margin` where there is room. It allocates nothing.
[[nodiscard]] MeshHeading follow(const NavMesh& mesh, MeshRoute& route, const MeshSpot& spot,
                                 float margin);

/// Finds routes, one at a time. A thread needs its own. The mesh must outlive it.
class MeshSearch {
 public:
  explicit MeshSearch(const NavMesh& mesh);
  MeshSearch(MeshSearch&& other) noexcept;
  MeshSearch& operator=(MeshSearch&& other) noexcept;
  ~MeshSearch();

  /// Drops the search under way. If there is no way to `to`, it seeks the nearest reachable spot.
  void start(const MeshSpot& from, const MeshSpot& to);
  /// Works through at most `budget` nodes, and returns how many. The result does not depend on how
  /// the work is split. If the mesh has changed meanwhile, it starts again.
  std::size_t advance(std::size_t budget);
  [[nodiscard]] bool done() const;
  /// Starts and finishes a search.
  MeshRoute find(const MeshSpot& from, const MeshSpot& to);

  /// Whether the way ends at `to`, and not at the nearest reachable spot.
  [[nodiscard]] bool reaches_goal() const;
  /// These three throw `Error` until the search is done.
  [[nodiscard]] MeshRoute route() const;
  /// The search's estimate of the way's length, with each part weighed by its cost.
  [[nodiscard]] float cost() const;
  /// Replaces `points` with the whole way, pulled tight: its ends, corners and the ends of links.
  void corners(std::vector<Vec3>& points) const;

  /// For Veld's own use.
  void transfer(Archive& archive);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What an agent keeps while it follows a field. It may be carried from one field to another.
struct MeshCursor {
  std::uint32_t node = no_index;
  std::uint32_t stamp = 0;
  MeshGlance glance{};

  friend bool operator==(MeshCursor, MeshCursor) = default;
};

/// The way from everywhere to the nearest of some goals, or away from some hunters.
/// Any number of threads may call the `const` functions at once. The mesh must outlive it.
///
/// Agents follow the last finished field while the next is built. A new order waits for the one
/// under way, and replaces any that was waiting, so it is fine to give one every step.
class MeshField {
 public:
  explicit MeshField(const NavMesh& mesh);
  MeshField(MeshField&& other) noexcept;
  MeshField& operator=(MeshField&& other) noexcept;
  ~MeshField();

  /// With `followers`, it spreads only a little past the farthest of them, and not over all the
  /// mesh.
  void seek(std::span<const MeshSpot> goals, std::span<const MeshSpot> followers = {});
  /// Leads to ground that is a walk of `safe` from every hunter, or as far as there is. It leads
  /// past a hunter if that gains more than half the walk. Throws `Error` unless `safe` is above 0.
  void flee(std::span<const MeshSpot> hunters, float safe);
  /// Works through at most `budget` nodes, and returns how many. A change of the mesh renews the
  /// last order.
  std::size_t advance(std::size_t budget);
  /// Whether the field that agents follow is that of the last order, on the mesh as it is.
  [[nodiscard]] bool done() const;

  /// Corners are passed by `margin` where there is room. It allocates nothing.
  [[nodiscard]] MeshHeading follow(MeshCursor& cursor, const MeshSpot& spot, float margin) const;
  /// An estimate of the cost from there to the nearest goal; infinite if there is no way.
  /// In flight it only ranks places: lower is safer.
  [[nodiscard]] float cost(const MeshSpot& spot) const;
  /// Whether it stopped short of a spot from which there is a way, as that is past its followers.
  [[nodiscard]] bool leaves_out(const MeshSpot& spot) const;

  /// For Veld's own use.
  [[nodiscard]] bool between_fields() const;
  [[nodiscard]] bool is_whole() const;
  void forget_order();
  void transfer(Archive& archive, bool with_finished = true);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace veld
