// Path following for a game that has its own entities.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "veld/mover.hpp"
#include "veld/space.hpp"

namespace veld {
struct PathLegs;
}

namespace veld::steer {

enum class PathDirection { forward, backward };

/// What a follower does at the end. A loop has none to stop at.
enum class PathEnd {
  stop,
  turn_back,
  restart,  ///< It goes to the start and sets out again.
};

/// How far one follower has got. A new one joins the path where it is nearest.
struct PathProgress {
  std::optional<std::size_t> leg{};
  bool at_end = false;  ///< It came to an end, or finished a lap, in the last call.
};

/// A smooth curve through some points, as short, straight parts for a `Route`.
[[nodiscard]] std::vector<Vec3> spline(std::span<const Vec3> points, bool loop = false);

/// A route, made ready for any number of followers.
class PathGuide {
 public:
  /// Throws `Error` for a route with no point, or a number that is not finite.
  explicit PathGuide(const Route& route, PathDirection direction = PathDirection::forward,
                     PathEnd end = PathEnd::stop);

  /// The velocity to ask for: along the path, correcting only when it is about to leave it.
  /// It also keeps `distance` from the `crowd`, as far as the path's width allows.
  [[nodiscard]] Vec3 follow(const Mover& self, PathProgress& progress,
                            std::span<const Motion> crowd = {}, float distance = 2) const;

 private:
  std::shared_ptr<const PathLegs> legs_;
};

}  // namespace veld::steer
