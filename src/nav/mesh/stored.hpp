// The plain data of ways on a navmesh, which an archive copies whole.
#pragma once

#include "base/archive.hpp"
#include "veld/navmesh_way.hpp"

namespace veld {

template <>
inline constexpr bool is_packed<MeshSpot> = true;
template <>
inline constexpr bool is_packed<MeshRoute> = true;
static_assert(sizeof(MeshSpot) == 20 && sizeof(MeshRoute) == 48);

}  // namespace veld
