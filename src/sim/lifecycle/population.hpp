// Births and deaths, and the game putting agents somewhere.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "base/random.hpp"
#include "sim/world/simulation.hpp"

namespace veld {

struct Parents {
  Address bearer{};
  std::optional<Address> mate{};
  std::span<const ActionRecord> set_vars{};  // the vars that the bearer sets
};

/// Gives a newborn of the group its vars. With `parents`, it inherits their traits and the team.
void start_vars(Simulation& simulation, const CompiledSpawn& group, std::size_t row,
                const Parents* parents, Rng& rng);

/// Makes room for some groups of `scene`, so that adding them cannot fail. `new_herds` are for its
/// species that the simulation does not have yet. Throws `Error` if there is no room.
void reserve_agents(Simulation& simulation, const CompiledScene& scene,
                    std::span<const CompiledSpawn> groups, std::span<Herd> new_herds = {});

/// Adds a group for which there is room, and writes its ids to `ids` unless that is empty.
void add_agents(Simulation& simulation, const CompiledSpawn& group, std::span<AgentId> ids = {},
                const Parents* parents = nullptr);

/// `cause` and `killer` are for its event.
void remove_agent(Simulation& simulation, Address address, std::string_view cause, AgentId killer);

/// Throws `Error` if a body of that species cannot be there.
void check_fit(const Simulation& simulation, std::size_t species, Point position);

/// Of length 1, and level for a walker. Throws `Error` if it points no such way.
[[nodiscard]] Point checked_heading(const Simulation& simulation, std::size_t species,
                                    Vec3 heading);
/// Turns an agent at once.
void turn_to(Simulation& simulation, Address address, Point heading);

/// Does all of a `place` that can fail, but for taking a tile. It changes nothing.
[[nodiscard]] Placement prepare_placement(Simulation& simulation, Address address, Vec3 position,
                                          std::optional<Vec3> velocity);
/// Throws `Error` unless each solid body would find its tile free when its turn comes. It tries the
/// moves, and takes them back.
void check_turns_for_tiles(Simulation& simulation, std::span<Placement> placements);
void apply_placement(Simulation& simulation, const Placement& placement);

}  // namespace veld
