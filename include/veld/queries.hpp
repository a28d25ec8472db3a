// What a game asks a world between steps.
#pragma once

#include <cstddef>
#include <cstdint>

#include "veld/vec3.hpp"

namespace veld {

struct WayInfo {
  bool reaches = false;  ///< If not, the way ends as near to the goal as the body gets.
  float length = 0;
  std::size_t corners = 0;  ///< With its start and its end. They may be more than the buffer took.
};

/// How far a body gets in a straight line.
struct Cast {
  Vec3 end{};
  bool blocked = false;
};

/// A part of space to find agents in. Make one with the functions below.
struct Volume {
  enum class Kind : std::uint8_t { ball, box, cone, segment };

  Kind kind = Kind::ball;
  Vec3 origin{};
  Vec3 extent{};  ///< The size of a box; else from the origin to the other end.
  float radius = 0;
  float degrees = 0;

  [[nodiscard]] static constexpr Volume ball(Vec3 centre, float radius) {
    return {Kind::ball, centre, {}, radius};
  }
  /// It is turned to the left by `degrees`, round the up axis.
  [[nodiscard]] static constexpr Volume box(Vec3 centre, Vec3 size, float degrees = 0) {
    return {Kind::box, centre, size, 0, degrees};
  }
  /// All that is as near to the apex as `end` is, and within an angle of `degrees` in all.
  [[nodiscard]] static constexpr Volume cone(Vec3 apex, Vec3 end, float degrees) {
    return {Kind::cone, apex, end - apex, 0, degrees};
  }
  [[nodiscard]] static constexpr Volume segment(Vec3 from, Vec3 to, float radius = 0) {
    return {Kind::segment, from, to - from, radius};
  }
};

}  // namespace veld
