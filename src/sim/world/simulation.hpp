#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "base/jobs.hpp"
#include "nav/mesh/tiling/shared_tile.hpp"
#include "scene/compiled/scene.hpp"
#include "sim/detail/schedule.hpp"
#include "sim/jams/jams.hpp"
#include "sim/perception/sightings.hpp"
#include "sim/spots/spot_chooser.hpp"
#include "sim/traffic/traffic.hpp"
#include "sim/world/query_memory.hpp"

#include "sim/state/event_log.hpp"
#include "sim/state/game.hpp"
#include "sim/steering/formations.hpp"
#include "sim/world/phase_timer.hpp"
#include "sim/world/role_queries.hpp"
#include "sim/world/workspace.hpp"
#include "veld/explanation.hpp"

namespace veld {

class Overseer;
class Recorder;

/// A `place` that has been checked, and is yet to be carried out.
struct Placement {
  Address address{};
  Point given{};
  std::optional<Point>
      standing{};  // the same, fitted to the world, unless that depends on where it stood
  std::optional<Point> velocity{};
  Tile left{};  // by a solid body, in a trial
};

/// Those of one herd and level who are carrying out one order.
struct GroupTally {
  Ticket ticket{};
  std::uint32_t herd = 0;  // the number of that level
  std::uint32_t members = 0;
  Point to_go{};  // in all
  Point goal{};
};

/// The parts of a world's scene that the game added, and which a reload therefore keeps.
struct Additions {
  std::vector<std::string> species;
  std::vector<std::string> paths;
  std::vector<std::string> regions;
  std::vector<std::string> grids;
  std::uint32_t obstacles = 0;  // the last so many
};

/// A digest of the rules, in parts, so that one species can be taken again alone.
struct RulesHash {
  std::uint64_t scenery = 0;
  std::vector<std::uint64_t> species;
  std::uint64_t whole = 0;

  void add_up();
};

/// The targets of one sense, as the game last asked for them.
struct SensedTargets {
  std::size_t herd = 0;
  std::uint32_t sense = 0;
  std::optional<std::uint64_t> changes{};  // of the world, when they were found
  Array<std::optional<Target>> by_index{};
};

/// What the game last asked for, in its own coordinates, if those are not the scene's.
struct ShiftedCopies {
  std::vector<Shape> obstacles;
  std::vector<Route> paths;
  std::vector<Area> regions;
  std::optional<Explanation> explanation;
};

/// What a snapshot holds, and what follows from that. A restore or a reload fills another, and
/// then swaps the two, so that it happens wholly or not at all.
struct WorldState {
  // What the world is.
  Scene scene;
  std::shared_ptr<const Scene> saved_scene;  // for snapshots to share; null until one needs it
  CompiledScene compiled;
  Additions additions;
  std::uint64_t level_hash = 0;  // these two are the scene's share of the world's hash
  RulesHash rules_hash;

  // How it stands.
  std::uint64_t step = 0;
  std::uint64_t births = 0;
  std::vector<Herd> herds;  // one for each species, in their order
  IdPool ids;
  Array<PendingSignal> signals;
  Noises noises;
  std::vector<ValueGrid> grids;
  Obstacles obstacles;
  Array<ObstacleId> scene_obstacles;  // for each of the scene's, though it may be removed
  std::shared_ptr<TileMap> tiles;     // the map, with the game's changes
  Navigator navigator;
  Traffic traffic;
  Jams jams;
  Array<Point> cameras;
  TileSet taken;  // by solid bodies
  Commands commands;

  // What the game sees of it.
  double unstepped_seconds = 0;
  float pose_delay = 0;  // how many seconds poses trail the last step
  EventLog pending_events;
  Origin origin;
};

/// All that a `World` holds.
struct Simulation : WorldState {
  Simulation(std::shared_ptr<Game> its_game, Simd target, std::size_t threads,
             JobSystem system = {})
      : game(std::move(its_game)),
        simd(target),
        jobs(threads, std::move(system), game->allocator),
        sort(simd, jobs) {}

  std::shared_ptr<Game> game;
  std::unique_ptr<Simulation> spare;                      // what the next restore fills
  std::span<const navmesh::SharedTile> tiles_being_read;  // of the snapshot that is filling it
  std::shared_ptr<Recorder> recorder;
  std::shared_ptr<Overseer> overseer;
  std::uint64_t revision = 0;
  std::uint64_t changes = 0;         // counts the calls that may have changed what a sense finds
  std::uint64_t unseen_changes = 0;  // and those that only a formula of an order could tell of
  PhaseTimes phase_times;

  EventLog events;
  RoleQueries role_queries;
  QueryMemory queries;
  std::vector<SensedTargets> sensed_targets;
  std::optional<Error> overflow;  // why the last step left out some signals or young
  AgentId subject;
  std::optional<Explanation> explanation;
  ShiftedCopies shifted;

  // What a step works with. All of it can be made again from the above.
  Simd simd;
  Jobs jobs;
  CellSort sort;
  RoleIndex roles;
  Eyes eyes;
  FormationSlots formation_slots;
  Sightings sightings;
  SpotChooser spot_chooser;
  ClaimTable claim_table;
  ActionPlanner action_planner;
  Obstacles::Found near_obstacles;
  Array<Workspace> workspaces;  // one for each thread
  Array<ActionRecord> actions;
  Array<TileClaim> claims;
  Array<Placement> placements;
  Array<nav::Disc> near_landing;
  Schedule schedule;
  RowCopy sorted_places;
  Array<TrackedAgent> tracked;  // by index
  Array<GroupTally> group_tallies;

  [[nodiscard]] const CompiledSettings& settings() const { return compiled.settings; }
  [[nodiscard]] Ground ground() const {
    return {settings().space, settings().heights, game->ground};
  }
  /// Throws `Error` for an unknown species.
  [[nodiscard]] std::size_t herd_of(SpeciesHandle species) const;
  /// A place that the game gave, in the scene's coordinates. Throws `Error` as `checked` does.
  [[nodiscard]] Point place_of(Vec3 given, std::string_view what) const;
  /// Throws `Error` for a stale id.
  [[nodiscard]] Address locate(AgentId id);
  /// Throws `Error` if the herd's species has no such var.
  [[nodiscard]] std::uint32_t var_of(std::size_t herd, VarHandle name) const;
  /// Throws `Error` if it has no such state.
  [[nodiscard]] std::uint32_t branch_of(std::size_t herd, StateHandle name) const;

  [[nodiscard]] AgentId id_at(Address address) const {
    return ids.id(herds[address.herd].index[address.row]);
  }
  /// The block of a herd that starts at the row `first`.
  [[nodiscard]] Block block(std::size_t herd, std::size_t first, const CompiledSpecies& species);
  [[nodiscard]] const nav::Level& level_of(std::size_t herd) const {
    return navigator.of(herd).met_by(compiled.species[herd].body);
  }
  [[nodiscard]] Surroundings surroundings(const nav::Level& level, Obstacles::Found& found) const {
    return {{level, obstacles, game->ray_cast, found}, ground(), taken, eyes};
  }
  /// For use outside the blocks of a step.
  [[nodiscard]] Surroundings refreshed_surroundings(std::size_t herd, const CompiledBody& body) {
    obstacles.refresh(settings().space);
    return surroundings(navigator.of(herd).met_by(body), near_obstacles);
  }
  /// The same on the level for one agent's own costs and gates.
  [[nodiscard]] Surroundings refreshed_surroundings(Address agent, const CompiledBody& body) {
    navigator.renew_level(compiled, herds[agent.herd], agent, step);
    return refreshed_surroundings(
        level_number_of(compiled.species[agent.herd], herds[agent.herd], agent), body);
  }
  [[nodiscard]] Commanded commanded(const RoleIndex& index) {
    return {commands, ids, tracked, index.public_facts, claim_table};
  }
  /// An event of the agent at `address`, as it stands now.
  [[nodiscard]] Event event(EventKind kind, Address address, std::string_view name,
                            AgentId other = {}) const;
};

/// The scene's obstacle of that name, unless it has been removed.
[[nodiscard]] std::optional<ObstacleId> find_obstacle(const Simulation& simulation,
                                                      std::string_view name);

/// A point that the game gave, with z dropped in 2D. Throws `Error` if it is not finite.
[[nodiscard]] Point checked(Vec3 given, std::string_view what, const Space& space);

[[nodiscard]] std::uint64_t hash_level(const Settings& world, const CompiledSettings& compiled);
[[nodiscard]] RulesHash hash_rules(const Scene& scene, const CompiledScene& compiled);
[[nodiscard]] std::uint64_t hash_species(Species species, const CompiledSpecies& compiled);

}  // namespace veld
