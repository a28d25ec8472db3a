#include "sim/lifecycle/solid_tiles.hpp"

namespace veld {

std::size_t count_solids(const Simulation& simulation) {
  std::size_t solids = 0;
  for (const Herd& herd : simulation.herds) solids += herd.solid ? herd.alive : 0;
  return solids;
}

bool retake_tiles(Simulation& simulation, std::size_t more) {
  bool apart = true;
  simulation.taken.reset(count_solids(simulation) + more);
  for (const Herd& herd : simulation.herds) {
    for (std::size_t row = 0; row < herd.rows && herd.solid; ++row) {
      if (herd.index[row] != Members::dead) apart &= simulation.taken.insert(tile_of(herd, row));
    }
  }
  return apart;
}

void reserve_tiles(Simulation& simulation, std::size_t more) {
  if (more > 0 && !simulation.taken.has_room_for(more)) retake_tiles(simulation, more);
}

void settle_claims(Simulation& simulation) {
  Array<TileClaim>& claims = simulation.claims;
  claims.clear();
  for (Workspace& work : simulation.workspaces) {
    claims.insert(claims.end(), work.outbox.claims.begin(), work.outbox.claims.end());
    work.outbox.claims.clear();
  }
  std::ranges::sort(claims,
                    [](const TileClaim& a, const TileClaim& b) { return a.index < b.index; });
  reserve_tiles(simulation, claims.size());
  for (const TileClaim& claim : claims) {
    Herd& herd = simulation.herds[claim.herd];
    if (simulation.taken.insert(claim.tile)) {
      simulation.taken.erase(tile_of(herd, claim.row));
      TileBody::take_move(herd, claim.row, claim.tile, claim.move);
    } else {
      herd.body_numbers[TileBody::remaining][claim.row] =
          herd.body_numbers[TileBody::progress][claim.row] = 0;
    }
  }
}

bool take_tile(Simulation& simulation, Herd& herd, std::size_t row, Tile tile) {
  if (herd.solid && tile != tile_of(herd, row)) {
    reserve_tiles(simulation, 1);
    if (!simulation.taken.insert(tile)) return false;
    simulation.taken.erase(tile_of(herd, row));
  }
  herd.set(herd.position, row, to_point(centre_of(tile)));
  return true;
}

void refuse_taken_tile(Tile tile) {
  throw Error("another solid body is on the tile " + tile_text(tile));
}

void place_on_tile(Simulation& simulation, Herd& herd, std::size_t row, Tile tile) {
  if (!take_tile(simulation, herd, row, tile)) refuse_taken_tile(tile);
  herd.set(herd.body_vectors[TileBody::last_move], row, {});
  simulation.role_queries.note_arrival(
      herd, {static_cast<std::size_t>(&herd - simulation.herds.data()), row});
}

}  // namespace veld
