#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "jobs/jobs.hpp"
#include "scene/compiled.hpp"
#include "sim/additions.hpp"
#include "sim/block.hpp"
#include "sim/cameras.hpp"
#include "sim/event_log.hpp"
#include "sim/game.hpp"
#include "sim/herd.hpp"
#include "sim/muster.hpp"
#include "sim/navigation/navigator.hpp"
#include "sim/noises.hpp"
#include "sim/phase_clock.hpp"
#include "sim/registry.hpp"
#include "sim/role_index.hpp"
#include "sim/roster.hpp"
#include "store/array.hpp"
#include "veld/event.hpp"
#include "veld/explanation.hpp"
#include "veld/scene.hpp"

namespace veld {

class Overseer;
class Recorder;

/// Where an agent's row is, until the next step.
struct Address {
  std::size_t herd = 0;
  std::size_t row = 0;
};

/// A `place` that has been checked, and is yet to be carried out.
struct Placement {
  Address address{};
  Point given{};
  std::optional<Point> standing{};  // the same, fitted to the world; see `standing_of`
  std::optional<Point> velocity{};
  Tile left{};  // by a solid body, in a trial
};

/// What a snapshot holds, and what follows from that. A restore or a reload fills another, and
/// then swaps the two, so that it happens wholly or not at all.
struct Standing {
  // What the world is.
  Scene scene;
  std::shared_ptr<const Scene> saved_scene;  // for snapshots to share; null until one needs it
  CompiledScene compiled;
  Additions additions;
  std::uint64_t level_hash = 0;  // these two are the scene's share of the world's hash
  std::uint64_t rules_hash = 0;

  // How it stands.
  std::uint64_t step = 0;
  std::uint64_t births = 0;
  std::vector<Herd> herds;  // one for each species, in their order
  Roster roster;
  Array<Letter> mail;
  Noises noises;
  std::vector<ValueGrid> grids;
  Obstacles obstacles;
  Array<ObstacleId> scene_obstacles;  // for each of the scene's, though it may be removed
  std::shared_ptr<TileMap> tiles;     // the map, with the game's changes
  Navigator navigator;
  Array<Point> cameras;
  TileSet taken;  // by solid bodies

  // What the game sees of it.
  double unstepped_seconds = 0;
  float pose_delay = 0;  // how many seconds poses trail the last step
  EventLog pending_events;
};

/// All that a `World` holds.
struct Simulation : Standing {
  Simulation(std::shared_ptr<Game> its_game, Simd target, std::size_t threads,
             JobSystem system = {})
      : game(std::move(its_game)),
        simd(target),
        jobs(threads, std::move(system), game->allocator),
        sort(simd, jobs) {}

  std::shared_ptr<Game> game;
  std::unique_ptr<Simulation> spare;  // what the next restore fills
  std::shared_ptr<Recorder> recorder;
  std::shared_ptr<Overseer> overseer;
  std::uint64_t revision = 0;
  PhaseClock phase_clock;

  EventLog events;
  Registry registry;
  std::optional<Error> overflow;  // why the last step left out some signals or young
  AgentId subject;
  std::optional<Explanation> explanation;

  // What a step works with. All of it can be made again from the above.
  Simd simd;
  Jobs jobs;
  CellSort sort;
  RoleIndex roles;
  Muster muster;
  Obstacles::Found near_obstacles;
  Array<Scratch> scratch;  // one for each thread
  Array<Deed> deeds;
  Array<Claim> claims;
  Array<Placement> placements;
  CameraLists camera_lists;

  [[nodiscard]] const CompiledSettings& settings() const { return compiled.settings; }
  [[nodiscard]] Ground ground() const {
    return {settings().space, settings().heights, game->ground};
  }
  /// Throws `Error` for an unknown species.
  [[nodiscard]] std::size_t herd_of(std::string_view species) const;
  /// Throws `Error` for a stale id.
  [[nodiscard]] Address locate(AgentId id);
  /// Throws `Error` if the herd's species has no such var.
  [[nodiscard]] Column<float>& var(std::size_t herd, std::string_view name);
  /// Sends a signal to a living agent, if its species has a handler for it.
  void post(std::string_view signal, Letter letter);
  /// Drops the letters for the dead, and sorts the rest by row, so that each block finds its own.
  void address(Array<Letter>& letters);
  [[nodiscard]] AgentId id_at(Address address) const {
    return roster.id(herds[address.herd].index[address.row]);
  }
  /// The block of a herd that starts at the row `first`.
  [[nodiscard]] Block block(std::size_t herd, std::size_t first, const CompiledSpecies& species,
                            const RoleIndex& index, Scratch& memory);
  /// An event of the agent at `address`, as it stands now.
  [[nodiscard]] Event event(EventKind kind, Address address, std::string_view name,
                            AgentId other = {}) const;
};

/// Makes `scene` the world's description: its first, or the old one with species added or numbers
/// changed. It makes room for the spawns from `first_new_spawn` on. Its obstacles are added to
/// those that the world has. All of it happens, or none. Returns the scene's warnings.
std::vector<Diagnostic> define(Simulation& simulation, Scene scene, std::size_t first_new_spawn);

/// Carries out those spawns. If memory runs out, the agents born so far stay.
void populate(Simulation& simulation, std::size_t first_new_spawn);

/// A world of that scene with nobody in it, for the same game. The game's behaviours carry over.
[[nodiscard]] std::unique_ptr<Simulation> make_twin(const Simulation& simulation, Scene scene,
                                                    std::vector<Diagnostic>* warnings = nullptr);

/// Swaps all that two worlds are, and how they stand.
void swap_standing(Simulation& simulation, Simulation& twin) noexcept;

/// Adds the custom behaviours whose names the scene lacks.
void add_customs(Scene& scene, std::span<const CustomBehaviour> customs);

/// The world's scene, less the obstacles, of which there may be too many to copy for each change.
[[nodiscard]] Scene rules_of(const Simulation& simulation);

/// The scene's obstacle of that name, unless it has been removed.
[[nodiscard]] std::optional<ObstacleId> find_obstacle(const Simulation& simulation,
                                                      std::string_view name);

/// A point that the game gave, with z dropped in 2D. Throws `Error` if it is not finite.
[[nodiscard]] Point checked(Vec3 given, std::string_view what, const Space& space);

/// `steps_left` counts this one. Obstacles take them all to get where the game has moved them.
/// If memory runs out the step is cut short, and the world is left fit for the next.
void run_step(Simulation& simulation, int steps_left);

/// The expressions' values for each living agent of a herd, agent by agent.
[[nodiscard]] std::vector<float> watch(Simulation& simulation, std::size_t herd,
                                       std::span<const std::string> expressions);
/// The same for a program of the herd's own species.
[[nodiscard]] std::vector<float> watch(Simulation& simulation, std::size_t herd,
                                       const Program& program);

[[nodiscard]] std::uint64_t hash_level(const Settings& world, const CompiledSettings& compiled);
[[nodiscard]] std::uint64_t hash_rules(const Scene& scene, const CompiledScene& compiled);
/// Of all that can change what happens next. It allocates nothing.
[[nodiscard]] std::uint64_t hash_state(Simulation& simulation);

}  // namespace veld
