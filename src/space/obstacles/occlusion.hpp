// Whether a whole box is hidden or in plain view, which spares a line of sight to each one in it.
// False is always a safe answer, and is given where finding out would cost more than `lines` lines.
#pragma once

#include <cstdint>

#include "space/obstacles/obstacles.hpp"
#include "space/terrain.hpp"

namespace veld {

/// Whether one straight stretch of wall lies between the eye and all of the box.
[[nodiscard]] bool is_behind_a_wall(const Terrain& terrain, Point eye, const Bounds& box,
                                    std::uint32_t lines);
/// The same for one piece of an obstacle.
[[nodiscard]] bool is_behind_an_obstacle(const Obstacles& obstacles, Point eye, const Bounds& box,
                                         Obstacles::Found& found);

[[nodiscard]] bool has_no_walls(const Terrain& terrain, const Bounds& box, std::uint32_t lines);

}  // namespace veld
