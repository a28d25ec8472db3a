#pragma once

#include "base/type_list.hpp"
#include "sim/bodies/host.hpp"
#include "sim/bodies/point.hpp"
#include "sim/bodies/thruster.hpp"
#include "sim/bodies/tile.hpp"

namespace veld {

/// In the order of the choices of `<body kind>`.
using AllBodies = TypeList<PointBody, ThrusterBody, TileBody, HostBody>;

}  // namespace veld
