// An agent's way, on any kind of level.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/vec.hpp"
#include "veld/navmesh_way.hpp"

namespace veld::nav {

/// What an agent makes for.
enum class LegKind : std::uint8_t {
  none,    // its way is not known yet
  corner,  // it goes on from there
  end,     // it stops there
  target,  // it stops there, or keeps up with who is there
};

/// The next straight part of a way.
struct WayLeg {
  enum class Outlook : std::uint8_t {
    unknown,  // the way is missing or out of date
    reaches,
    no_way,
  };

  LegKind kind = LegKind::none;
  Point offset{};
  Outlook outlook = Outlook::unknown;
  std::uint32_t link = no_index;  // that the agent has come to, and is to cross
  Point landing{};
  std::uint32_t link_ahead = no_index;  // whose start it makes for, or has come to
  bool obstructed = false;              // by an obstacle that the way does not go round
};

/// A few corners that lead round what a way did not reckon with, and back to it.
struct Detour {
  std::array<Point, 6> corners{};
  std::uint8_t count = 0;
  std::uint8_t next = 0;
  Point goal{};  // of the way, when this was found
};

/// Two points that lead one round a jammed door, and on by another.
struct Diversion {
  std::array<Point, 2> via{};
  Point goal{};  // of the way, when it was sent round
  std::uint8_t left = 0;
};

/// One agent's own way, as plain data. The agent writes it in its block, and the planner between
/// those.
struct Plan {
  static constexpr std::size_t most_corners = 12;

  // What the agent asks for. On a navmesh, the polygons count too.
  MeshSpot from{};
  MeshSpot to{};
  Point goal{};  // that `to` stands for
  bool goal_is_off = false;
  bool wanted = false;
  bool improvable = false;  // the level has changed near its way, so it may want one in time
  std::uint32_t herd = 0;
  std::uint32_t body = 0;  // among its species' bodies
  std::uint32_t trip = 0;  // 0 before the first. A search for an earlier one is thrown away
  bool queued = false;

  // What the last search gave.
  bool known = false;
  bool reaches = false;
  bool is_wrong = false;  // in that, now that the level has changed
  bool partial = false;
  std::uint8_t count = 0;
  std::uint64_t version = 0;  // of the level
  MeshSpot sought{};
  MeshRoute route{};
  float excess = 0;  // no way that costs as little is longer than the straight line by more
  std::array<Point, most_corners> corners{};
  float cost_beyond = 0;  // on tiles, of the way from the last of those on

  // How far the agent has got.
  std::uint8_t next = 0;
  bool straight = false;
  bool looked = false;  // since the plan last changed

  Detour detour{};
  Diversion diversion{};

  void add_corner(Vec3 corner) {
    partial = count == most_corners;
    if (!partial) corners[count++] = to_point(corner);
  }
  void begin_trip(std::uint32_t of_herd) {
    *this = {.herd = of_herd, .trip = std::max(trip + 1, 1U), .queued = queued, .detour = detour};
  }
};

/// Whether a point is beside the line from one corner to the next, and so past the first.
inline bool is_past(Point point, Point corner, Point next, float slack) {
  const auto [way, size] = split(next - corner);
  const float along = dot(point - corner, way);
  return along > 0 && along < size + slack && length(sideways(point - corner, way)) <= slack;
}

}  // namespace veld::nav
