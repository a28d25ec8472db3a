#include "sim/placing.hpp"

#include <span>
#include <string>

#include "scene/compile.hpp"
#include "sim/birthplace.hpp"
#include "sim/call.hpp"
#include "sim/host.hpp"
#include "sim/physics.hpp"
#include "sim/strided.hpp"
#include "sim/tile_bodies.hpp"
#include "space/tiles.hpp"
#include "veld/world.hpp"

namespace veld {
namespace {

/// Does all of a `place` that can fail, but for taking a tile. It changes nothing.
Placement prepare(Simulation& simulation, Address address, Vec3 position,
                  std::optional<Vec3> velocity) {
  const Space& space = simulation.settings().space;
  Placement placement{.address = address, .given = checked(position, "position", space)};
  if (velocity) placement.velocity = checked(*velocity, "velocity", space);
  const CompiledBody& body = simulation.compiled.species[placement.address.herd].body;
  if (body.physics) {
    placement.standing = standing_of(placement.given, body, simulation);
  } else {
    check_fit(simulation, placement.address.herd, placement.given);
    placement.standing = standing_place(placement.given, body, simulation);
  }
  return placement;
}

Point standing_point(const Placement& placement) {
  return placement.standing.value_or(placement.given);
}

void put(Simulation& simulation, Address address, Point inside) {
  const auto [number, row] = address;
  const CompiledSpecies& species = simulation.compiled.species[number];
  Herd& herd = simulation.herds[number];
  if (herd.kind == BodyKind::tile) return place_on_tile(simulation, herd, row, tile_at(inside));
  if (herd.kind == BodyKind::host) place_host(herd, row, inside, simulation.settings().space);
  herd.teleport(row, inside);
  if (species.spot_note) herd.notes[*species.spot_note][row] = 0;
}

void set_going(Simulation& simulation, Address address, Point velocity) {
  const auto [number, row] = address;
  Herd& herd = simulation.herds[number];
  if (herd.kind == BodyKind::host) forget_placements(herd, row);
  herd.set(herd.velocity, row, velocity);
  const bool walks = simulation.compiled.species[number].body.walks;
  const int level_axis = walks ? up_axis(simulation.settings().space) : 0;
  if (const auto [onward, speed] = split(level(velocity, level_axis)); speed > 0)
    herd.set(herd.heading, row, onward);
}

void carry_out(Simulation& simulation, const Placement& placement) {
  if (simulation.compiled.species[placement.address.herd].body.physics) {
    place_physics_body(simulation, placement);
  } else {
    put(simulation, placement.address, standing_point(placement));
    if (placement.velocity) set_going(simulation, placement.address, *placement.velocity);
  }
  simulation.registry.forget();
}

/// Throws `Error` unless each solid body would find its tile free when its turn comes. It tries the
/// moves, and takes them back.
void check_turns_for_tiles(Simulation& simulation, std::span<Placement> placements) {
  if (count_solids(simulation) == 0) return;
  reserve_tiles(simulation, placements.size() + 1);
  std::size_t tried = 0;
  for (; tried < placements.size(); ++tried) {
    Placement& next = placements[tried];
    Herd& herd = simulation.herds[next.address.herd];
    if (!herd.solid) continue;
    next.left = tile_of(herd, next.address.row);
    if (!take_tile(simulation, herd, next.address.row, tile_at(standing_point(next)))) break;
  }
  for (std::size_t i = tried; i-- > 0;) {
    const auto [number, row] = placements[i].address;
    Herd& herd = simulation.herds[number];
    if (herd.solid) take_tile(simulation, herd, row, placements[i].left);
  }
  if (tried < placements.size()) refuse_taken_tile(tile_at(standing_point(placements[tried])));
}

void check_arrays(const Placements& placements) {
  if (placements.count > 0 &&
      (placements.id.first == nullptr || placements.position.first == nullptr)) {
    throw Error(R"(place_all needs the arrays "id" and "position"; only "velocity" may be null)");
  }
  check_stride(placements.id, "id");
  check_stride(placements.position, "position");
  check_stride(placements.velocity, "velocity");
}

}  // namespace

void check_fit(const Simulation& simulation, std::size_t species, Point position) {
  if (simulation.compiled.species[species].spot_note) {
    const std::string why = why_off_mesh(position, "the position", *simulation.settings().mesh);
    if (!why.empty()) throw Error(why);
  }
  if (!simulation.settings().minds_tiles(simulation.compiled.species[species].body)) return;
  const std::string why = why_unfit(position, simulation.settings(), true);
  if (!why.empty())
    throw Error("the position " + in_quotes(Value(to_vec3(position)).text) + " " + why);
}

void World::place(AgentId id, Vec3 position) {
  const Call call(*simulation_);
  carry_out(*simulation_, prepare(*simulation_, simulation_->locate(id), position, {}));
  call.record(Verb::place, id, position);
}

void World::place(AgentId id, Vec3 position, Vec3 velocity) {
  const Call call(*simulation_);
  carry_out(*simulation_, prepare(*simulation_, simulation_->locate(id), position, velocity));
  call.record(Verb::place_with_velocity, id, position, velocity);
}

void World::place_all(const Placements& placements) {
  const Call call(*simulation_);
  check_arrays(placements);
  const auto velocity_of = [&](std::size_t i) -> std::optional<Vec3> {
    if (placements.velocity.first == nullptr) return std::nullopt;
    return item_of(placements.velocity, i);
  };
  Array<Placement>& prepared = simulation_->placements;
  prepared.clear();
  // These are scattered reads, which overlap only in a loop of their own.
  for (std::size_t i = 0; i < placements.count; ++i) {
    prepared.push_back({.address = simulation_->locate(item_of(placements.id, i))});
  }
  for (std::size_t i = 0; i < placements.count; ++i) {
    prepared[i] =
        prepare(*simulation_, prepared[i].address, item_of(placements.position, i), velocity_of(i));
  }
  check_turns_for_tiles(*simulation_, prepared);

  for (std::size_t i = 0; i < placements.count; ++i) {
    carry_out(*simulation_, prepared[i]);
    const AgentId id = item_of(placements.id, i);
    const Vec3 position = item_of(placements.position, i);
    if (const std::optional<Vec3> velocity = velocity_of(i)) {
      call.record(Verb::place_with_velocity, id, position, *velocity);
    } else {
      call.record(Verb::place, id, position);
    }
  }
}

}  // namespace veld
