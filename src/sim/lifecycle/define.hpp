// Giving a world its scene.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/world/simulation.hpp"

namespace veld {

/// Makes `scene` the world's description: its first, or the old one with species added or numbers
/// changed. It makes room for the spawns from `first_new_spawn` on. Its obstacles are added to
/// those that the world has. All of it happens, or none. Returns the scene's warnings.
std::vector<Diagnostic> define(Simulation& simulation, Scene scene, std::size_t first_new_spawn);

/// Changes some species, and compiles only them and their heirs again. `edit` is given a scene of
/// those and their ancestors. All of it happens, or none.
void redefine(Simulation& simulation, std::span<const std::size_t> edited,
              const std::function<void(Scene&)>& edit);

/// Redefines those species so that they obey orders by themselves.
void let_obey(Simulation& simulation, std::span<const std::size_t> herds);

/// Carries out those spawns. If memory runs out, the agents born so far stay.
void populate(Simulation& simulation, std::size_t first_new_spawn);

/// A world of that scene with nobody in it, for the same game. The game's behaviours carry over.
[[nodiscard]] std::unique_ptr<Simulation> make_empty_world(
    const Simulation& simulation, Scene scene, std::vector<Diagnostic>* warnings = nullptr);

/// Swaps all that two worlds are, and how they stand.
void swap_states(Simulation& simulation, Simulation& other) noexcept;

/// Adds the custom behaviours whose names the scene lacks.
void add_customs(Scene& scene, std::span<const CustomBehaviour> customs);

/// A copy of the world's scene, less the obstacles, which may be too many to copy for each change.
[[nodiscard]] Scene rules_of(Simulation& simulation);

}  // namespace veld
