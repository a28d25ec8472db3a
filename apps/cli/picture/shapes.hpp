// Obstacles, regions and hills in a picture.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "view.hpp"

namespace veld::cli {

/// A shape's outline, filled with a colour.
std::string draw_shape(const Shape& shape, const Space& space, const View& view,
                       std::string_view colour);

/// The point on the ground below or above a position, or on the view's floor if the world is flat.
Vec3 on_ground(const World& world, const View& view, Vec3 position);

/// A net that lies on the ground; nothing if that is flat.
std::string draw_hills(const World& world, const View& view);

}  // namespace veld::cli
