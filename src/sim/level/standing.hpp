// Where a body can stand. The obstacles have to be refreshed first.
#pragma once

#include <optional>

#include "sim/level/surroundings.hpp"

namespace veld {

/// The nearest place on an open tile of a map of that size. The point itself if there is none.
[[nodiscard]] Point nearest_tile_place(Point point, Tile size,
                                       const std::function<bool(Tile)>& is_open);

/// A walker is put on the ground, and anything else that is under it.
[[nodiscard]] Point grounded(Point point, const CompiledBody& body, const Ground& ground);

/// Nothing if it is in none.
[[nodiscard]] std::optional<Point> way_out_of_obstacles(Point point, const CompiledBody& body,
                                                        const Surroundings& around);

/// For a body that an obstacle has landed on: the `shortest` way out, or the next best if that
/// meets a wall or another obstacle. Nothing if it is walled in.
[[nodiscard]] std::optional<Point> open_way_out(Point point, Point shortest,
                                                const CompiledBody& body,
                                                const Surroundings& around);

/// The point, or else one near it where the body is on or over the ground and in no obstacle. It
/// may be on a wall of a map.
[[nodiscard]] Point standing_place(Point point, const CompiledBody& body,
                                   const CompiledSettings& settings, const Surroundings& around);
/// The same, but from a wall it goes to the nearest tile that is open.
[[nodiscard]] Point nearest_standing_place(Point point, const CompiledBody& body,
                                           const CompiledSettings& settings,
                                           const Surroundings& around);

}  // namespace veld
