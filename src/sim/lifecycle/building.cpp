#include "sim/lifecycle/building.hpp"

#include "sim/lifecycle/birthplace.hpp"
#include "sim/lifecycle/solid_tiles.hpp"
#include "sim/world/level_edits.hpp"
#include "space/tiles.hpp"

namespace veld {
namespace {

using nav::TileRange;

constexpr std::array<Tile, 4> tile_sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// Calls `visit(herd, row)` for each agent on those tiles that cannot be in a wall.
template <class Visit>
void for_each_on_tiles(Simulation& simulation, TileRange tiles, const Visit& visit) {
  const Point low = to_point(centre_of(tiles.low)) - Point{{0.5F, 0.5F, 0}};
  const Point high = to_point(centre_of(tiles.high)) + Point{{0.5F, 0.5F, 0}};
  for (Herd& herd : simulation.herds) {
    for (std::size_t row = 0; row < herd.rows && herd.body.steered; ++row) {
      const Point at = herd.get(herd.position, row);
      const bool on_them = at[0] >= low[0] && at[0] < high[0] && at[1] >= low[1] && at[1] < high[1];
      if (!on_them || herd.index[row] == Members::dead) continue;
      if (herd.body.on_tiles || !simulation.commands.controls.is_taken(herd.index[row]))
        visit(herd, row);
    }
  }
}

/// Whether all would have somewhere to stand if these tiles were closed.
bool has_room_without(const Simulation& simulation, TileRange tiles) {
  std::size_t needed = std::max<std::size_t>(count_solids(simulation), 1);
  tiles.for_each([&](Tile tile) { needed += simulation.tiles->blocked(tile) ? 0 : 1; });
  return free_tiles(simulation.settings(), 0, needed) == needed;
}

/// The nearest point of a tile that is `inset` from its sides.
Point place_within(Tile tile, Point point, float inset) {
  const Point middle = to_point(centre_of(tile));
  const float half = 0.5F - clamp(inset, 0.01F, 0.5F);
  for (int axis = 0; axis < 2; ++axis)
    point[axis] = clamp(point[axis], middle[axis] - half, middle[axis] + half);
  return point;
}

/// For each of some tiles, the open tile beside them that is the shortest walk away. So nobody
/// steps out through a wall that was there before.
class Exits {
 public:
  Exits(const Terrain& terrain, TileRange tiles)
      : terrain_(terrain), tiles_(tiles), exits_(tiles.count()) {
    Array<Tile> flood;
    const auto reach = [&](Tile tile, Tile exit) {
      if (!tiles.contains(tile) || terrain.blocked(tile) || exits_[tiles.place_of(tile)]) return;
      exits_[tiles.place_of(tile)] = exit;
      flood.push_back(tile);
    };
    tiles.for_each([&](Tile tile) {
      for (const Tile side : tile_sides) {
        if (is_exit(tile + side)) reach(tile, tile + side);
      }
    });
    // NOLINTNEXTLINE(modernize-loop-convert): the flood grows as it is read
    for (std::size_t done = 0; done < flood.size(); ++done) {
      const Tile tile = flood[done];
      for (const Tile side : tile_sides) reach(tile + side, *exits_[tiles.place_of(tile)]);
    }
  }

  /// Nothing for one who is walled in. In a wrapped world it may lie beyond the edge.
  [[nodiscard]] std::optional<Tile> from(Point point) const {
    const Tile own = tile_at(point);
    std::optional<Tile> best = exits_[tiles_.place_of(own)];
    if (!best) return best;
    // Where it stands on its tile decides among those that are about as near.
    const auto consider = [&](Tile exit) {
      if (length(place_within(exit, point, 0) - point) <
          length(place_within(*best, point, 0) - point))
        best = exit;
    };
    for (const Tile side : tile_sides) {
      const Tile beside = own + side;
      if (!tiles_.contains(beside)) {
        if (is_exit(beside)) consider(beside);
      } else if (const std::optional<Tile> exit = exits_[tiles_.place_of(beside)]) {
        consider(*exit);
      }
    }
    return best;
  }

 private:
  [[nodiscard]] bool is_exit(Tile tile) const {
    return !tiles_.contains(terrain_.wrapped(tile)) && !terrain_.blocked(tile);
  }

  Terrain terrain_;
  TileRange tiles_;
  Array<std::optional<Tile>> exits_;
};

void step_out(Simulation& simulation, Herd& herd, std::size_t row, const Exits& exits) {
  const Terrain terrain = simulation.settings().terrain();
  const Point position = herd.get(herd.position, row);
  const Tile exit = exits.from(position).value_or(tile_at(position));
  for (std::int64_t turn = 0;; ++turn) {
    const Tile tile = terrain.wrapped(exit + spiral(turn));
    if (terrain.blocked(tile) || (herd.solid && simulation.taken.contains(tile))) continue;
    if (herd.body.on_tiles) return place_on_tile(simulation, herd, row, tile);
    const auto number = static_cast<std::size_t>(&herd - simulation.herds.data());
    const float radius = simulation.compiled.species[number].body.radius;
    const Point place = keep_wrapped(place_within(exit + spiral(turn), position, radius),
                                     simulation.settings().space);
    herd.teleport(row, simulation.navigator.of(number).level->off_walls(place));
    return simulation.role_queries.forget();
  }
}

}  // namespace

void build_on_tiles(Simulation& simulation, TileRange tiles, float cost) {
  if (!simulation.tiles) throw Error("the world has no map whose tiles could be set");
  const TileMap& map = *simulation.tiles;
  bool displaces = false;
  if (cost == TileMap::wall && map.contains(tiles.low) && map.contains(tiles.high))
    for_each_on_tiles(simulation, tiles, [&](const Herd&, std::size_t) { displaces = true; });
  if (displaces && !has_room_without(simulation, tiles)) {
    const std::string where =
        tiles.count() == 1 ? "tile " + tile_text(tiles.low)
                           : "tiles from " + tile_text(tiles.low) + " to " + tile_text(tiles.high);
    throw Error("whoever is on the " + where + " would have nowhere to stand");
  }
  std::optional<Exits> exits;
  if (displaces) exits.emplace(simulation.settings().terrain(), tiles);

  change_tiles(simulation, tiles, cost);
  for (ValueGrid& grid : simulation.grids)
    tiles.for_each([&](Tile tile) { grid.update_tile(tile, map); });
  if (!exits) return;
  for_each_on_tiles(simulation, tiles,
                    [&](Herd& herd, std::size_t row) { step_out(simulation, herd, row, *exits); });
}

}  // namespace veld
