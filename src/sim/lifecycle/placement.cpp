#include "behaviours/ways.hpp"
#include "nav/mesh/living_mesh.hpp"
#include "sim/lifecycle/population.hpp"

#include "nav/mesh/graph.hpp"
#include "scene/compile/compile.hpp"
#include "sim/bodies/host.hpp"
#include "sim/level/mesh_spots.hpp"
#include "sim/lifecycle/birthplace.hpp"
#include "sim/lifecycle/solid_tiles.hpp"

namespace veld {
namespace {

/// It walks from its last spot if that gets it there, and so keeps to its floor and to its side of
/// a thin wall. The game's position may be anywhere up the body.
MeshSpot spot_under(Point given, const MeshSpot& last, const nav::Level& ground, float radius) {
  if (last.polygon == no_index) return ground.nearest(given);
  const NavMesh& mesh = *ground.mesh();
  const int up = axis_of(mesh.up());
  const MeshSpot walked = mesh.move(last, to_vec3(given) - last.position);
  const Point miss = given - to_point(walked.position);
  const bool is_there = length(level(miss, up)) <= radius + mesh.graph().tolerance &&
                        miss[up] >= -mesh.graph().climb && miss[up] <= mesh.graph().height;
  if (is_there) return walked;
  return ground.basis().living_mesh->lacks_tile_at(to_vec3(given)) ? ground.nearest(given)
                                                                   : mesh.nearest(to_vec3(given));
}

/// Where a body with `physics` stands for a position of the game's. Nothing if that depends on
/// where it stood before: on the navmesh, or deep in a map's wall.
std::optional<Point> physics_standing(Point given, std::size_t herd, Simulation& simulation) {
  if (simulation.compiled.species[herd].spot_key) return std::nullopt;
  const std::optional<Point> open = simulation.level_of(herd).nearest_open(given);
  return open ? std::optional(
                    standing_place(*open, herd, simulation.compiled.species[herd].body, simulation))
              : std::nullopt;
}

void place_physics_body(Simulation& simulation, const Placement& placement) {
  const auto [number, row] = placement.address;
  const CompiledSpecies& species = simulation.compiled.species[number];
  Herd& herd = simulation.herds[number];
  if (placement.standing) herd.set(herd.position, row, *placement.standing);
  if (species.spot_key) {
    const MeshSpot last =
        spot_of(simulation.level_of(number), species, herd, row, herd.get(herd.position, row));
    put_on_spot(
        species, herd, row,
        spot_under(placement.given, last, simulation.level_of(number), species.body.radius));
  }
  // Its heading is its own, as it may have a limit on turning.
  if (placement.velocity) herd.set(herd.velocity, row, *placement.velocity);

  const std::span columns = std::span(herd.blackboard).subspan(species.physics_key.value_or(0));
  columns[placed_key][row] = 1;
  columns[unplaced_key][row] = 0;
  for (int axis = 0; axis < 3; ++axis)
    columns[given_position_key + axis][row] = placement.given[axis];
}

Point standing_point(const Placement& placement) {
  return placement.standing.value_or(placement.given);
}

/// Null unless the game has control of it.
Control* taken(Simulation& simulation, Address address) {
  Control* const control =
      simulation.commands.controls.find(simulation.herds[address.herd].index[address.row]);
  return control != nullptr && control->is_taken ? control : nullptr;
}

void put(Simulation& simulation, Address address, Point inside) {
  const auto [number, row] = address;
  const CompiledSpecies& species = simulation.compiled.species[number];
  Herd& herd = simulation.herds[number];
  if (herd.body.on_tiles) return place_on_tile(simulation, herd, row, tile_at(inside));
  if (!herd.body.steered) HostBody::place(herd, row, inside, simulation.settings().space);
  if (Control* const control = taken(simulation, address))
    control->motion.place(herd, row, inside, simulation.settings().space);
  herd.teleport(row, inside);
  if (species.landed_key) herd.blackboard[*species.landed_key][row] = 0;
  if (species.spot_key) herd.blackboard[*species.spot_key][row] = 0;
  // The game may be taking it across a driven link.
  if (species.link_key && taken(simulation, address) == nullptr) {
    for (const std::uint32_t key : {behaviours::crossing_key, behaviours::queue_key})
      herd.blackboard[*species.link_key + key][row] = 0;
  }
  if (species.avoidance_key) herd.blackboard[*species.avoidance_key + rest_key][row] = 0;
}

void set_velocity(Simulation& simulation, Address address, Point velocity) {
  const auto [number, row] = address;
  Herd& herd = simulation.herds[number];
  if (!herd.body.steered) HostBody::forget_placements(herd, row);
  if (Control* const control = taken(simulation, address)) control->motion = {};
  herd.set(herd.velocity, row, velocity);
  const bool walks = simulation.compiled.species[number].body.walks;
  const int level_axis = walks ? up_axis(simulation.settings().space) : 0;
  if (const auto [onward, speed] = split(level(velocity, level_axis)); speed > 0)
    herd.set(herd.heading, row, onward);
}

}  // namespace

void check_fit(const Simulation& simulation, std::size_t species, Point position) {
  const std::string why =
      why_cannot_stand(position, "the position", {},
                       body_to_place(simulation.compiled.species[species]), simulation.settings());
  if (!why.empty()) throw Error(why);
}

Point checked_heading(const Simulation& simulation, std::size_t species, Vec3 heading) {
  const Space& space = simulation.settings().space;
  const bool walks = body_to_place(simulation.compiled.species[species]).walks;
  const Point unit =
      direction(level(checked(heading, "heading", space), walks ? up_axis(space) : 0));
  if (dot(unit, unit) < 0.5F)
    throw Error("the heading " + in_quotes(Value(heading).text) +
                " points no way that the body can face");
  return unit;
}

void turn_to(Simulation& simulation, Address address, Point heading) {
  Herd& herd = simulation.herds[address.herd];
  herd.set(herd.heading, address.row, heading);
  // One that cannot stop goes where it faces.
  if (simulation.compiled.species[address.herd].body.min_speed > 0)
    herd.set(herd.velocity, address.row, heading * length(herd.get(herd.velocity, address.row)));
  for (int axis = 0; axis < herd.dimensions && herd.orientation_key; ++axis)
    herd.blackboard[*herd.orientation_key + axis][address.row] = heading[axis];
  for (int axis = 0; axis < herd.dimensions && herd.detail_key; ++axis)
    herd.blackboard[*herd.detail_key + long_move_key + herd.dimensions + axis][address.row] =
        heading[axis];
}

Placement prepare_placement(Simulation& simulation, Address address, Vec3 position,
                            std::optional<Vec3> velocity) {
  const Space& space = simulation.settings().space;
  Placement placement{.address = address, .given = simulation.place_of(position, "position")};
  if (velocity) placement.velocity = checked(*velocity, "velocity", space);
  const CompiledBody& body = body_to_place(simulation.compiled.species[address.herd]);
  if (body.physics) {
    placement.standing = physics_standing(placement.given, address.herd, simulation);
  } else if (!body.on_tiles && taken(simulation, address) != nullptr) {
    placement.standing = keep_inside(placement.given, space);
  } else {
    check_fit(simulation, placement.address.herd, placement.given);
    placement.standing = standing_place(placement.given, address.herd, body, simulation);
  }
  return placement;
}

void apply_placement(Simulation& simulation, const Placement& placement) {
  if (simulation.compiled.species[placement.address.herd].body.physics) {
    place_physics_body(simulation, placement);
  } else {
    put(simulation, placement.address, standing_point(placement));
    if (placement.velocity) set_velocity(simulation, placement.address, *placement.velocity);
  }
  simulation.role_queries.note_arrival(simulation.herds[placement.address.herd], placement.address);
}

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

}  // namespace veld
