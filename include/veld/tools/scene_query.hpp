// What a scene means once inheritance, params and defaults are worked out. Each function takes a
// scene, or a part of one, that has no errors. This is `veld::core`.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "veld/scene.hpp"

namespace veld {

/// The scene's species in their order, each with all that it inherits written into it.
[[nodiscard]] std::vector<Species> resolved_species(const Scene& scene);

/// The states at any depth, each before those inside it.
[[nodiscard]] std::vector<const State*> flattened_states(const Brain& brain);
[[nodiscard]] std::vector<State*> flattened_states(Brain& brain);

/// The value of a resolved species' numeric attribute, as in `body_number(deer, &Body::speed)`.
/// Nothing if it is absent and has no default.
[[nodiscard]] std::optional<float> body_number(const Species& species, Value Body::*attribute);
/// The same for each of its senses.
[[nodiscard]] std::vector<std::optional<float>> sense_numbers(const Species& species,
                                                              Value Sense::*attribute);

/// Where each of a world's waypoints is.
[[nodiscard]] std::vector<Vec3> waypoint_positions(const Settings& world, int dimensions);

/// A scene with its map, navmesh and networks, to hand to another process or to compare with
/// another. Places in files and custom behaviours are left out.
[[nodiscard]] std::vector<std::byte> scene_to_bytes(Scene scene);
/// Throws `Error` for bytes that are cut off, damaged or of a newer release.
[[nodiscard]] Scene scene_from_bytes(std::span<const std::byte> bytes);

}  // namespace veld
