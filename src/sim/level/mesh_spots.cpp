#include "sim/level/mesh_spots.hpp"

namespace veld {

void keep_spot(const CompiledSpecies& species, Herd& herd, std::size_t row, const MeshSpot& spot) {
  const std::uint32_t key = species.spot_key.value_or(0);
  herd.blackboard[key][row] = spot.polygon == no_index ? no_ground : to_real(spot.polygon + 1);
  herd.blackboard[key + 1][row] = to_real(spot.hint);
}

void put_on_spot(const CompiledSpecies& species, Herd& herd, std::size_t row,
                 const MeshSpot& spot) {
  herd.set(herd.position, row, to_point(spot.position));
  keep_spot(species, herd, row, spot);
}

void NearEdges::find(const nav::Level& level, const Block& block, std::size_t at, std::size_t lane,
                     float reach) {
  const Point position = block.herd.get(block.herd.position, block.first + at + lane);
  std::array<MeshWall, most> room;
  std::size_t found = 0;
  for (const MeshWall& wall :
       level.edges_near(spot_of(level, block, at + lane, position), reach, room)) {
    const auto [along, size] = split(to_point(wall.to - wall.from));
    const Point offset = position - to_point(wall.from);
    const float share = dot(offset, along);
    // Beyond an end, it is the corner that is in the way.
    const bool at_corner = (share < 0 || share > size) && wall.distance > 1e-3F;
    const Point normal =
        at_corner ? direction(veld::level(offset - along * clamp(share, 0.0F, size), block.up()))
                  : to_point(wall.normal);
    for (int axis = 0; axis < 3; ++axis) normals[found][axis][lane] = normal[axis];
    gaps[found++][lane] = wall.distance;
  }
  count = std::max(count, found);
}

}  // namespace veld
