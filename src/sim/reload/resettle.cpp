#include <algorithm>
#include <string>
#include <vector>

#include "math/random.hpp"
#include "sim/birthplace.hpp"
#include "sim/reload/reload.hpp"
#include "sim/tile_bodies.hpp"
#include "space/edges.hpp"
#include "veld/navmesh.hpp"

namespace veld {
namespace {

/// Where a body stays, unless its tile is a wall or is taken. An obstacle pushes it out in a step.
std::optional<Point> foothold(Point position, const CompiledBody& body, Simulation& simulation) {
  const CompiledSettings& settings = simulation.settings();
  if (settings.on_mesh(body)) {
    const Point on_it = to_point(settings.mesh->nearest(to_vec3(position)).position);
    return length(on_it - position) < 1e-3F ? position : on_it;
  }
  const Point inside = keep_inside(position, settings.space);
  if (!settings.minds_tiles(body)) return inside;
  const Tile tile = tile_at(inside);
  if (settings.terrain().blocked(tile) || (body.solid && !simulation.taken.insert(tile))) return {};
  return body.kind == BodyKind::tile ? to_point(centre_of(tile)) : inside;
}

}  // namespace

void resettle(Simulation& fresh) {
  const std::size_t solids = count_solids(fresh);
  fresh.taken.reset(solids);
  std::vector<Address> homeless;
  for (std::size_t number = 0; number < fresh.herds.size(); ++number) {
    Herd& herd = fresh.herds[number];
    for (std::size_t row = 0; row < herd.rows; ++row) {
      if (herd.index[row] == Members::dead) continue;
      const CompiledBody& body = fresh.compiled.species[number].body;
      if (const auto place = foothold(herd.get(herd.position, row), body, fresh)) {
        herd.teleport(row, *place);
      } else {
        homeless.push_back({number, row});
      }
    }
  }

  const std::size_t needed = std::max<std::size_t>(solids, 1);
  if (!homeless.empty() && free_tiles(fresh.settings(), 0, needed) < needed) {
    throw Error({Diagnostic{
        .place = fresh.scene.world.place,
        .message = "the living need " + std::to_string(needed) +
                   " open tiles, and this world has fewer; open more, or start it anew"}});
  }
  for (const auto [number, row] : homeless) {
    Herd& herd = fresh.herds[number];
    const CompiledSpawn one{.species = number, .at = herd.get(herd.position, row)};
    Dice unused(0);
    herd.teleport(row, Birthplaces(one, fresh).next(unused));
  }
}

}  // namespace veld
