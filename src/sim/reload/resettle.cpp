#include "behaviours/ways.hpp"
#include "sim/level/mesh_spots.hpp"
#include "sim/lifecycle/birthplace.hpp"
#include "sim/lifecycle/solid_tiles.hpp"
#include "sim/reload/reload.hpp"

namespace veld {
namespace {

/// Where a body stays, unless its tile is a wall or is taken. An obstacle pushes it out in a step.
std::optional<Point> place_to_stay(Point position, std::size_t herd, Simulation& simulation) {
  const CompiledBody& body = body_to_place(simulation.compiled.species[herd]);
  const CompiledSettings& settings = simulation.settings();
  if (!body.steered) return keep_inside(position, settings.space);
  const Point inside =
      to_point(simulation.navigator.of(herd).met_by(body).nearest(position).position);
  if (settings.on_mesh(body)) return length(inside - position) < 1e-3F ? position : inside;
  if (!settings.minds_tiles(body)) return inside;
  const Tile tile = tile_at(inside);
  if (settings.terrain().blocked(tile) || (body.solid && !simulation.taken.insert(tile))) return {};
  return body.on_tiles ? to_point(centre_of(tile)) : inside;
}

/// False if it needs another tile.
bool try_to_stay(Simulation& fresh, Address address) {
  const auto [number, row] = address;
  Herd& herd = fresh.herds[number];
  const std::optional<std::uint32_t> link = fresh.compiled.species[number].link_key;
  const bool is_crossing = link && herd.blackboard[*link + behaviours::crossing_key][row] > 0;
  if (herd.index[row] == Members::dead || is_crossing) return true;
  const std::optional<std::uint32_t> spot = fresh.compiled.species[number].spot_key;
  if (spot && herd.blackboard[*spot][row] == no_ground) return true;
  if (!herd.body.on_tiles && fresh.commands.controls.is_taken(herd.index[row])) return true;
  const std::optional<Point> place = place_to_stay(herd.get(herd.position, row), number, fresh);
  if (place) herd.teleport(row, *place);
  return place.has_value();
}

void put_on_free_tile(Simulation& fresh, Address address) {
  Herd& herd = fresh.herds[address.herd];
  const CompiledSpawn one{.species = address.herd, .at = herd.get(herd.position, address.row)};
  Rng unused(0);
  herd.teleport(address.row, Birthplaces(one, fresh).next(unused));
}

}  // namespace

void resettle(Simulation& fresh) {
  const std::size_t solids = count_solids(fresh);
  fresh.taken.reset(solids);
  std::vector<Address> displaced;
  for (std::size_t number = 0; number < fresh.herds.size(); ++number) {
    for (std::size_t row = 0; row < fresh.herds[number].rows; ++row) {
      if (!try_to_stay(fresh, {number, row})) displaced.push_back({number, row});
    }
  }

  const std::size_t needed = std::max<std::size_t>(solids, 1);
  if (!displaced.empty() && free_tiles(fresh.settings(), 0, needed) < needed) {
    throw Error({Diagnostic{
        .place = fresh.scene.world.place,
        .message = "the living need " + std::to_string(needed) +
                   " open tiles, and this world has fewer; open more, or start it anew"}});
  }
  for (const Address address : displaced) put_on_free_tile(fresh, address);
}

void resettle(Simulation& fresh, Address address) {
  if (!try_to_stay(fresh, address)) put_on_free_tile(fresh, address);
}

}  // namespace veld
