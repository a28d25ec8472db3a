#pragma once

#include <cstddef>
#include <cstdint>

#include "base/random.hpp"
#include "nav/access/access.hpp"
#include "scene/compiled/scene.hpp"
#include "space/tile_set.hpp"

namespace veld {

struct Simulation;

/// Finds the places of a group's agents: inside the world, on or over its ground, clear of walls,
/// obstacles and ground that is closed to them, and on the group's side of them, and for a solid
/// body on a tile of its own.
class Birthplaces {
 public:
  Birthplaces(const CompiledSpawn& group, Simulation& simulation);

  /// There must be a free tile left, if it needs one.
  [[nodiscard]] Point next(Rng& rng);

 private:
  [[nodiscard]] Point in_pattern() const;
  [[nodiscard]] Point anywhere(Rng& rng) const;
  [[nodiscard]] Point first_free_tile();
  [[nodiscard]] bool claim(Tile tile);
  [[nodiscard]] bool is_beyond_a_wall(Point place);
  [[nodiscard]] bool is_closed(Point place) const;
  void flood_tiles(Tile centre);

  const CompiledSpawn& group_;
  Simulation& simulation_;
  const CompiledSettings& settings_;
  const CompiledBody& body_;
  Array<nav::AccessRule> access_;
  std::size_t born_ = 0;
  TileSet joined_;  // to the tile of `at`
  bool is_flooded_ = false;
  std::optional<Array<Piece>> walls_;  // the long obstacles near the group
  std::int64_t searched_ = 0;  // how far along its spiral the tiles are known to be of no use
};

/// That of sim/level/standing.hpp, for one of that herd.
[[nodiscard]] Point standing_place(Point point, std::size_t herd, const CompiledBody& body,
                                   Simulation& simulation);

/// How many more solid bodies a world has tiles for, counting no further than `wanted`.
[[nodiscard]] std::size_t free_tiles(const CompiledSettings& settings, std::size_t solids,
                                     std::size_t wanted);

}  // namespace veld
